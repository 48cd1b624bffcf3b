"""Find the files in a watched folder that may be inputs, and read those that changed."""

import os
import stat
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source
from pairwatch.core.errors import (
    FileAccessError,
    PairwatchError,
    UnknownFormat,
    only_named_errors,
)
from pairwatch.daemon.inputs import candidates
from pairwatch.daemon.inputs.debounce import Debouncer, Stamp
from pairwatch.job.settings.file import is_settings_file


@dataclass(frozen=True)
class InputFile:
    """A file as last read. The bytes of one that is not a tournament's are not kept."""

    name: str  # its path within the watched folder, with forward slashes
    saved: float
    digest: str
    source: Source | None = None
    format: registry.Format | None = None  # none for a file that is not a tournament's
    reading: Reading | None = None
    problem: PairwatchError | None = None
    unrelated: bool = False  # it is a table, but of other people than the event's


def walk(root: Path) -> Iterator[tuple[Path, list[str]]]:
    """Yield each folder, parents first, with the names of the files in it that may be inputs."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(sub for sub in subfolders if not candidates.is_skipped_folder(sub))
        names = sorted(name for name in names if not candidates.is_skipped_file(name))
        if candidates.are_outputs(names):
            subfolders.clear()
        else:
            yield Path(folder), names


def _parse(source: Source, saved: float) -> InputFile:
    if is_settings_file(source.name.rpartition("/")[2]):
        return InputFile(source.name, saved, source.digest, source)
    entry = None
    try:
        with only_named_errors(source.name):
            entry = registry.detect(source)
            reading = entry.read_provisionally(source)
        return InputFile(source.name, saved, source.digest, source, entry, reading)
    except PairwatchError as problem:
        kept = source if entry and not isinstance(problem, UnknownFormat) else None
        return InputFile(source.name, saved, source.digest, kept, entry, None, _detached(problem))


def _detached(problem: PairwatchError) -> PairwatchError:
    """The error without the frames that raised it, which hold the file's bytes."""
    problem.__context__ = problem.__cause__ = None
    return problem.with_traceback(None)


@dataclass(frozen=True, slots=True)
class _Cached:
    file: InputFile
    stamp: Stamp
    encoding: str
    trusted_until: float


class Scanner:
    """Remembers each file, so that a pass reads little and parses only what changed."""

    # A save can keep a file's size and time, so even those are trusted only for this long.
    TRUST_SECONDS = 5.0

    def __init__(self, root: Path, debouncer: Debouncer) -> None:
        self._prefix = str(root).rstrip(os.sep) + os.sep
        self._debouncer = debouncer
        self._cache: dict[str, _Cached] = {}
        self._seen: set[str] = set()

    def forget_unseen(self) -> None:
        """End a pass: drop what is known of the files that it did not ask for."""
        self._cache = {path: cached for path, cached in self._cache.items() if path in self._seen}
        self._debouncer.keep_only(self._seen)
        self._seen = set()

    def read(self, name: str, encoding: str) -> InputFile | None:
        """Return what a file held when it was last complete, if it is an ordinary file."""
        # Paths are plain strings here, since making thousands of `Path`s would be most of a pass.
        path = self._prefix + name.replace("/", os.sep)
        try:
            status = os.stat(path)  # noqa: PTH116
        except OSError:
            return None
        if not stat.S_ISREG(status.st_mode):
            return None
        self._seen.add(path)
        stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        cached = self._cache.get(path)
        before = cached.file if cached else None
        same = cached and cached.stamp == stamp
        settled = True
        if not same or self._debouncer.is_changing(path):
            settled = self._debouncer.has_settled(path, stamp)
            if not (settled or self._debouncer.writer_has_finished(path)):
                return before
        elif cached and cached.encoding == encoding and time.monotonic() < cached.trusted_until:
            return before
        file = _load(path, name, status.st_mtime, encoding, cached)
        if not settled:
            # An export with games shows by itself that it is whole. A table cannot.
            if not (file.reading and file.reading.whole and file.reading.event.games):
                return before
            self._debouncer.accept(path)
        self._cache[path] = _Cached(file, stamp, encoding, self._trusted_until(file))
        return file

    def _trusted_until(self, file: InputFile) -> float:
        if isinstance(file.problem, FileAccessError):
            return -inf  # a locked file is tried again
        if not file.source and abs(time.time() - file.saved) > self.TRUST_SECONDS:
            return inf  # no input, and no save can now keep its time
        return time.monotonic() + self.TRUST_SECONDS


def _load(path: str, name: str, saved: float, encoding: str, cached: _Cached | None) -> InputFile:
    if refusal := candidates.refusal_by_name(name):
        return InputFile(name, saved, "", problem=refusal)
    try:
        with only_named_errors(name):
            source = candidates.load_candidate(path, name, encoding)
    except PairwatchError as problem:
        return InputFile(name, saved, "", problem=_detached(problem))
    if cached and (cached.file.digest, cached.encoding) == (source.digest, encoding):
        return replace(cached.file, saved=saved)
    return _parse(source, saved)
