"""The `pairwatch` command."""

import sys
from collections.abc import Iterable
from pkgutil import resolve_name
from typing import Annotated

import typer

from pairwatch.cli.startup import tune_for_a_short_run, tune_process
from pairwatch.cli.terminal import run, working
from pairwatch.job.version import product_version

# In the order of `--help`. Each is the function of that name in the module of that name.
COMMANDS = (
    "console",
    "watch",
    "publish",
    "pair",
    "standings",
    "prizes",
    "boards",
    "convert",
    "check",
    "compare",
    "odds",
    "simulate",
    "report",
    "replay",
    "init",
    "install-engine",
    "demo",
    "formats",
)
_REPORT_THEIR_PROGRESS = ("console", "watch", "simulate", "demo")


def app_with(names: Iterable[str]) -> typer.Typer:
    """The program with only these commands, since Typer is slow to build each one's options."""
    app = typer.Typer(
        help="Bayesian pairings and least-squares standings, from the files your program exports.",
        callback=_common,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        module = name.replace("-", "_")
        command = resolve_name(f"pairwatch.cli.commands.{module}:{module}")
        if name not in _REPORT_THEIR_PROGRESS:
            command = working(f"pairwatch {name} is working")(command)
        app.command(name, short_help=command.__doc__)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pairwatch {product_version()}")
        raise typer.Exit


def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Declares the options that come before a command."""


def main() -> None:
    tune_process()
    sys.exit(run(_dispatch))


def _dispatch() -> None:
    named = [name for name in sys.argv[1:2] if name in COMMANDS]
    if named not in (["console"], ["watch"]):
        tune_for_a_short_run()
    try:
        app_with(named or COMMANDS)(prog_name="pairwatch")
    except SystemExit as stop:
        # A wrong command line is bad input. The parser's own code, 2, means a fault of ours.
        sys.exit(3 if stop.code == 2 else stop.code)
