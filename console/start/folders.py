"""Browse this computer's folders, make one, and remember those that were opened."""

import json
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from typer import get_app_dir

from pairwatch.core.errors import FileAccessError, InputError
from pairwatch.job.files import STATE_FOLDER, accessing, stat_of, write_atomically

_VERSION = 1
_MOST_RECENT = 8
_PERSONAL = ("Desktop", "Documents", "Downloads")


def usual_parent() -> Path:
    """Where a new folder goes unless the arbiter says otherwise."""
    documents = Path.home() / "Documents"
    return documents if documents.is_dir() else Path.home()


def shortcuts() -> list[Path]:
    personal = [Path.home(), *(Path.home() / name for name in _PERSONAL)]
    drives = psutil.disk_partitions(all=True) if sys.platform == "win32" else []
    return [*filter(_is_folder, personal), *(Path(drive.mountpoint) for drive in drives)]


def typed_folder(text: str) -> Path:
    """A folder from its whole path, also in the quotation marks of Windows' "Copy as path"."""
    with suppress(ValueError, RuntimeError):
        path = Path(text.strip().strip('"')).expanduser()
        if path.is_absolute() and _is_folder(path):
            return path.resolve()
    raise InputError("There is no such folder.", "Give its whole path, or pick it.", text)


def contents(folder: Path) -> tuple[list[Path], list[str]]:
    """The subfolders and the names of the files, without the hidden ones."""
    with accessing(folder, "read"):
        paths = sorted(filter(_is_visible, folder.iterdir()), key=lambda path: path.name.casefold())
    return list(filter(_is_folder, paths)), [path.name for path in paths if not _is_folder(path)]


def _is_folder(path: Path) -> bool:
    return bool((status := stat_of(path)) and stat.S_ISDIR(status.st_mode))


def was_watched(folder: Path) -> bool:
    return _is_folder(folder / STATE_FOLDER)


def is_too_wide(folder: Path) -> bool:
    """Whether it holds far more than a tournament, all of which the daemon would read."""
    home = Path.home().resolve()
    personal = folder.parent == home and folder.name in _PERSONAL
    return personal or home.is_relative_to(folder) or folder == folder.parent


def make(folder: Path) -> Path:
    with accessing(folder, "made"):
        if folder.exists():
            raise InputError("That name is taken.", "Open it, or choose another.", str(folder))
        folder.mkdir()
    return folder


def recent() -> list[Path]:
    return list(filter(_is_folder, _remembered()))


def remember(folder: Path) -> None:
    folders = list(dict.fromkeys(map(str, (folder, *_remembered()))))[:_MOST_RECENT]
    with suppress(FileAccessError):  # the list is a convenience, and the folder is open
        body = json.dumps({"version": _VERSION, "folders": folders}, indent=1)
        write_atomically(recent_file(), body.encode())


def recent_file() -> Path:
    return Path(get_app_dir("pairwatch"), "recent.json")


def _remembered() -> Iterator[Path]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        yield from map(Path, json.loads(recent_file().read_bytes())["folders"])


def _is_visible(path: Path) -> bool:
    hidden = getattr(stat_of(path), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return path.name.isprintable() and not (hidden or path.name.startswith("."))
