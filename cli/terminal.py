"""Data goes to standard output and messages to standard error, always as plain text."""

import os
import sys
from collections.abc import Callable
from io import TextIOWrapper

from pairwatch.adapters.plain_text import printable
from pairwatch.core.errors import PairwatchError, only_named_errors


def say(message: object) -> None:
    for line in str(message).split("\n"):
        print(printable(line), file=sys.stderr, flush=True)


def emit(data: bytes) -> None:
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(command: Callable[[], None]) -> int:
    """Run a command and return its exit code. A failure is one message, never a traceback."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with only_named_errors():
            command()
    except PairwatchError as problem:
        say(problem)
        return problem.exit_code
    return 0
