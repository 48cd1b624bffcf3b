"""Locks that the system releases when their process dies, however it dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pairwatch.core.errors import FileAccessError
from pairwatch.job.files import STATE_FOLDER, access_error

_LONGEST_PASS_SECONDS = 300


class AlreadyWatched(FileAccessError):
    """Another daemon has the folder."""


@contextmanager
def only_daemon(root: Path) -> Iterator[Path]:
    """Hold the folder for one daemon, and give the lock's file."""
    refusal = AlreadyWatched(
        "Another pairwatch is already watching this folder.",
        "Use that one, or stop it first.",
        str(root),
    )
    with _held(root, "daemon.lock", 0, refusal) as path:
        yield path


@contextmanager
def one_pass_at_a_time(root: Path) -> Iterator[None]:
    """Let a command change an event's state beside a running daemon."""
    refusal = FileAccessError("Another pairwatch is still busy here.", "Try again.", str(root))
    with _held(root, "pass.lock", _LONGEST_PASS_SECONDS, refusal):
        yield


@contextmanager
def _held(root: Path, name: str, patience: float, refusal: FileAccessError) -> Iterator[Path]:
    path = root / STATE_FOLDER / name
    lock = FileLock(path)
    try:
        path.parent.mkdir(exist_ok=True)
        lock.acquire(timeout=patience, poll_interval=0.01)
    except Timeout:
        raise refusal from None
    except OSError as error:
        raise access_error(error, str(path), "written") from None
    try:
        yield path
    finally:
        lock.release()
