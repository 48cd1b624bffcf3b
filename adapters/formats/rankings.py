"""A user's own rankings: a column of names, and a column of ranks for each ranking.

The names of the event show which column holds them and how the cells are separated.
A table without ranks is one ranking, best first.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import parse_number, quoted, tidy, unguard
from pairwatch.adapters.common.entrant_cells import written_names
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice, did_you_mean
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.wording import counted, listed

_SHARED_PLACE = re.compile(r"(?:=|T-?)?\s*(\d+)\s*(?:st|nd|rd|th|\.)?\s*(?:=|[-–]\s*\d+\.?)?", re.I)
_RANK_LABEL = re.compile(r"(final ?)?(rank(ing)?|rk|place|pl|pos(ition)?|rang|platz)\.?", re.I)
_NUMBER_LABEL = re.compile(r"(id|s?no|nr|#)?\.?", re.I)
_WHOLE_LINES = "\x1f"  # a separator that does not occur, for a bare list of names with commas


@dataclass(frozen=True, slots=True)
class OwnRankings:
    ranks: Mapping[str, Mapping[int, float]]  # by the column's label, then by id
    notices: tuple[Notice, ...]


def read_rankings(source: Source, event: Tournament) -> OwnRankings:
    """Entrants who have not played may be left out, and then share the last place."""
    ids = {name_key(name): id_ for id_, name in written_names(event).items()}
    lines, column = _locate(source, ids)
    rows = _rows(source, event, lines, column, ids)
    first = next(iter(rows.values()))
    header = _header(lines, first.number)
    width = max(len(line.cells) for line in rows.values())
    if width > 1 and not header:
        remedy = 'Add a first line that names them, such as "name,rank".'
        raise source.error("The columns have no names.", remedy, first.number)
    ranks: dict[str, Mapping[int, float]] = {}
    notices = []
    for at, label in _labels(source, header, column) if header and width > 1 else ():
        if (places := _places(source, rows, at, label)) is None:
            continue
        if _RANK_LABEL.fullmatch(label) or _is_ranking(sorted(places.values())):
            ranks[label] = places
        else:
            message = f"The column {quoted(label)} is left out: its numbers are not ranks."
            notices.append(Notice(message, file=source.name))
    if not ranks:
        if notices:
            remedy = 'Number the entrants from 1 in a column headed "rank".'
            raise source.error("No column holds a ranking.", remedy)
        ranks[PurePath(source.name).stem] = {id_: place for place, id_ in enumerate(rows, 1)}
    last = dict.fromkeys(event.by_id, len(rows) + 1.0)
    return OwnRankings({label: {**last, **given} for label, given in ranks.items()}, tuple(notices))


def _cell(line: Line, column: int) -> str:
    return unguard(tidy(line.cell(column)))


def _locate(source: Source, ids: Mapping[str, int]) -> tuple[list[Line], int]:
    """The lines under the separator that puts the most names in one column, and that column."""
    found, failure = [], None
    for separator in grid.SEPARATORS + _WHOLE_LINES:
        try:
            lines = list(grid.split(source, separator))
        except InputError as error:
            failure = failure or error
            continue
        hits = Counter(
            at
            for line in lines
            for at in range(len(line.cells))
            if name_key(_cell(line, at)) in ids
        )
        found += [(count, lines, at) for at, count in hits.most_common(1)]
    if not found:
        remedy = "Save a CSV table with a column of names, spelt as in the results."
        raise failure or source.error("No entrant of the event is named here.", remedy)
    _, lines, column = max(found, key=lambda candidate: candidate[0])
    return lines, column


def _rows(
    source: Source, event: Tournament, lines: Sequence[Line], column: int, ids: Mapping[str, int]
) -> dict[int, Line]:
    rows: dict[int, Line] = {}
    strangers = []
    for line in lines:
        name = _cell(line, column)
        if (id_ := ids.get(name_key(name))) in rows:
            raise source.error(f"{quoted(name)} is listed twice.", "Keep one line.", line.number)
        if id_ is not None:
            rows[id_] = line
        elif name:
            strangers.append(line)
    playing = {id_ for game in event.games if game.played for id_ in (game.home, game.away)}
    missing = [event.by_id[id_].name for id_ in sorted(playing - rows.keys())]
    numbers = [line.number for line in rows.values()]
    header = _header(lines, numbers[0])
    for line in strangers[:100]:
        name = _cell(line, column)
        hint = did_you_mean(name, missing)
        repeated = header is not None and line.cells == header.cells
        if not repeated and (hint or numbers[0] < line.number < numbers[-1]):
            message = f"{quoted(name)} is not an entrant of the event."
            raise source.error(message, hint or "Correct or remove the line.", line.number)
    if missing:
        message = f"There is no line for {counted(len(missing), 'entrant')}: {listed(missing)}."
        raise source.error(message, "List everyone who has played, spelt as in the results.")
    return rows


def _header(lines: Sequence[Line], first: int) -> Line | None:
    """Of the lines above the first entrant, the last with the most words: no title or units."""

    def words(line: Line) -> int:
        return len({cell for cell in line.cells if any(map(str.isalpha, cell))})

    above = [line for line in lines if line.number < first and len(line.cells) > 1]
    return max(reversed(above), key=words, default=None)


def _labels(source: Source, header: Line, names: int) -> Iterator[tuple[int, str]]:
    """The columns that may hold a ranking. Start and row numbers do not."""
    labels = [_cell(header, at) for at in range(len(header.cells))]
    for at, label in enumerate(labels):
        if at == names or _NUMBER_LABEL.fullmatch(label):
            continue
        if labels.index(label) < at:
            message = f"Two columns are headed {quoted(label)}."
            raise source.error(message, "Rename one of them.", header.number)
        yield at, label


def _places(
    source: Source, rows: Mapping[int, Line], column: int, label: str
) -> dict[int, float] | None:
    """A column's numbers, or None if it is mostly something else."""
    places = {id_: _place(_cell(line, column)) for id_, line in rows.items()}
    read = {id_: place for id_, place in places.items() if place is not None}
    unread = [rows[id_] for id_ in places if id_ not in read]
    if not unread:
        return read
    few_numbers = len(read) < len(unread) or not 1 <= min(read.values()) <= 2
    if (few_numbers or max(read.values()) > len(rows)) and not _RANK_LABEL.fullmatch(label):
        return None
    raise source.error(
        f"{quoted(_cell(unread[0], column))} under {quoted(label)} is not a rank.",
        "Give every entrant a number, and tied entrants the same one.",
        unread[0].number,
    )


def _place(text: str) -> float | None:
    shared = _SHARED_PLACE.fullmatch(text)
    return parse_number(shared[1] if shared else text)


def _is_ranking(ordered: Sequence[float]) -> bool:
    """Whether each number lies within the places that its group of equal numbers takes up."""
    return ordered[0] < ordered[-1] and all(
        bisect_left(ordered, rank) + 1 <= rank <= bisect_right(ordered, rank) for rank in ordered
    )
