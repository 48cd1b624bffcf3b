"""The `pairwatch` command."""

import sys
from importlib.util import find_spec
from pkgutil import resolve_name

import typer

from pairwatch.cli.terminal import run

app = typer.Typer(
    help="Bayesian pairings and least-squares standings, from the files your program exports.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS = (
    "watch publish pair standings convert check compare odds simulate report replay init demo "
    "formats"
)
for name in COMMANDS.split():
    if find_spec(f"pairwatch.cli.commands.{name}"):
        app.command()(resolve_name(f"pairwatch.cli.commands.{name}:{name}"))


def main() -> None:
    sys.exit(run(_dispatch))


def _dispatch() -> None:
    try:
        app(prog_name="pairwatch")
    except SystemExit as stop:
        # A wrong command line is bad input. The parser's own code, 2, means a fault of ours.
        sys.exit(3 if stop.code == 2 else stop.code)
