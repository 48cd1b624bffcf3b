"""The `pairwatch-engine` command."""

import sys

from pairwatch.cli.engine.arguments import parse
from pairwatch.cli.startup import collect_garbage_rarely, tune_process
from pairwatch.cli.terminal import run


def main() -> None:
    tune_process()
    collect_garbage_rarely()
    from pairwatch.cli.engine.answer import answer

    sys.exit(run(lambda: answer(parse(sys.argv[1:]))))
