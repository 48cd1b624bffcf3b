"""Data goes to standard output and messages to standard error, always as plain text."""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from threading import Event, Thread

from pairwatch.adapters.common.text import printable
from pairwatch.core.errors import PairwatchError, only_named_errors

_FIRST_REPORT_SECONDS = 2.0
_REPORT_SECONDS = 5.0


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


@contextmanager
def working(label: str) -> Iterator[None]:
    """Say that long work is still going on: after two seconds, and then every five."""
    done, start = Event(), time.monotonic()

    def report() -> None:
        pause = _FIRST_REPORT_SECONDS
        while not done.wait(pause):
            say(f"{label}: {time.monotonic() - start:.0f} s so far.")
            pause = _REPORT_SECONDS

    reporter = Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()


def collect_garbage_rarely() -> None:
    """For a process that ends soon. An event is many small objects without cycles."""
    gc.set_threshold(20_000)


def run(command: Callable[[], None]) -> int:
    """Run a command and return its exit code. A failure is one message, never a traceback."""
    # One thread is fast enough at every size, and leaves a core for the arbiter's own program.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with only_named_errors():
            command()
    except PairwatchError as problem:
        say(problem)
        return problem.exit_code
    return 0
