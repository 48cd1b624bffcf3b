"""Data goes to standard output and messages to standard error, always as plain text."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, BinaryIO, TextIO, cast

from pairwatch.adapters.common.printable import printable
from pairwatch.core.errors import FileAccessError, PairwatchError, only_named_errors

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_FIRST_REPORT_SECONDS = 2.0
_REPORT_SECONDS = 5.0
_REMEDY = "The output is incomplete. Check the disk, or the program that reads it."


class _Output(BufferedIOBase):
    """Standard output, where a closed pipe or a full disk is an error of ours, whoever writes."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        rest = memoryview(data)
        size = len(rest)
        if self._stream is None:
            raise FileAccessError("Standard output is closed.", _REMEDY)
        try:
            while rest:  # an unbuffered stream may take only a part
                rest = rest[self._stream.buffer.write(rest) :]
            self._stream.buffer.flush()
        except OSError as error:
            _discard(self._stream)
            message = f"Standard output cannot be written: {error.strerror or error}."
            raise FileAccessError(message, _REMEDY) from None
        return size


def _discard(stream: TextIO) -> None:
    """Send the rest nowhere, or Python tries it again at exit and changes the exit code."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def say(message: object) -> None:
    """Print a message on standard error, or drop it if that fails."""
    try:
        for line in str(message).split("\n") if sys.stderr else ():
            print(printable(line), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def emit(data: bytes) -> None:
    sys.stdout.buffer.write(data)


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


def run(command: Callable[[], None]) -> int:
    """Run a command and return its exit code. A failure is one message, never a traceback."""
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a redirected stream its code page, which cannot hold every name.
        if isinstance(stream, TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    raw = cast(BinaryIO, _Output(sys.stdout))
    output = TextIOWrapper(
        raw, getattr(sys.stdout, "encoding", None), "replace", write_through=True
    )
    try:
        with only_named_errors(), redirect_stdout(output):
            command()
    except PairwatchError as problem:
        say(problem)
        return problem.exit_code
    return 0
