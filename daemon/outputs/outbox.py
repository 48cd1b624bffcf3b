"""An event's folder under `out/`."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count

from pairwatch.core.errors import FileAccessError, InputError, PairwatchError
from pairwatch.daemon.state.checkpoint import CHECKPOINT
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.records import Outputs
from pairwatch.job.files import (
    OUTPUT_FOLDER,
    PARTIAL_SUFFIX,
    accessing,
    digest_of,
    remove,
    size_and_time,
    write_atomically,
)

STATUS = "status.txt"
PAGE = "index.html"
SET_ASIDE = "changed by hand"
ROUND_PREFIX = "pairings"  # begins the name of every file that holds a round
IMPORT_PREFIX = f"{ROUND_PREFIX}-"  # the same, but not of pairings.json

# Nobody fills these in, so they are simply replaced.
_OVERWRITTEN = {STATUS, PAGE, CHECKPOINT, "pairings.json", "standings.json", "schedule.json"}
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def folder_name(title: str, taken: Collection[str]) -> str:
    """Make a name that is safe on every system, and not yet taken, from an event's own."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).casefold())
    stem = "-".join(words)[:60].strip("-") or "event"
    stem += "-event" if _WINDOWS_DEVICE.fullmatch(stem) else ""
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)


class Outbox:
    """Writes and removes an event's outputs. A file that was changed by hand is never lost."""

    def __init__(self, journal: Journal) -> None:
        self.path = journal.root / OUTPUT_FOLDER / journal.event
        self._journal = journal
        self._stamps: dict[str, tuple[int, int] | None] = {}

    def is_intact(self) -> bool:
        return all(size_and_time(self.path / name) == stamp for name, stamp in self._stamps.items())

    def deliver(self, files: Mapping[str, bytes], outputs: Outputs) -> list[PairwatchError]:
        """Make these the event's outputs, and return what went wrong."""
        before = self._journal.state().outputs
        outputs = replace(outputs, files={name: digest_of(data) for name, data in files.items()})
        if outputs != before:
            self._journal.append(outputs)
        self._stamps = {}
        # Outdated files go first: two import files must never lie side by side.
        problems = self._remove_outdated(lambda name: name not in files and self._is_ours(name))
        for name, data in files.items():
            try:
                self._write_or_remove(name, data, before.files.get(name))
            except PairwatchError as problem:
                problems.append(problem)
                if isinstance(problem, FileAccessError) and name.startswith(ROUND_PREFIX):
                    self._remove_outdated(name.__eq__)  # its old contents must not be imported
            self._stamps[name] = size_and_time(self.path / name)
        return problems

    def deliver_round(self, files: Mapping[str, bytes], outputs: Outputs) -> None:
        """Write a new round's files ahead of the standings, which stay as they are for now.

        The `deliver` that follows reports any problem.
        """
        before = self._journal.state().outputs.files
        digests = {name: digest_of(data) for name, data in files.items()}
        if digests.items() <= before.items():
            return
        kept = {name: old for name, old in before.items() if not name.startswith(ROUND_PREFIX)}
        self._journal.append(replace(outputs, files=kept | digests))
        outdated = self._remove_outdated(
            lambda name: name.startswith(ROUND_PREFIX) and name not in files and self._is_ours(name)
        )
        for name, data in () if outdated else files.items():
            with suppress(PairwatchError):
                self._write_or_remove(name, data, before.get(name))

    def withdraw(self, prefix: str) -> list[PairwatchError]:
        """Take away those of our files whose names begin with this."""
        problems = self._remove_outdated(
            lambda name: name.startswith(prefix) and (name in _OVERWRITTEN or self._is_ours(name))
        )
        with suppress(OSError):
            self.path.rmdir()
        return problems

    def missing(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not size_and_time(self.path / name)]

    def set_aside(self, number: int) -> list[str]:
        """The files of a round that were moved out of the way because somebody typed in them."""
        return sorted(path.name for path in self.path.glob(f"{SET_ASIDE}/*-round-{number}-*"))

    def put(self, name: str, data: bytes) -> None:
        """Write a file that may always be overwritten."""
        if self._digest_on_disk(name) != digest_of(data):
            write_atomically(self.path / name, data, self._journal.root)
        self._stamps[name] = size_and_time(self.path / name)

    def put_status(self, data: bytes) -> None:
        """Write the status. On a full disk it goes over the old one, whose space is still there."""
        try:
            self.put(STATUS, data)
        except FileAccessError:
            with suppress(OSError), (self.path / STATUS).open("r+b", buffering=0) as stream:
                stream.truncate(stream.write(data))
            raise

    def _is_ours(self, name: str) -> bool:
        """Whether we wrote the file: as the journal says or, for an import file, by its name."""
        return name.startswith(f"{ROUND_PREFIX}-round-") or name in self._journal.state().written

    def _remove_outdated(self, is_outdated: Callable[[str], bool]) -> list[PairwatchError]:
        problems = []
        for path in sorted(self.path.glob("*")):
            try:
                if path.name.endswith(PARTIAL_SUFFIX):
                    remove(path)
                elif is_outdated(path.name):
                    self._stamps.pop(path.name, None)
                    self._write_or_remove(path.name, None, None)
            except PairwatchError as problem:
                problems.append(problem)
        return problems

    def _write_or_remove(self, name: str, data: bytes | None, before: str | None) -> None:
        on_disk, wanted = self._digest_on_disk(name), None if data is None else digest_of(data)
        ours = self._journal.state().written.get(name, ())
        if on_disk == wanted:
            return
        if on_disk and on_disk not in ours and name not in _OVERWRITTEN:
            if wanted and wanted == before:
                raise InputError(
                    f"This file was changed by hand, and nothing in {OUTPUT_FOLDER} is read.",
                    "If it holds results, move it beside your other files.",
                    f"{OUTPUT_FOLDER}/{self.path.name}/{name}",
                )
            self._set_aside(name)
        if data is None:
            remove(self.path / name)
        else:
            write_atomically(self.path / name, data, self._journal.root)

    def _set_aside(self, name: str) -> None:
        places = (self.path / SET_ASIDE / f"{number}-{name}" for number in count(1))
        place = next(place for place in places if not place.exists())
        with accessing(self.path / name, "moved"):
            place.parent.mkdir(exist_ok=True)
            (self.path / name).rename(place)

    def _digest_on_disk(self, name: str) -> str | None:
        with accessing(self.path / name, "replaced"), suppress(FileNotFoundError):
            return digest_of((self.path / name).read_bytes())
        return None
