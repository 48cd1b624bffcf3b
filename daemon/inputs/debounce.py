"""Tell when a file is complete: it has stopped changing, and its writer has closed it."""

import time
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from pairwatch.job.settings.file import is_settings_file

QUIET_SECONDS = 0.15
_OPEN_SECONDS = 5.0  # some programs never close a file that they have finished writing
_LONGEST_WAIT_SECONDS = 3.0  # a file that never stops changing must not hold up its folder for long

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
        self._quiet = quiet
        self._changes: dict[Path, _Change] = {}

    def touch(self, path: Path, writer: Writer) -> None:
        """Note that the system has reported a change."""
        now = time.monotonic()
        change = self._changes.setdefault(path, _Change(now, now))
        change.latest, change.stamp, change.writer = now, None, writer

    def is_changing(self, path: Path) -> bool:
        return path in self._changes

    def has_settled(self, path: Path, stamp: Stamp) -> bool:
        now = time.monotonic()
        change = self._changes.setdefault(path, _Change(now, now))
        if change.stamp not in (None, stamp):
            change.latest = now
        change.stamp = stamp
        if now - change.latest < (_OPEN_SECONDS if change.writer is Writer.OPEN else self._quiet):
            return False
        del self._changes[path]
        return True

    def writer_has_finished(self, path: Path) -> bool:
        """Say, once for each save, that the writer is done although the file is not yet quiet."""
        change = self._changes[path]
        if done := change.writer is Writer.DONE:
            change.writer = Writer.UNKNOWN
        return done

    def accept(self, path: Path) -> None:
        del self._changes[path]

    def is_unsettled(self, folder: Path) -> bool:
        """Say whether a folder should wait, since files that arrive together belong together."""
        return any(
            path.parent == folder or (is_settings_file(path.name) and path.parent in folder.parents)
            for path in self._recent()
        )

    def any_unsettled(self) -> bool:
        return bool(self._recent())

    def is_waiting(self) -> bool:
        """Say whether a file may turn out to be complete at any moment."""
        return any(change.writer is not Writer.OPEN for change in self._changes.values())

    def keep_only(self, paths: set[Path]) -> None:
        # A deleted file is waited for like any other, since many programs delete and then rename.
        now = time.monotonic()
        self._changes = {
            path: change
            for path, change in self._changes.items()
            if path in paths or now - change.latest < self._quiet
        }

    def _recent(self) -> list[Path]:
        oldest = time.monotonic() - _LONGEST_WAIT_SECONDS
        return [path for path, change in self._changes.items() if change.began > oldest]
