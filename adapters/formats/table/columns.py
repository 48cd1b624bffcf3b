"""Find the header row of a grid, and what each column holds."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, zip_longest

from pairwatch.adapters.common.cells import BadCell, parse_number, quoted, tidy
from pairwatch.adapters.common.entrant_cells import NO_VALUE, label_key, parse_prior
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.table.chart_header import (
    RANK_LABELS,
    RoundColumns,
    round_columns,
    with_opponents_numbered,
    with_second_line,
)
from pairwatch.adapters.formats.table.labels import (
    CHESS_LABELS,
    CLUB_LABELS,
    COMPETITORS,
    ENTRIES,
    FOOTBALL_LABELS,
    FOR_EACH_SIDE,
    LIST_TITLE,
    LIST_TITLES,
    LOOSE_LABELS,
    MATCH_LABELS,
    NAME_LABELS,
    NUMBER_LABELS,
    OF_ENTRANTS,
    OF_OTHER_THINGS,
    PERHAPS_RATING,
    PLAYERS,
    RATING,
    RESULTS,
    SCALE_LABELS,
    SCORED,
    SIDES,
    Labels,
)
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, UnknownFormat
from pairwatch.core.mistakes import Mistakes
from pairwatch.core.model import RatingScale
from pairwatch.core.wording import CHESS

TITLE_LINES = 30
_MOST_COLUMNS = 500
_DIVISIONS = ("division", "event", "tournament", "turnier", "tournoi")
_SECTION_NAME = re.compile(r"(?:open|major|minor|novice|reserve|u(?:nder)? ?\d+s?)$", re.I)
_LIKE_ELO = (500, 3000)
_PRIORS = ("rating", "mu", "fide_id")
_TITLE_LINES_OF_BARE_LIST = 4
_REMARK = ("# ", "```")  # how a line that is no row starts
_RULE = re.compile(r"[-=_+: ]{3,}")  # drawn between the rows of a text table
_MARKUP = re.compile(r"[:=<{\[]")  # a key of JSON, YAML or XML is not a heading

_FIRST_LINES = re.compile(rf"(?:\W*+\w[^\r\n]*+){{0,{TITLE_LINES + 10}}}")
_NOT_IN_A_LABEL = re.compile(r"(?<=.)\(\w{3,}\)|[^\w,;\t|\r\n]|_")
_NAME_ABOVE_AND_BESIDE = re.compile(
    r"(?:^|[\r\n])\w*+[,;\t](\w)\w*+[,;\t][^\r\n]*+[\r\n]++\1\w*+[,;\t]x*[,;\t]"
)
_CELL_ENDS = str.maketrans(dict.fromkeys(",;\t|\r", "\n"))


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
    sheet: str = ""  # its name, in a workbook

    @property
    def is_scored(self) -> bool:
        return not SCORED.isdisjoint(self.columns)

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
        known = [at for at in ratings if label_key(self.line.cell(at)) in RATING.split()]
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
        labels = [(at, tidy(label)) for at, label in enumerate(self.line.cells) if label]
        return (
            tuple(label for at, label in labels if at in used),
            tuple(label for at, label in labels if at not in used),
        )

    def choices(self, source: Source) -> Iterator[Notice]:
        """Say which column was read, where another could have been."""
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
            if width == 1 and not any(map(parse_number, cells[1:])):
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
        return row

    def _is_repeated_by(self, cells: Sequence[str]) -> bool:
        """Files pasted together repeat the header, the later ones after a byte-order mark."""
        own = self.line.cells
        if cells[0].lstrip("\ufeff").casefold() != own[0].casefold() or len(cells) != len(own):
            return False
        return list(map(str.casefold, cells[1:])) == list(map(str.casefold, own[1:]))


def _header(line: Line, keys: Sequence[str], labels: Labels, sides: str = "") -> Header:
    found = sorted((*labels[key], at) for at, key in enumerate(keys) if key in labels)
    columns = {role: at for role, _, at in reversed(found)}
    repeated = (line.cells[at] for at in columns.values() if keys.count(keys[at]) > 1)
    return Header(line, columns, sides, next(repeated, ""))


def _as_results(line: Line, keys: Sequence[str]) -> Header | None:
    for style, labels in RESULTS.items():
        header = _header(line, _by_side(keys, style), labels, style)
        columns = header.columns
        sides, scored = len(columns.keys() & SIDES), header.is_scored
        if style == "player":
            if sides == 2 and "round" in columns and "result" in columns:
                return replace(header, sides="order", by_player=True)
        elif style == "outcome":
            if sides == 2:
                return replace(
                    header, sides="order", columns={**columns, "winner": columns["home"]}
                )
        elif (sides == 2 and (scored or "round" in columns)) or (
            sides and scored and "round" in columns and "loser" not in keys
        ):
            # The first team is at home in a first leg, and in openfootball's tables.
            at_home = style == "order" and ("ft" in keys or "leg1" in columns)
            return _with_sides_in_order(replace(header, sides="venue") if at_home else header)
    header = _header(line, keys, RESULTS["venue"], "venue")
    at = next((at for at, key in enumerate(keys) if key in MATCH_LABELS), None)
    if at is not None and "result" in header.columns and not header.columns.keys() & SIDES:
        return replace(header, columns={**header.columns, "match": at})
    return None


def _by_side(keys: Sequence[str], style: str) -> list[str]:
    """Turn "Score" and "Score" into the first side's and the second's."""
    if "date" in keys:  # then a stage may be just "League"
        keys = ["" if key in ("stage", "phase") else key for key in keys]
    # In chess, or beside a result, two columns of points are the points so far.
    if style != "colour" and not {"result", "res", "score"} & {*keys}:
        keys = [
            "score" if key in ("pts", "points") and keys.count(key) == 2 else key for key in keys
        ]
    return [
        f"{FOR_EACH_SIDE[key].strip('_')}{'a' if keys.index(key) == at else 'b'}"
        if key in FOR_EACH_SIDE and keys.count(key) == 2
        else key
        for at, key in enumerate(keys)
    ]


def _with_sides_in_order(header: Header) -> Header:
    """Where the away side comes first, so does the first of two columns with one heading."""
    columns, cell = dict(header.columns), header.line.cell
    if columns.get("home", 0) < columns.get("away", 0):
        return header
    for suffix in {*FOR_EACH_SIDE.values()}:
        home, away = (columns.get(side + suffix) for side in SIDES)
        if home is not None and away is not None and cell(home) == cell(away):
            columns |= {f"home{suffix}": away, f"away{suffix}": home}
    return replace(header, columns=columns)


def _with_split_score(header: Header, rows: Sequence[Line]) -> Header:
    """A score may take two cells, or three with a dash between, under one heading or none."""
    columns, cell = dict(header.columns), header.line.cell
    home, away = columns.get("home", 0), columns.get("away", 0)
    left = min(home, away)
    first = columns.pop("result", left + 1 if not cell(left + 1) else -1)
    roles = [f"{side}_points" for side in (SIDES if home < away else reversed(SIDES))]
    for last in (first + 1, first + 2) if first >= 0 and home != away else ():
        scores = [(row.cell(first), row.cell(last)) for row in rows if row.cell(first)]
        numbers = [pair for score in scores if None not in (pair := [*map(parse_number, score)])]
        if header.sides == "colour" and all((own or 0) <= 1 for own, _ in numbers):
            # White's score alone may have some other number beside it.
            numbers = [pair for pair in numbers if (pair[1] or 0) <= 1]
        if not (cell(first + 1) or cell(last)) and 2 * len(numbers) > len(scores):
            return replace(header, columns={roles[0]: first, roles[1]: last} | columns)
    return header


def _named(line: Line, keys: Sequence[str]) -> Header | None:
    """The columns of a table that has a row for each entrant."""
    loose = {
        key: (role, 100)
        for key in keys
        for role, pattern in LOOSE_LABELS.items()
        if pattern.match(key)
    }
    persons = {"name", "player", "playername", "fullname", "lastname", "surname"}
    named_otherwise = persons & set(keys) or {("name", 100), ("surname", 100)} & {*loose.values()}
    labels = {**loose, **(PLAYERS if named_otherwise else ENTRIES)}
    header = _header(line, keys, labels)
    columns = dict(header.columns)
    if not columns.keys() & {"name", "surname", "forename"} and keys[0] in CLUB_LABELS:
        if any(map(OF_OTHER_THINGS.search, keys)) or line.cells[0].endswith(":") or not keys[1:]:
            return None
        columns = {role: at for role, at in columns.items() if at}
        return replace(header, columns={**columns, "name": 0})
    if "name" not in columns and "surname" not in columns:
        if "forename" not in columns or keys[columns["forename"]] == "first":
            return None
        columns["name"] = columns.pop("forename")
    rivals = tuple(
        (role, at)
        for at, key in enumerate(keys)
        if (role := labels.get(key, ("", 0))[0]) in ("name", "rating") and at != columns[role]
    )
    name = keys[columns.get("name", columns.get("surname", 0))]
    certain = (
        all(key in ENTRIES for key in keys if key)
        or any(keys[columns[role]] in ENTRIES for role in columns.keys() & _PRIORS)
        or name in f"{COMPETITORS} {LIST_TITLES}".split()
    )
    likely = any(map(OF_ENTRANTS.search, keys)) and not any(map(OF_OTHER_THINGS.search, keys))
    return replace(header, columns=columns, rivals=rivals, of_entrants=certain or likely)


def _as_chart(line: Line, keys: Sequence[str]) -> Header | None:
    header = _named(line, keys)
    rounds = round_columns(line.cells[:_MOST_COLUMNS], line.width) if header else {}
    if not (header and rounds):
        return None
    taken = {at for parts in rounds.values() for at in parts.values()}
    header = _named(line, ["" if at in taken else key for at, key in enumerate(keys)])
    if header is None:
        return None
    columns = {role: at for role, at in header.columns.items() if role not in ("id", "seed")}
    numbers = (keys.index(label) for label in NUMBER_LABELS if label in keys)
    if (at := next(numbers, None)) is not None:
        columns["id"] = at
    return replace(header, columns=columns, rounds=rounds)


def _as_entries(line: Line, keys: Sequence[str]) -> Header | None:
    header = _named(line, keys)
    if header is None or {"round", "result", "opponent"} & set(keys):
        return None
    if "score" in header.columns and RANK_LABELS & set(keys):
        return None  # standings
    return header


def _with_surroundings(header: Header, head: Sequence[Line]) -> Header:
    """Add what the lines around an entry list's header show: chess, and a column of ranks."""
    rows = [line for line in head if header.is_row(line)]
    if header.sides:
        return _with_split_score(header, rows)
    if not header.columns.keys() & {"rating", "mu"}:
        header = _with_likely_ratings(header, rows)
    for at, key in enumerate(_keys(header.line)):
        if key in _DIVISIONS and any(_SECTION_NAME.match(row.cell(at)) for row in rows):
            header = replace(header, sections_at=at)
    if header.rounds:
        return header
    above = (cell for line in head if line.number <= header.line.number for cell in line.cells)
    chess = any(map(CHESS.search, above)) or any(map(CHESS_LABELS.search, header.keys))
    header = replace(header, of_chess=chess)
    if header.columns.keys() & {"rating", "mu"}:
        return header
    for at, heading in enumerate(header.line.cells):
        if SCALE_LABELS[RatingScale.RANK].search(heading):
            # A rank may also be a grade, such as "2 dan".
            cells = {line.cell(at) for line in head if line.number > header.line.number}
            ranks = [cell for cell in cells - {heading} if cell.casefold() not in NO_VALUE]
            if ranks and all(parse_number(cell) is not None for cell in ranks):
                return replace(header, columns={**header.columns, "rating": at})
    return header


def _with_likely_ratings(header: Header, rows: Sequence[Line]) -> Header:
    for at, key in enumerate(_keys(header.line)):
        if PERHAPS_RATING.fullmatch(key) or (key == "rate" and header.rounds):
            with suppress(BadCell):
                ratings = [*filter(None, (parse_prior("rating", row.cell(at)) for row in rows))]
                if ratings and min(ratings) >= _LIKE_ELO[0] and max(ratings) <= _LIKE_ELO[1]:
                    columns = {**header.columns, "rating": at}
                    return replace(header, columns=columns, like_elo=True, of_entrants=True)
    return header


def _keys(line: Line) -> list[str]:
    return [label_key(cell) for cell in line.cells[:_MOST_COLUMNS]]


def _has_names(keys: Collection[str]) -> bool:
    return not NAME_LABELS.isdisjoint(keys) or any(
        LOOSE_LABELS[role].match(key) for role in ("name", "surname") for key in keys
    )


def may_have_header(text: str) -> bool:
    """False if no cell near the top, under any separator, could head a column of names."""
    top = found[0] if (found := _FIRST_LINES.match(text)) else ""
    plain = _NOT_IN_A_LABEL.sub("", unicodedata.normalize("NFKD", top).casefold())
    cells = set(plain.translate(_CELL_ENDS).split("\n"))
    return _has_names(cells) or bool(_NAME_ABOVE_AND_BESIDE.search(plain))


def find_header(lines: Iterable[Line]) -> Header | None:
    """Find the header of an entry list, a wall chart or results, below any title."""
    head = list(islice(lines, TITLE_LINES))
    header = _likeliest_header(head)
    return header and _with_surroundings(header, head)


def _likeliest_header(head: Sequence[Line]) -> Header | None:
    doubtful: list[Header] = []
    for place, (written, under) in enumerate(zip_longest(head, head[1:])):
        line = with_opponents_numbered(written, head[place + 1 :])
        keys = _keys(line)
        both = with_second_line(line, under)
        if both and (header := _as_chart(both, _keys(both))):
            return header
        if not _has_names(keys):
            continue
        header = _as_results(line, keys) or _as_chart(line, keys) or _as_entries(line, keys)
        if header is None:
            continue
        if header.sides or header.rounds or (len(header.columns) > 1 and header.of_entrants):
            return header
        # A lone "Team" may be a title, or further down a cell of some other table.
        near_top = place < _TITLE_LINES_OF_BARE_LIST or (header.of_entrants and len(keys) > 1)
        if near_top and (LIST_TITLE.fullmatch(line.cells[0]) or not _MARKUP.search(line.cells[0])):
            doubtful.append(header)
    return max(doubtful, key=_likelihood, default=None)


def _likelihood(header: Header) -> tuple[bool, bool, bool]:
    """Several columns beat one, and "Name" beats a title such as "Players"."""
    title = header.keys <= set(LIST_TITLES.split())
    clubs = label_key(header.line.cell(header.columns.get("name"))) in CLUB_LABELS
    return not clubs, len(header.line.cells) > 1 and header.of_entrants, not title
