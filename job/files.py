"""Read and write whole files, and say in plain words why that failed."""

import errno
import os
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path, PurePosixPath
from stat import S_ISREG, S_IWUSR

from pairwatch.adapters.source import Source
from pairwatch.core.errors import FileAccessError

OUTPUT_FOLDER = "out"
STATE_FOLDER = ".pairwatch"  # marks a watched folder
PARTIAL_SUFFIX = ".pairwatch-partial"
READ_ONLY = "It is marked read-only. Clear that mark in the file's properties."

_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "afp", "webdav", "fuse.", "9p", "vboxsf", "drvfs")

_CLOCK_SLACK_SECONDS = 300  # a share's clock may run a little ahead

# An antivirus scan holds a fresh file for a moment; Excel holds one until it is closed.
_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.2)


def load_source(path: Path, name: str, encoding: str = Source.legacy_encoding) -> Source:
    with accessing(name, "read"):
        Source(name, b"").check_limits(size=path.stat().st_size)
        return Source(name, path.read_bytes(), encoding)


def path_key(name: str) -> PurePosixPath:
    """A key for comparing paths that ignores the separator, letter case and Unicode form."""
    return PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/").casefold()))


def base_name(name: str) -> str:
    return PurePosixPath(name.replace("\\", "/")).name


def is_among(name: str, names: Iterable[str]) -> bool:
    """Say whether a file has one of these names, in whatever folder."""
    return any(path_key(name).name == path_key(other).name for other in names)


def age_key(saved: float) -> tuple[bool, float]:
    """A key that sorts files oldest first. A date in the future is wrong, and counts as old."""
    return saved < time.time() + _CLOCK_SLACK_SECONDS, saved


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def make_folder(folder: Path, root: Path | None) -> None:
    """Make a folder, but never the `root` above it: a watched folder that is gone stays gone."""
    if root is None:
        folder.mkdir(parents=True, exist_ok=True)
    elif folder != root and not folder.is_dir():
        make_folder(folder.parent, root)
        folder.mkdir(exist_ok=True)


def write_atomically(path: Path, data: bytes, root: Path | None = None) -> None:
    """Replace a file in one step, so that no reader and no crash ever sees half of it."""
    # The name is kept short, since Windows limits a whole path and others a name's bytes.
    partial = path.with_name(f".{path.name[:16]}.{os.getpid()}{PARTIAL_SUFFIX}")
    with accessing(path, "written"):
        make_folder(path.parent, root)
        try:
            with partial.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            _with_retries(lambda: partial.replace(path))
        finally:
            partial.unlink(missing_ok=True)


def remove(path: Path) -> None:
    with accessing(path, "removed"):
        _with_retries(lambda: path.unlink(missing_ok=True))


def is_on_network(folder: Path) -> bool:
    """Say whether a folder is on a share, where changes by other computers go unreported."""
    import psutil

    mounts = (
        mount
        for mount in psutil.disk_partitions(all=True)
        if folder.is_relative_to(mount.mountpoint)
    )
    mount = max(mounts, key=lambda mount: len(mount.mountpoint), default=None)
    return mount is None or "remote" in mount.opts or mount.fstype.startswith(_NETWORK_SYSTEMS)


@contextmanager
def accessing(name: str | Path, action: str) -> Iterator[None]:
    """Turn the system's refusal into an error that names the file and a remedy."""
    try:
        yield
    except OSError as error:
        remedy = "Check the name and the folder."
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            remedy = "The disk is full. Free some space."
        elif isinstance(error, PermissionError) and action != "read" and is_read_only(Path(name)):
            remedy = READ_ONLY
        elif isinstance(error, PermissionError):
            remedy = (
                "If Excel, a virus scanner or another program has it open, close it there. "
                "Otherwise check the folder's permissions."
            )
        message = f"It cannot be {action}: {error.strerror or error}."
        raise FileAccessError(message, remedy, str(name)) from None


def is_read_only(path: Path) -> bool:
    status = stat_of(path)
    return bool(status and S_ISREG(status.st_mode) and not status.st_mode & S_IWUSR)


def stat_of(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None


def size_and_time(path: Path) -> tuple[int, int] | None:
    """What shows cheaply that a file has changed or gone."""
    return (status.st_size, status.st_mtime_ns) if (status := stat_of(path)) else None


def _with_retries(action: Callable[[], object]) -> None:
    for pause in _RETRY_PAUSES:
        try:
            action()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    action()
