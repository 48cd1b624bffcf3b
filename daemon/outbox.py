"""An event's folder under `out/`."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path

from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.daemon.files import access_error, digest_of, remove, write_atomically
from pairwatch.daemon.journal import Journal
from pairwatch.daemon.scan import OUTPUT_FOLDER

STATUS = "status.txt"

# Nobody fills these in, so they are simply replaced.
_ALWAYS_OURS = {STATUS, "pairings.json", "standings.json", "index.html"}
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def folder_name(title: str, taken: Collection[str]) -> str:
    """Make a name that is safe on every system, and not yet taken, from an event's own."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).casefold())
    stem = "-".join(words)[:60].strip("-") or "event"
    stem += "-event" if _WINDOWS_DEVICE.fullmatch(stem) else ""
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)


class Outbox:
    """Replaces and retires our own files, and never loses one that somebody has typed in."""

    def __init__(self, root: Path, journal: Journal) -> None:
        self.path = root / OUTPUT_FOLDER / journal.event
        self._journal = journal
        self._stamps: dict[str, tuple[int, int] | None] = {}

    def is_intact(self) -> bool:
        return all(self._stamp(name) == stamp for name, stamp in self._stamps.items())

    def deliver(self, files: Mapping[str, bytes], **facts: object) -> list[PairwatchError]:
        """Make these the event's outputs, and return what went wrong."""
        digests = {name: digest_of(data) for name, data in files.items()}
        before = (self._journal.latest("outputs") or {}).get("files", {})
        if digests != before:
            self._journal.append("outputs", files=digests, **facts)
        ours = self._ever_written()
        problems: list[PairwatchError] = []
        self._stamps = {}
        # Outdated files go first: two import files must never lie side by side.
        for name in [*sorted(ours.keys() - files.keys()), *files]:
            try:
                self._settle(name, files.get(name), ours[name], before.get(name))
            except PairwatchError as problem:
                problems.append(problem)
            if name in files:
                self._stamps[name] = self._stamp(name)
        return problems

    def put(self, name: str, data: bytes) -> None:
        """Write a file that is always ours."""
        if self._held(name) != digest_of(data):
            write_atomically(self.path / name, data)
        self._stamps[name] = self._stamp(name)

    def _settle(self, name: str, data: bytes | None, ours: set[str], before: str | None) -> None:
        held, wanted = self._held(name), None if data is None else digest_of(data)
        if held == wanted:
            return
        if held and held not in ours and name not in _ALWAYS_OURS:
            if wanted and wanted == before:
                raise InputError(
                    f"This file was changed by hand, and nothing in {OUTPUT_FOLDER} is read.",
                    "If it holds results, move it into the watched folder.",
                    f"{OUTPUT_FOLDER}/{self.path.name}/{name}",
                )
            self._set_aside(name)
        if data is None:
            remove(self.path / name)
        else:
            write_atomically(self.path / name, data)

    def _set_aside(self, name: str) -> None:
        places = (self.path / "changed by hand" / f"{number}-{name}" for number in count(1))
        place = next(place for place in places if not place.exists())
        try:
            place.parent.mkdir(exist_ok=True)
            (self.path / name).rename(place)
        except OSError as error:
            raise access_error(error, str(self.path / name), "moved") from None

    def _ever_written(self) -> dict[str, set[str]]:
        written: dict[str, set[str]] = {}
        for entry in self._journal.entries:
            if entry["kind"] == "outputs":
                for name, digest in entry["files"].items():
                    written.setdefault(Path(name).name, set()).add(digest)
        return written

    def _held(self, name: str) -> str | None:
        try:
            return digest_of((self.path / name).read_bytes())
        except FileNotFoundError:
            return None
        except OSError as error:
            raise access_error(error, str(self.path / name), "replaced") from None

    def _stamp(self, name: str) -> tuple[int, int] | None:
        try:
            status = (self.path / name).stat()
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns
