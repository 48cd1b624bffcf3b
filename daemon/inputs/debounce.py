"""Tell when a file is complete: it has stopped changing, and its writer has closed it."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path

from pairwatch.job.files import stat_of
from pairwatch.job.settings.file import is_settings_file

QUIET_SECONDS = 0.15
_OPEN_SECONDS = 5.0  # some programs never close a file that they have finished writing
_LONGEST_WAIT_SECONDS = 3.0  # a file that never stops changing must not hold up its folder for long
_OLD_SECONDS = 60

Stamp = tuple[int, int, int]


class Writer(Enum):
    """What the system has told of the program that is saving a file."""

    UNKNOWN = auto()
    OPEN = auto()
    DONE = auto()  # it has closed the file, or renamed it into place


@dataclass(slots=True)
class _Change:
    began: float
    latest: float
    stamp: Stamp | None = None
    writer: Writer = Writer.UNKNOWN


class Debouncer:
    def __init__(self, quiet: float) -> None:
        self.pause = quiet / 10
        # Not for a daemon, which meets files in mid-save and may be on a share with a slow clock.
        self.trusts_dates = False
        self.to_import: list[str] = []  # modules that will be needed, to load in place of sleeping
        self._quiet = quiet
        self._changes: dict[str, _Change] = {}
        self._complete: dict[str, Stamp | None] = {}
        self._pass_began = 0.0

    def mark_complete(self, path: Path) -> None:
        """Note that pairwatch itself has just saved or removed a file, which so needs no wait."""
        self._complete[str(path)] = _stamp(path)
        self._changes.pop(str(path), None)

    def touch(self, path: Path, writer: Writer) -> None:
        """Note that the system has reported a change."""
        if str(path) in self._complete:
            if self._complete[str(path)] == _stamp(path):
                return
            del self._complete[str(path)]
        now = time.monotonic()
        change = self._changes.setdefault(str(path), _Change(now, now))
        change.latest, change.stamp, change.writer = now, None, writer

    def begin_pass(self) -> None:
        """Note when this pass over the folder began."""
        self._pass_began = time.monotonic()

    def is_changing(self, path: str) -> bool:
        return path in self._changes

    def has_settled(self, path: str, stamp: Stamp) -> bool:
        if self._complete.get(path) == stamp:
            return True
        if self.trusts_dates and not self.is_changing(path) and _is_old(stamp):
            return True
        now = time.monotonic()
        change = self._changes.setdefault(path, _Change(now, now))
        if change.stamp not in (None, stamp):
            change.latest = now
        change.stamp = stamp
        if now - change.latest < (_OPEN_SECONDS if change.writer is Writer.OPEN else self._quiet):
            return False
        del self._changes[path]
        return True

    def writer_has_finished(self, path: str) -> bool:
        """Say, once for each save, that the writer is done although the file is not yet quiet."""
        change = self._changes[path]
        if done := change.writer is Writer.DONE:
            change.writer = Writer.UNKNOWN
        return done

    def accept(self, path: str) -> None:
        del self._changes[path]

    def unsettled(self, folders: Iterable[Path]) -> list[Path]:
        """The folders that should wait, since files that arrive together belong together."""
        changes = [os.path.split(path) for path in self._recent()]
        direct = {folder for folder, _ in changes}
        settings = {folder for folder, name in changes if is_settings_file(name)}
        return [
            folder
            for folder in folders
            if str(folder) in direct or any(map(folder.is_relative_to, settings))
        ]

    def wait(self) -> None:
        """Wait until the next file may have been quiet for long enough."""
        latest = min((change.latest for change in self._changes.values()), default=0)
        due = max(time.monotonic() + self.pause, latest + self._quiet)
        while self.to_import and time.monotonic() < due:
            import_module(self.to_import.pop(0))
        time.sleep(max(0, due - time.monotonic()))

    def any_unsettled(self) -> bool:
        return bool(self._recent())

    def is_waiting(self) -> bool:
        """Say whether a file may turn out to be complete at any moment."""
        return any(change.writer is not Writer.OPEN for change in self._changes.values())

    def keep_only(self, paths: set[str]) -> None:
        # A deleted file is waited for like any other, since many programs delete and then rename.
        now = time.monotonic()
        self._changes = {
            path: change
            for path, change in self._changes.items()
            if path in paths or now - change.latest < self._quiet
        }

    def _recent(self) -> list[str]:
        oldest = self._pass_began - _LONGEST_WAIT_SECONDS
        return [path for path, change in self._changes.items() if change.began > oldest]


def _is_old(stamp: Stamp) -> bool:
    return time.time_ns() - max(stamp[1:]) > _OLD_SECONDS * 10**9


def _stamp(path: Path) -> Stamp | None:
    status = stat_of(path)
    return (status.st_size, status.st_mtime_ns, status.st_ctime_ns) if status else None
