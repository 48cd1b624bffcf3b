"""The `pairwatch` command."""

import sys
from typing import Annotated

import typer

from pairwatch.cli.commands import (
    check,
    compare,
    console,
    convert,
    demo,
    formats,
    init,
    install_engine,
    odds,
    pair,
    prizes,
    publish,
    replay,
    report,
    simulate,
    standings,
    watch,
)
from pairwatch.cli.terminal import collect_garbage_rarely, run, working
from pairwatch.job.version import product_version

app = typer.Typer(
    help="Bayesian pairings and least-squares standings, from the files your program exports.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    console.console,
    watch.watch,
    publish.publish,
    pair.pair,
    standings.standings,
    prizes.prizes,
    prizes.boards,
    convert.convert,
    check.check,
    compare.compare,
    odds.odds,
    simulate.simulate,
    report.report,
    replay.replay,
    init.init,
    install_engine.install_engine,
    demo.demo,
    formats.formats,
):
    # The others say for themselves how they are getting on.
    quiet = command not in (console.console, watch.watch, simulate.simulate, demo.demo)
    name = command.__name__.replace("_", "-")
    reporting = working(f"pairwatch {name} is working")(command) if quiet else command
    app.command(short_help=command.__doc__)(reporting)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pairwatch {product_version()}")
        raise typer.Exit


@app.callback()
def _common(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Declares the options that come before a command."""
    if context.invoked_subcommand not in ("console", "watch"):
        collect_garbage_rarely()


def main() -> None:
    sys.exit(run(_dispatch))


def _dispatch() -> None:
    try:
        app(prog_name="pairwatch")
    except SystemExit as stop:
        # A wrong command line is bad input. The parser's own code, 2, means a fault of ours.
        sys.exit(3 if stop.code == 2 else stop.code)
