"""Locks that the system releases when their process dies, however it dies."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from pairwatch.core.errors import FileAccessError
from pairwatch.job.files import STATE_FOLDER, accessing

_LONGEST_PASS_SECONDS = 300


class AlreadyWatched(FileAccessError):
    """Another daemon has the folder."""


def only_daemon(root: Path) -> AbstractContextManager[Path]:
    """Hold the folder for one daemon, and give the lock's file."""
    message = "Another pairwatch is already watching this folder."
    refusal = AlreadyWatched(message, "Use that one, or stop it first.", str(root))
    return _held(root / STATE_FOLDER / "daemon.lock", 0, refusal)


def one_pass_at_a_time(root: Path) -> AbstractContextManager[Path]:
    """Let a command change an event's state beside a running daemon."""
    refusal = FileAccessError("Another pairwatch is still busy here.", "Try again.", str(root))
    return _held(root / STATE_FOLDER / "pass.lock", _LONGEST_PASS_SECONDS, refusal)


@contextmanager
def _held(path: Path, timeout: float, refusal: FileAccessError) -> Iterator[Path]:
    from filelock import FileLock, Timeout  # slow to load, and reading a folder needs no lock

    with accessing(path, "written"):
        path.parent.mkdir(exist_ok=True)
        try:
            held = FileLock(path).acquire(timeout=timeout, poll_interval=0.01)
        except Timeout:
            raise refusal from None
    with held:
        yield path
