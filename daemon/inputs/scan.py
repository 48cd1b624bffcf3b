"""Find the files in a watched folder that may be inputs, and read those that changed."""

import os
import re
import stat
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path, PurePosixPath

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source
from pairwatch.core.errors import PairwatchError, only_named_errors
from pairwatch.daemon.inputs.debounce import Debouncer, Stamp
from pairwatch.job.files import load_source, stat_of
from pairwatch.job.settings.file import is_settings_file

OUTPUT_FOLDER = "out"

# Hidden, lock, temporary and backup files, and the copies that sync programs leave.
_NOT_AN_INPUT = re.compile(
    r"^[.~]|^#.*#$|~$|\.(tmp|temp|part|partial|crdownload|download|swp|bak|old|lock)$"
    r"|conflicted copy|sync-conflict|\(conflict|_conflict-",
    re.IGNORECASE,
)
_NEVER_A_TOURNAMENT = re.compile(
    r"\.(pdf|pgn|docx?|pptx?|jpe?g|png|gif|heic|mp[34]|mov|zip|7z|iso|exe|dll|msi|jar|lnk|md|log"
    r"|tu[nmrt]x?|vegz|qtf|bakz|man|list)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class InputFile:
    """A file as last read."""

    name: str  # its path within the watched folder, with forward slashes
    saved: float
    digest: str
    source: Source | None = None
    format: registry.Format | None = None  # none for a file that is not a tournament's
    reading: Reading | None = None
    problem: PairwatchError | None = None


def is_ignored(relative: Path) -> bool:
    """Say whether a change to this path can be passed over, as our own outputs are."""
    return any(
        part.casefold() == OUTPUT_FOLDER or _NOT_AN_INPUT.search(part) for part in relative.parts
    ) or bool(_NEVER_A_TOURNAMENT.search(relative.name))


def walk(root: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Yield each folder, parents first, with the files in it that may be inputs."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if not is_ignored(Path(name)))
        inputs = (name for name in names if not is_ignored(Path(name)))
        yield Path(folder), [Path(folder, name) for name in sorted(inputs)]


def _parse(source: Source, saved: float) -> InputFile:
    file = InputFile(source.name, saved, source.digest, source)
    if is_settings_file(PurePosixPath(source.name).name):
        return file
    try:
        with only_named_errors(source.name):
            file = replace(file, format=(entry := registry.detect(source)))
            return replace(file, reading=entry.adapter.read(source))
    except PairwatchError as problem:
        return replace(file, problem=problem)


@dataclass(frozen=True, slots=True)
class _Cached:
    file: InputFile
    stamp: Stamp
    encoding: str
    read_at: float


class Scanner:
    """Remembers each file, so that a pass reads little and parses only what changed."""

    # A save can keep a file's size and time, so even those are trusted only for this long.
    TRUST_SECONDS = 5.0

    def __init__(self, root: Path, debouncer: Debouncer) -> None:
        self._root = root
        self._debouncer = debouncer
        self._cache: dict[Path, _Cached] = {}

    def keep_only(self, paths: set[Path]) -> None:
        self._cache = {path: cached for path, cached in self._cache.items() if path in paths}
        self._debouncer.keep_only(paths)

    def read(self, path: Path, encoding: str) -> InputFile | None:
        """Return what a file held when it was last complete, if it is an ordinary file."""
        status = stat_of(path)
        if not (status and stat.S_ISREG(status.st_mode)):
            return None
        stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        cached = self._cache.get(path)
        same = cached and (cached.stamp, cached.encoding) == (stamp, encoding)
        settled = True
        if not same or self._debouncer.is_changing(path):
            settled = self._debouncer.has_settled(path, stamp)
            if not (settled or self._debouncer.writer_has_finished(path)):
                return cached.file if cached else None
        elif cached and time.monotonic() - cached.read_at < self.TRUST_SECONDS:
            return cached.file
        file = self._load(path, status.st_mtime, encoding, cached.file if cached else None)
        if not settled:
            # An export with games shows by itself that it is whole. A table cannot.
            if not (file.reading and file.reading.whole and file.reading.event.games):
                return cached.file if cached else None
            self._debouncer.accept(path)
        read_at = time.monotonic() if file.source else -inf  # a locked file is tried again
        self._cache[path] = _Cached(file, stamp, encoding, read_at)
        return file

    def _load(self, path: Path, saved: float, encoding: str, before: InputFile | None) -> InputFile:
        name = path.relative_to(self._root).as_posix()
        try:
            source = load_source(path, name, encoding)
        except PairwatchError as problem:
            return InputFile(name, saved, "", problem=problem)
        if before and before.source == source:
            return replace(before, saved=saved)
        return _parse(source, saved)
