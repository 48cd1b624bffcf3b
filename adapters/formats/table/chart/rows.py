"""Find a wall chart's entrants among its lines, and the numbers that they go by."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse

from pairwatch.adapters.common.cells import parse_number, parse_whole, quoted
from pairwatch.adapters.common.entrant_cells import NO_VALUE, is_total, label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.results import bye_kind
from pairwatch.adapters.formats.table.chart import cells as chart_cells
from pairwatch.adapters.formats.table.chart.columns import RANK_LABELS
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import NUMBER_LABELS
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice
from pairwatch.core.mistakes import Mistakes, collecting
from pairwatch.core.model import name_key

_US_RATING = re.compile(r"\bO?[RQB]: *(\w+)")  # "10000003 / R: 1600P12->1595P13"; quick, blitz
_LEADER = re.compile(r"(?: \(\d{1,4}\))?(?<!\.)\.{3,}+$")  # "Arnvik, Ada (1)......"
_NAME_FIRST = re.compile(r"(\D.{1,80}) \((.{1,12})\)")
_WORDS = re.compile(r"[^\W\d]\D+")
_AGAINST = re.compile(r"(.{1,12}?) (?:vs?\.?|against|to|with) (\D.*)", re.I)


@dataclass
class Row:
    line: Line
    cells: dict[str, str]  # by role
    under: Line = field(default=Line(0, ()))  # the second line, where an entrant has two


def _has_details(cells: dict[str, str], above: Sequence[Row]) -> bool:
    """Whether a line has more than a name. Words in the column of numbers make it a footer."""
    numbered = bool(above) and parse_whole(above[0].cells.get("id", "")) is not None
    return len(cells) > 1 and not (numbered and _WORDS.fullmatch(cells.get("id", "")))


class Chart:
    """A wall chart's rows by id, and what the arbiter is to be told of it."""

    def __init__(self, header: Header, grid: Iterable[Line], source: Source) -> None:
        self.header, self.source = header, source
        self.notices: list[Notice] = []
        self._places = [at for parts in header.rounds.values() for at in parts.values()]
        with collecting() as mistakes:
            rows = self._rows(grid, mistakes)
        self.numberings = list(self._numberings(rows))
        self.rows = dict(zip(self.numberings[0], rows, strict=True))
        self.lines = {who: row.line.number for who, row in self.rows.items()}
        self._translate_cells()

    def note(self, message: str, remedy: str = "", line: int | None = None) -> None:
        self.notices.append(Notice(message, remedy, self.source.name, line))

    def cells(self) -> list[str]:
        """The filled cells of the rounds."""
        lines = (row.line for row in self.rows.values())
        return [cell for line in lines for cell in map(line.cell, self._places) if cell]

    def ids_by_name(self) -> dict[str, int]:
        named = ((who, row.cells.get("name")) for who, row in self.rows.items())
        return {name_key(name): who for who, name in named if name}

    def _rows(self, grid: Iterable[Line], mistakes: Mistakes) -> list[Row]:
        rows: list[Row] = []
        rating_under = "rtng" in label_key(self.header.line.cell(self.header.columns.get("name")))
        for line in self.header.body(grid, self.source, mistakes):
            cells = self.header.by_role(line)
            if "name" in cells:
                cells["name"] = _LEADER.sub("", cells["name"])
            name = cells.get("name") or cells.get("surname", "")
            playing = any(map(line.cell, self._places))
            if rows and self._continues(rows[-1], line, name):
                rows[-1].under = line
                if rating := _US_RATING.search(name):
                    rows[-1].cells.setdefault("rating", rating[1])
                elif name and rating_under:
                    rows[-1].cells.setdefault("rating", name.split()[0])  # "Name/Rtng/ID"
            elif _US_RATING.match(name) and not playing:
                continue  # the second rating of a dual-rated event
            elif is_total(name or line.cells[0]) and not self._has_games(line):
                continue
            elif playing or (name and _has_details(cells, rows) and not bye_kind(name)):
                rows.append(Row(line, cells))
                self.source.check_limits(entrants=len(rows))
            elif name and "id" not in self.header.columns and not bye_kind(name):
                rows.append(Row(line, cells))
            elif name:
                message = f"{quoted(name)} was not taken for an entrant."
                self.note(message, "If it is one, give it a number.", line.number)
        if not (rows or mistakes):
            message = "The wall chart has a header but no entrants."
            raise self.source.error(message, "Add a line for each.", self.header.line.number)
        return rows

    def _has_games(self, line: Line) -> bool:
        """Whether the rounds have more than the numbers that a line of sums has."""
        cells = filter(None, map(line.cell, self._places))
        return any(chart_cells.names_game(cell) and parse_number(cell) is None for cell in cells)

    def _continues(self, row: Row, line: Line, name: str) -> bool:
        """Whether a line has no entrant of its own, but the colours or scores of the one above."""
        if row.under.cells or line.number != row.line.number + 1:
            return False
        if _US_RATING.search(name) or "->" in name:
            return True
        number = line.cell(self.header.columns.get("id"))
        nameless = not name or name[0].isdecimal() or name.split()[0].casefold() in NO_VALUE
        cells = [cell for cell in map(line.cell, self._places) if cell]
        games = any(
            map(chart_cells.names_game, filterfalse(chart_cells.FORFEIT_SCORE.match, cells))
        )
        return nameless and parse_whole(number) is None and bool(cells) and not games

    def _numberings(self, rows: Sequence[Row]) -> Iterator[list[int]]:
        """What an opponent's number may refer to: a column of numbers, or the row's place."""
        keys = [label_key(label) for label in self.header.line.cells]
        columns = [keys.index(label) for label in NUMBER_LABELS if label in keys]
        for at in columns + [0] * (not keys[0]):
            numbers = [parse_whole(row.line.cell(at)) or 0 for row in rows]
            if min(numbers) > 0 and max(numbers) < 100_000:
                if len(set(numbers)) == len(numbers):
                    yield numbers
                elif at == self.header.columns.get("id") and keys[at] not in RANK_LABELS:
                    self._refuse_repeated(numbers, rows)
        yield list(range(1, len(rows) + 1))

    def _refuse_repeated(self, numbers: Sequence[int], rows: Sequence[Row]) -> None:
        first: dict[int, int] = {}
        for number, row in zip(numbers, rows, strict=True):
            if (line := first.setdefault(number, row.line.number)) != row.line.number:
                raise self.source.error(
                    f"The number {number} is also on line {line}.",
                    "Give each entrant a number of their own, and each section a file of its own.",
                    row.line.number,
                )

    def _translate_cells(self) -> None:
        """Put French colours into English, and numbers for names, as in "W v Berg"."""
        ids = self.ids_by_name()
        french = any(map(chart_cells.FRENCH_BLACK.match, self.cells()))
        ones = chart_cells.lone_ones(set(self.cells()))
        if len(self._places) > len(self.header.rounds):
            ones.pop("1", None)  # with several columns to a round, it is a score

        def translated(cell: str) -> str:
            cell = ones.get(cell, cell)
            if (found := _AGAINST.fullmatch(cell)) and name_key(found[2]) in ids:
                return f"{found[1]} ({ids[name_key(found[2])]})"
            if (found := _NAME_FIRST.fullmatch(cell)) and name_key(found[1]) in ids:
                return f"{found[2]} ({ids[name_key(found[1])]})"
            return chart_cells.from_french(cell) if french else cell

        places = set(self._places)
        for row in self.rows.values():
            cells = enumerate(row.line.cells)
            row.line = row.line._replace(
                cells=[translated(c) if at in places else c for at, c in cells]
            )
