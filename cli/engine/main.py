"""The `pairwatch-engine` command."""

import sys

from pairwatch.cli.engine.arguments import parse
from pairwatch.cli.startup import tune_for_a_short_run, tune_process
from pairwatch.cli.terminal import run


def main() -> None:
    tune_process()
    tune_for_a_short_run()
    from pairwatch.cli.engine.answer import answer

    sys.exit(run(lambda: answer(parse(sys.argv[1:]))))
