"""Find the lines of a table of results that hold a game or a bye, and who is in each."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pairwatch.adapters.common.cells import BadCell, parse_whole, quoted, tidy
from pairwatch.adapters.common.entrant_cells import is_total, parse_name, parse_prior
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.results import bye_kind
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import SIDES
from pairwatch.adapters.formats.table.results.scores import Row
from pairwatch.adapters.source import Source
from pairwatch.core.mistakes import Mistakes
from pairwatch.core.model import Entrant, name_key

# Best first, since a name may hold a dash or end in "V".
_VERSUS = [
    re.compile(f" +(?:{sign}) +") for sign in (r"v\.?|(?i:vs\.?|gegen|contre)", "[–—:]", "-", "V")
]
_TO_BE_DRAWN = re.compile(
    r"tb[acd]|\?+|(?:winners?|losers?|runners?.up|sieger|verlierer|vainqueur|perdant|1st|2nd)"
    r"(?: of)? (?:group|gruppe|pool|match|game|spiel|tie|semi|quarter|halb|demi|[sqhv]f|\w?\d).*",
    re.I,
)
_MATCH_COUNT = re.compile(r" \(\d+\)$")  # footballcsv numbers each team's matches: "Au (12)"
_COLOUR = re.compile(r" ?\((?:(w|white)|b|black)\)$", re.I)


class NamedRow(NamedTuple):
    line: Line
    cells: Row
    ids: tuple[int, int]  # of both sides, with 0 for a bye


class Field:
    """The entrants of the lines read so far."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.entrants: dict[int, Entrant] = {}
        self.lines: dict[int, int] = {}  # where each first appears
        self._ids: dict[str, int] = {}  # by `name_key`
        self._cells: dict[str, int] = {}  # the id that a cell's text names, or 0 for a bye
        self._numbers: set[tuple[int, int]] = set()  # ids with the start numbers given for them

    def __contains__(self, text: object) -> bool:
        return text in self._cells

    def id_of(self, text: str, line: int) -> int:
        if text not in self._cells:
            if bye_kind(text):
                return self._cells.setdefault(text, 0)
            name = parse_name(text)
            number = self._cells[text] = self._ids.setdefault(name_key(name), len(self._ids) + 1)
            self.entrants.setdefault(number, Entrant(number, name))
            self.lines.setdefault(number, line)
            self.source.check_limits(entrants=number)
        return self._cells[text]

    def read_details(self, number: int, row: Row, side: str) -> None:
        """Take an entrant's rating and number from a row. The first rating is kept."""
        if text := row.get(f"{side}_rating"):
            entrant = self.entrants[number]
            if entrant.rating is None and (rating := parse_prior("rating", text)):
                self.entrants[number] = replace(entrant, rating=rating)
        if text := row.get(f"{side}_no"):
            self._numbers.add((number, parse_whole(text) or 0))

    def withdraw(self, entrant: int, number: int) -> None:
        known = self.entrants[entrant]
        first = min(number, known.withdrawn_from or number)
        self.entrants[entrant] = replace(known, withdrawn_from=first)

    def start_numbers(self) -> dict[int, int]:
        """Each id's start number, if the table gives everyone one of their own."""
        numbers = dict(self._numbers)
        distinct = {number for number in numbers.values() if number > 0}
        return numbers if len(self._numbers) == len(distinct) == len(self.entrants) else {}


def named_rows(
    header: Header, grid: Iterable[Line], field: Field, mistakes: Mistakes
) -> Iterator[NamedRow]:
    counted = header.keys >= {"date", "team1", "ft", "team2"}
    coloured = False  # a line above has colours after its names
    for line in header.body(grid, field.source, mistakes):
        row = header.by_role(line)
        if counted and all(_MATCH_COUNT.search(row.get(side, "")) for side in SIDES):
            row |= {side: _MATCH_COUNT.sub("", row[side]) for side in SIDES}
        if row.keys() <= {"round", "board", "date"}:
            continue  # a heading, a remark, or a line still to be filled in
        try:
            if "match" in row:
                row.update(zip(SIDES, _both_sides(tidy(row["match"])), strict=False))
            if "away" not in row and bye_kind(row.get("result", "")):
                row["away"] = row["result"]
            if _has_colours(row) or (coloured and bye_kind(row.get("away", ""))):
                row |= {side: _COLOUR.sub("", row.get(side, "")) for side in SIDES}
                row["colour"], coloured = "w", True
            if _is_still_to_be_drawn(row, field):
                continue
            if "away" not in row and any(map(is_total, line.cells)):
                continue
            home = field.id_of(row.get("home", ""), line.number)
            yield NamedRow(line, row, (home, field.id_of(row.get("away", ""), line.number)))
        except BadCell as bad:
            mistakes.add(field.source.error(bad.message, bad.remedy, line.number))


def _has_colours(row: Row) -> bool:
    """Whether "(W)" and "(B)" follow the names. Either alone may be a women's or a second team."""
    home, away = (_COLOUR.search(row.get(side, "")) for side in SIDES)
    if not (home and away) or bool(home[1]) == bool(away[1]):
        return False
    if away[1]:
        raise BadCell(
            "Black is named first, so the result could be read from either side.",
            "Put White's name and score first.",
        )
    return True


def _both_sides(match: str) -> list[str]:
    names = next((sign.split(match) for sign in _VERSUS if sign.search(match)), [match])
    if len(names) > 2:
        raise BadCell(f"{quoted(match)} may be divided in two ways.", 'Put "v" between the sides.')
    return names


def _is_still_to_be_drawn(row: Row, known: Container[str]) -> bool:
    """Whether a line without a result has no names, or "Winner SF1" or "TBD" for one."""
    for role in ("result", "home_points", "winner", "leg1", "set1"):
        if role in row and row[role].strip("-–:v. "):
            return False
    names = [row.get(side, "") for side in SIDES]
    return not any(names) or any(
        _TO_BE_DRAWN.fullmatch(name) and name not in known for name in names
    )
