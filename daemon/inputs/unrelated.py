"""Find the tables that lie beside an event and have nothing to do with it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from pairwatch.adapters.common import grid, workbook
from pairwatch.adapters.formats.table.columns import find_header
from pairwatch.adapters.merge.entry_lists import ALL, LATE
from pairwatch.core.errors import PairwatchError, UnknownFormat
from pairwatch.core.model import name_key
from pairwatch.daemon.inputs import same_event
from pairwatch.daemon.inputs.scan import InputFile
from pairwatch.job.files import base_name, is_among

_CALLED_ENTRIES = re.compile(r"(?<![a-z])(entr(y|ies|ants)|players|participants|teams)[^/]*$", re.I)
_TITLE_LINES, _TITLE_CHARACTERS = 30, 16_384  # within which a header is looked for
_REMEDY = (
    'If these are late entries, add them to the entry list, or put "late" in the name of the file. '
    "If they are another event, give it a subfolder."
)


def without_unrelated(
    files: Sequence[InputFile], known: Collection[str], wanted: Collection[str]
) -> list[InputFile]:
    """The files, with each entry list that shares nobody with an event marked as no input.

    `known` has the names and digests of the files that events were last made from. `wanted` is
    the setting `entry_list`.
    """
    tables = [file for file in files if _is_plain_list(file)]
    if not tables or ALL in map(str.casefold, wanted):
        return list(files)
    names = {file.name for file in tables}
    others = [file for file in files if file.reading and file.name not in names]
    used = [file for file in tables if file.name in known or file.digest in known]
    called = [file for file in tables if file.reading and _CALLED_ENTRIES.search(file.name)]
    anchors = [file for file in others if _people([file]) and not _is_past(file)]
    listed = _people(tables)
    anchors = [file for file in anchors if not _is_pgn(file) or listed & _people([file])]
    anchors += [file for file in tables if is_among(file.name, wanted)]
    related = _linked(anchors, tables)
    if not any(file.reading and file.reading.lists_entrants for file in related):
        # The event still lacks its list, which may spell every name in another way.
        related = _linked([*anchors, *_likeliest(anchors, used, called, tables)], tables)
    # An event whose export is broken for the moment is still there.
    if not (related or any(file.problem and file.name in known for file in files)):
        return list(files)
    kept = {file.name for file in related or used}
    if any(file.reading and file.reading.event.name for file in anchors):
        kept.update(file.name for file in used)  # an event of its own, from before the export came
    people = _people(related)
    return [
        _set_aside(file)
        if file.name in names
        and file.name not in kept
        and not LATE.search(base_name(file.name))
        and (file.reading or not _may_belong(file, people, known))
        else file
        for file in files
    ]


def _is_plain_list(file: InputFile) -> bool:
    """Say whether it is a table of names alone, or a broken table that may be one."""
    if reading := file.reading:
        event = reading.event
        is_table = bool(file.format and file.format.host == "table")
        return is_table and reading.lists_entrants and not (event.games or event.name)
    return bool(file.source and file.format and file.format.host == "table")


def _is_pgn(file: InputFile) -> bool:
    return bool(file.format and file.format.name == "pgn")


def _is_past(file: InputFile) -> bool:
    """Say whether it is the export of a finished event, which a new list may well follow."""
    assert file.reading
    return bool(file.reading.event.name) and same_event.is_over(file.reading.event)


def _people(files: Iterable[InputFile]) -> set[str]:
    readings = [file.reading for file in files if file.reading]
    entrants = (entrant for reading in readings for entrant in reading.event.entrants)
    ids = {entrant.fide_key for entrant in entrants} - {""}
    return same_event.names(readings) | ids


def _linked(anchors: Sequence[InputFile], tables: Sequence[InputFile]) -> list[InputFile]:
    """The anchors, and the tables that share somebody with them or with another such table."""
    linked, people = list(anchors), _people(anchors)
    rest = [(file, _people([file])) for file in tables] if anchors else []
    while joining := [file for file, own in rest if own & people]:
        rest = [(file, own) for file, own in rest if not own & people]
        linked += joining
        people |= _people(joining)
    return linked


def _likeliest(
    anchors: Sequence[InputFile],
    used: Sequence[InputFile],
    called: Sequence[InputFile],
    tables: Sequence[InputFile],
) -> Sequence[InputFile]:
    """The lists to take for the event's, where no name says which they are."""
    if not anchors:
        return [file for file in used if file.reading] or called
    words = _words(_people(anchors))
    if not words:  # the results give start numbers
        return used or called or tables
    alike = [file for file in tables if 2 * len(words & _words(_people([file]))) >= len(words)]
    return alike or called


def _words(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in name.split() if not word.isdecimal()}


def _may_belong(broken: InputFile, people: Collection[str], known: Collection[str]) -> bool:
    """Say whether a broken table is the event's, holds results, or names its people."""
    source = broken.source
    if broken.name in known or _CALLED_ENTRIES.search(broken.name) or not source:
        return True
    try:
        if workbook.is_workbook(source):
            sheets = [list(lines) for lines in workbook.read_sheets(source).values()]
            text = " ".join(cell for lines in sheets for line in lines for cell in line.cells)
        else:
            text = source.text
            sheets = [
                grid.head(source, by, _TITLE_CHARACTERS, _TITLE_LINES) for by in grid.SEPARATORS
            ]
    except PairwatchError:
        return True
    if any(header and header.sides for header in map(find_header, sheets)):
        return True
    words = set(name_key(text).split())
    return any(words.issuperset(name.split()) for name in people if not name.isdecimal())


def _set_aside(file: InputFile) -> InputFile:
    problem = UnknownFormat("Nobody in this table is in the event.", _REMEDY, file.name)
    return replace(file, reading=None, problem=problem, unrelated=True)
