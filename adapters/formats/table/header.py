"""A table's header: which column holds what, and which lines below it are rows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from pairwatch.adapters.common.cells import parse_number, quoted, tidy
from pairwatch.adapters.common.entrant_cells import NO_VALUE, label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.table.chart.columns import RANK_LABELS, RoundColumns
from pairwatch.adapters.formats.table.labels import (
    FOOTBALL_LABELS,
    NATIONAL_RATING,
    RATING,
    SCALE_LABELS,
    SCORED,
    SIDES,
    Labels,
)
from pairwatch.adapters.formats.table.name_cells import NameCells
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, UnknownFormat
from pairwatch.core.mistakes import Mistakes
from pairwatch.core.model import RatingScale

MOST_COLUMNS = 500
_RATING_OF = {"name": "rating", "home": "home_rating", "away": "away_rating"}
_NUMBER_OF = {"name": "id", "home": "home_no", "away": "away_no"}
_REMARK = ("# ", "```")  # how a line that is no row starts
_RULE = re.compile(r"[-=_+: ]{2,}")  # drawn between the rows of a text table


@dataclass(frozen=True)
class Header:
    line: Line
    columns: Mapping[str, int]  # by role
    sides: str = ""  # "colour", "venue" or "order" in a table of results; empty in an entry list
    repeated: str = ""  # a label that two columns share
    rounds: RoundColumns = field(default_factory=dict)  # in a wall chart
    rivals: tuple[tuple[str, int], ...] = ()  # unread columns that could be the name or rating
    of_entrants: bool = True  # false where nothing says that the names are those of competitors
    of_chess: bool = False  # an entry list's title or headings say so
    like_elo: bool = False  # the numbers show that a column is of ratings, whatever its heading
    by_player: bool = False  # results, with a line for each player and their opponent
    sections_at: int | None = None  # a column whose cells show that it names the sections
    beside_names: NameCells | None = None  # what else the cells of the names hold
    is_bare: bool = False  # a list of names, whose file has no header
    from_console: bool = False  # pairwatch wrote it, so its scores need no question
    sheet: str = ""  # its name, in a workbook

    @property
    def is_scored(self) -> bool:
        return not SCORED.isdisjoint(self.columns)

    @property
    def has_like_sides(self) -> bool:
        """Whether both sides have the same heading, such as "Name"."""
        home, away = (self.line.cell(self.columns.get(side)) for side in SIDES)
        return bool(home) and home == away

    @property
    def is_model(self) -> bool:
        """Whether a round that is still to be played can be written under this header."""
        columns = self.columns
        odd = self.by_player or columns.get("winner") == columns.get("home")
        return bool(self.sides) and not odd and not columns.keys() & {"leg1", "match"}

    @property
    def scale(self) -> RatingScale | None:
        heading = "" if self.like_elo else self.line.cell(self.columns.get("rating"))
        return next((scale for scale, word in SCALE_LABELS.items() if word.search(heading)), None)

    @cached_property
    def second_rating(self) -> int | None:
        """A column such as the national rating, for those who have none in the first."""
        ratings = [
            self.columns.get("rating"),
            *(at for role, at in self.rivals if role == "rating"),
        ]
        keys = ((at, label_key(self.line.cell(at))) for at in ratings)
        known = [at for at, key in keys if key in RATING.split() or NATIONAL_RATING.fullmatch(key)]
        return known[1] if known[1:] and known[0] == ratings[0] else None

    @property
    def keys(self) -> set[str]:
        return set(map(label_key, self.line.cells))

    @property
    def of_football(self) -> bool:
        known = bool(self.keys & FOOTBALL_LABELS) or self.keys >= {"wk", "attendance", "referee"}
        return known and self.sides == "venue"

    @property
    def of_goals(self) -> bool:
        """Whether the heading itself says that the results are match scores."""
        heading = label_key(self.line.cell(self.columns.get("home_points")))
        goals = bool(re.search("goals|tore|buts", heading)) or "leg1" in self.columns
        return goals or self.of_football or self.keys >= {"matchnumber", "roundnumber", "location"}

    def headings(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The headings of the columns that are read, and of those that are not."""
        used = {*self.columns.values(), *(at for to in self.rounds.values() for at in to.values())}
        used.update(filter(None, [self.second_rating]))
        ranks = (at for at, cell in enumerate(self.line.cells) if label_key(cell) in RANK_LABELS)
        used.update(islice(ranks, bool(self.rounds)))
        cells = () if self.is_bare else self.line.cells
        labels = [(at, tidy(label)) for at, label in enumerate(cells) if label]
        return (
            tuple(label for at, label in labels if at in used),
            tuple(label for at, label in labels if at not in used),
        )

    def notices(self, source: Source) -> Iterator[Notice]:
        """Say which column was read, where another could have been, and what was assumed."""
        if self.is_bare:
            title = f" below line {self.line.number}" * bool(self.line.number)
            message = f"There is no heading, so each line{title} was taken for an entrant."
            yield Notice(
                message, 'To say where they start, put a line "Player" there.', source.name
            )
        if self.beside_names and self.beside_names.has_ratings:
            step = 'start with a line "Player,Rating"' if self.is_bare else 'add a column "rating"'
            remedy = f"If they belong to the names, {step}."
            yield Notice("The numbers after the names were taken for ratings.", remedy, source.name)
        for role, at in self.rivals:
            read, other = (quoted(self.line.cells[place]) for place in (self.columns[role], at))
            message = f"The {role}s were taken from {read}, not from {other}."
            if at == self.second_rating:
                message = f"The ratings were taken from {read}, and where it is empty from {other}."
            remedy = f'To use {other}, head it "{role}" and give {read} another heading.'
            yield Notice(message, remedy, source.name, self.line.number)

    def require_entrants(self, source: Source) -> None:
        if not self.of_entrants:
            raise UnknownFormat(
                "This table has names, but nothing in it says that they are entrants.",
                'If it is the entry list, head the column of names "Player" or "Team".',
                source.name,
                self.line.number,
            )

    def body(self, lines: Iterable[Line], source: Source, mistakes: Mistakes) -> Iterator[Line]:
        """The lines below the header, without remarks, rules and repeated headers."""
        if self.repeated:
            message = f"Two columns are headed {quoted(self.repeated)}."
            raise source.error(message, "Rename or remove one of them.", self.line.number)
        width = max(self.line.width, len(self.line.cells))
        for line in filter(self.is_row, lines):
            number, cells, _ = line
            if width == 1 and (self.beside_names or not any(map(parse_number, cells[1:]))):
                yield Line(number, [", ".join(cells)])  # in a bare list a comma is part of the name
            elif len(cells) <= width:
                yield line
            else:
                message = f"The line has {len(cells)} cells, but the header has {width}."
                remedy = (
                    "Put quotation marks around a name or number that holds a comma, "
                    "or give every column a heading."
                )
                mistakes.add(source.error(message, remedy, number))

    def is_row(self, line: Line) -> bool:
        number, cells, _ = line
        return not (
            number <= self.line.number
            or self._is_repeated_by(cells)
            or cells[0].startswith(_REMARK)
            or (_RULE.fullmatch(cells[0] or cells[-1]) and _RULE.fullmatch("".join(cells)))
        )

    def by_role(self, line: Line) -> dict[str, str]:
        """A line's filled cells."""
        cells, columns = line.cells, self.columns.items()
        row = {role: cells[at] for role, at in columns if at < len(cells) and cells[at]}
        second = line.cell(self.second_rating) if self.rivals else ""
        if second and row.get("rating", "").strip("0").casefold() in NO_VALUE:
            row["rating"] = second
        if self.beside_names:
            for role in row.keys() & _RATING_OF.keys():
                number, row[role], rating = self.beside_names.split(row[role])
                details = ((_NUMBER_OF[role], number), (_RATING_OF[role], rating))
                row = {detail: text for detail, text in details if text} | row
        return row

    def _is_repeated_by(self, cells: Sequence[str]) -> bool:
        """Whether the cells repeat the header, as in files that were pasted together."""
        own = self.line.cells
        if cells[0].lstrip("\ufeff").casefold() != own[0].casefold() or len(cells) != len(own):
            return False
        return list(map(str.casefold, cells[1:])) == list(map(str.casefold, own[1:]))


def keys_of(line: Line) -> list[str]:
    """The headings' keys. Only "#" tells White from White #, and brackets one name from another."""
    keys = [label_key(cell) for cell in line.cells[:MOST_COLUMNS]]
    return [
        label_key(cell.replace("#", "no").replace("(", " "))
        if ("#" in cell or key in ("name", "rating")) and keys.count(key) > 1
        else key
        for cell, key in zip(line.cells, keys, strict=False)
    ]


def labelled(line: Line, keys: Sequence[str], labels: Labels, sides: str = "") -> Header:
    found = sorted((*labels[key], at) for at, key in enumerate(keys) if key in labels)
    columns = {role: at for role, _, at in reversed(found)}
    repeated = (line.cells[at] for at in columns.values() if keys.count(keys[at]) > 1)
    return Header(line, columns, sides, next(repeated, ""))
