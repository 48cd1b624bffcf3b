"""A file that is uploaded again gets a numbered name, and counts in place of the earlier one."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from pairwatch.adapters.contract import Reading, without
from pairwatch.core.model import name_key
from pairwatch.job.files import path_key

_NUMBER = re.compile(r" \(upload \d+\)(?=(\.[^.]*)?$)")


def upload_name(name: str, number: int) -> str:
    path = PurePosixPath(name)
    return f"{path.stem} (upload {number}){path.suffix}" if number > 1 else name


def original_name(name: str) -> PurePosixPath:
    """A file's name without the number that a repeated upload adds."""
    return PurePosixPath(_NUMBER.sub("", str(path_key(name))))


def without_earlier_uploads(readings: Sequence[Reading]) -> list[Reading]:
    """The readings, oldest first, less each table that a later upload of it covers.

    Exports need no such rule, since the newer one overrules the older whatever their names.
    """
    if not any(_NUMBER.search(reading.source.name) for reading in readings):
        return list(readings)
    tables = [reading for reading in readings if reading.is_table]
    versions: dict[PurePosixPath, list[Reading]] = {}
    for table in tables:
        versions.setdefault(original_name(table.source.name), []).append(table)
    outdated = [
        earlier
        for same in versions.values()
        for at, earlier in enumerate(same, 1)
        if any(_covers(later, earlier) for later in same[at:])
    ]
    return without(readings, outdated)


def _covers(later: Reading, earlier: Reading) -> bool:
    """Whether it has all of the earlier table's rounds, and most of its people."""
    if path_key(later.source.name) == path_key(earlier.source.name):
        return False  # two sections of one file, or two files that differ in letter case
    new, old = ({game.round for game in reading.event.games} for reading in (later, earlier))
    now, before = ({name_key(e.name) for e in r.event.entrants} for r in (later, earlier))
    return new >= old and bool(new) == bool(old) and 2 * len(now & before) >= len(before)
