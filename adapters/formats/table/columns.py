"""Find the header row of a grid, and what each column holds."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest

from pairwatch.adapters.common.cells import parse_number, quoted, tidy
from pairwatch.adapters.common.entrant_cells import NO_VALUE, label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.table.chart_header import (
    RANK_LABELS,
    RoundColumns,
    round_columns,
    with_second_line,
)
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, UnknownFormat
from pairwatch.core.mistakes import Mistakes
from pairwatch.core.model import RatingScale
from pairwatch.core.wording import CHESS

SIDES = ("home", "away")
TITLE_LINES = 30
_MOST_COLUMNS = 500
_PRIORS = ("rating", "mu", "fide_id")
_TITLE_LINES_OF_BARE_LIST = 4
_REMARK = ("# ", "```")  # how a line that is no row starts
_RULE = re.compile(r"[-=_+: ]{3,}")  # drawn between the rows of a text table
_MARKUP = re.compile(r"[:=<{\[]")  # a key of JSON, YAML or XML is not a heading

# A role's labels come best first: of two columns, the one with the earlier label is read.
_RATING = "rating rtg rtng elo fiderating fideelo rtgi irtg nationalrating rtgn dwz"
_COMPETITORS = "playername player entrant participant competitor teamname team spieler"
_LIST_TITLES = "players entrants participants competitors entries teams teilnehmer"
_LIST_TITLE = re.compile(f"(?:{_LIST_TITLES.title().replace(' ', '|')}):")
_NUMBERS = "startnumber startno sno pairnum pairno pair no nr num number id playerid seed"
NUMBER_LABELS = (*_NUMBERS.split(), *sorted(RANK_LABELS))  # of a wall chart's rows, best first
_ENTRY_LABELS = {
    "name": f"name fullname {_COMPETITORS} names nombre nom nome naam {_LIST_TITLES}",
    "surname": "lastname surname familyname nachname last apellidos apellido",
    "forename": "firstname forename givenname vorname prenom first",
    "id": "id startnumber startno sno no nr number playerid",
    "seed": "seed seeding seedno seednumber seeds seeded setzung tetedeserie cabezadeserie",
    "rating": _RATING,
    "rd": "rd ratingdeviation deviation",
    "sigma": "sigma σ",
    "mu": "mu μ mean",
    "variance": "variance var sigma2",
    "club": "club clubcity school verein",
    "federation": "federation fed feder country nation",
    "fide_id": "fideid idfide fideno",
    "title": "title fidetitle",
    "sex": "sex gender",
    "birth": "birth birthdate dateofbirth birthyear born dob",
    "score": "points pts score total tot totalpts totalpoints totalscore punkte puntos",
}
# Headings that are read only where a table has no better one, such as "USCF Rating".
_LOOSE_LABELS = {
    "rating": re.compile(
        r"(?!.*(?:post|new|perf|change|diff|av|opp|date|id$))(?:.*(?:rating|rtg|rtng)|elo|.*elo$"
        r"|(?:singles)?utr(?:singles)?$|trueskill|.*rank(?:ing)?(?:points|pts)$)"
    ),
    "name": re.compile(
        r"(?:student|pupil|child|member|your|player|participant|entrant|competitor|athlete)s?"
        r"(?:full)?(?:name|$)|playername|nameofplayer|namesurname"
    ),
}
# The scale that a column of ratings names in its heading.
_SCALE_LABELS = {
    RatingScale.UTR: re.compile(r"\butr|utr\b", re.I),
    RatingScale.TRUESKILL: re.compile(r"true.?skill", re.I),
    RatingScale.POINTS: re.compile(r"rank(?:ing)?.?(?:points|pts)|\(points\)", re.I),
    RatingScale.RANK: re.compile(
        r"^(?:(?:world|national|atp|wta|itf).?)?rank(?:ing)?$|\(rank\)", re.I
    ),
}
_CHESS_LABELS = re.compile(r"^(?:id)?fide|uscf|^ecf|^dwz")
# A table of names is an entry list if one of its headings is about competitors.
_OF_ENTRANTS = re.compile(
    r"rating|rtg|^elo|utr$|trueskill|seed|club|team|school|class|grade|form$|year(?:group)?$|^age|house|section"
    r"|group|division|categor|paid|fee$|e?mail|member|uscf|fide|ecf|dwz|rank|level|handicap|bye"
    r"|check(?:ed)?in|regist|entry|shirt|coach|teacher|parent|captain|partner|^fed|licen[cs]e.|"
    r"verein|klasse|^mu$|nickname|username|discord|gamertag|^dob$|birth|gender|^sex$|note|comment"
)
_OF_OTHER_THINGS = re.compile(
    r"price|cost|amount|salary|qty|quantity|invoice|stock|^sku|population|version|^size$|^path$"
    r"|company|department|jobtitle|password|latitude|description"
)
_SIDE_LABELS = {
    "colour": ("white weiss blancas blancs brancas", "black schwarz negras noirs pretas"),
    "venue": ("home heim local", "away gast visitor visitante guest"),
    "order": (
        "playera player1 teama team1 entranta entrant1 p1 a 1",
        "playerb player2 teamb team2 entrantb entrant2 p2 b 2",
    ),
}
_SIDE_DETAILS = {
    "": ["", "name", "player", "team"],
    "_points": ["points", "score", "pts", "goals", "result", "gamepoints"],
    "_rating": ["rating", "elo", "rtg"],
    "_no": ["no", "sno", "number"],
    "_awarded": ["awarded"],
    "_penalties": ["penalties", "pens", "pen", "shootout"],
}
# Only football's sites use these, so they also say that a win is worth three points.
_FOOTBALL_LABELS = {"fthg", "hg", "ft", "xg", "homexg", "matchreport"}
_GAME_LABELS = {
    "round": "wk matchweek round rd rnd roundno roundnumber runde ronda ronde rodada week "
    "matchday gameweek spieltag jornada r",
    "result": "result res results score outcome ergebnis resultado resultat ft fulltime ftr",
    "winner": "winner through advances qualifier wonby",
    "penalties": "penalties pens shootout pso",
    "leg": "leg",
    **{f"set{number}": f"set{number} satz{number}" for number in range(1, 10)},
    "board": "board bo bd table brett",
    "date": "date datum fecha",
    "neutral": "neutral",
}

Labels = Mapping[str, tuple[str, int]]  # a label's role, and its place among the role's labels


def _by_label(roles: Mapping[str, str]) -> Labels:
    return {
        label: (role, place)
        for role, labels in roles.items()
        for place, label in enumerate(labels.split())
    }


def _result_labels(sides: tuple[str, str]) -> Labels:
    roles = dict(_GAME_LABELS)
    for side, words in zip(SIDES, sides, strict=True):
        for suffix, details in _SIDE_DETAILS.items():
            roles[side + suffix] = " ".join(
                f"{word}{detail} {detail}{word}"
                for word in words.split()
                for detail in details
                if detail or len(word) > 1
            )
    roles["home_points"] += " fthg hg"
    roles["away_points"] += " ftag ag"
    return _by_label(roles)


_ENTRIES = _by_label(_ENTRY_LABELS)
_PLAYERS = {**_ENTRIES, "team": ("club", 9)}  # beside a name, the team is the club
_RESULTS = {style: _result_labels(sides) for style, sides in _SIDE_LABELS.items()}
# Points may be headed in another style than the names: white, black, home_points, away_points.
_ANY_DETAILS = {
    label: (role, place + 1000)
    for labels in _RESULTS.values()
    for label, (role, place) in labels.items()
    if role not in SIDES
}
_RESULTS = {style: {**_ANY_DETAILS, **labels} for style, labels in _RESULTS.items()}
# Every header has a column of names. Most files and lines have none, which is quick to see.
_NAME_LABELS = {
    label
    for labels in (_ENTRIES, *_RESULTS.values())
    for label, (role, _) in labels.items()
    if role in ("name", "surname", "forename", *SIDES)
}
_FIRST_LINES = re.compile(rf"(?:\W*+\w[^\r\n]*+){{0,{TITLE_LINES + 10}}}")
_NOT_IN_A_LABEL = re.compile(r"(?<=.)\(\w{3,}\)|[^\w,;\t|\r\n]|_")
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

    @property
    def scale(self) -> RatingScale | None:
        heading = self.line.cell(self.columns.get("rating"))
        return next((scale for scale, word in _SCALE_LABELS.items() if word.search(heading)), None)

    @property
    def keys(self) -> set[str]:
        return set(map(label_key, self.line.cells))

    @property
    def of_football(self) -> bool:
        known = bool(self.keys & _FOOTBALL_LABELS) or self.keys >= {"wk", "attendance", "referee"}
        return known and self.sides == "venue"

    @property
    def of_goals(self) -> bool:
        """Whether the heading itself says that the results are match scores."""
        goals = "goals" in label_key(self.line.cell(self.columns.get("home_points")))
        return goals or self.of_football or self.keys >= {"matchnumber", "roundnumber", "location"}

    def headings(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The headings of the columns that are read, and of those that are not."""
        used = {*self.columns.values(), *(at for to in self.rounds.values() for at in to.values())}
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
        for line in lines:
            number, cells, _ = line
            if (
                number <= self.line.number
                or self._is_repeated_by(cells)
                or cells[0].startswith(_REMARK)
                or (_RULE.fullmatch(cells[0] or cells[-1]) and _RULE.fullmatch("".join(cells)))
            ):
                continue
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

    def by_role(self, line: Line) -> dict[str, str]:
        """A line's filled cells."""
        cells, columns = line.cells, self.columns.items()
        return {role: cells[at] for role, at in columns if at < len(cells) and cells[at]}

    def _is_repeated_by(self, cells: Sequence[str]) -> bool:
        """Files pasted together repeat the header, the later ones after a byte-order mark."""
        first, *rest = self.line.cells
        return cells[0].lstrip("\ufeff") == first and list(cells[1:]) == rest


def _header(line: Line, keys: Sequence[str], labels: Labels, sides: str = "") -> Header:
    found = sorted((*labels[key], at) for at, key in enumerate(keys) if key in labels)
    columns = {role: at for role, _, at in reversed(found)}
    repeated = (line.cells[at] for at in columns.values() if keys.count(keys[at]) > 1)
    return Header(line, columns, sides, next(repeated, ""))


def _as_results(line: Line, keys: Sequence[str]) -> Header | None:
    for style, labels in _RESULTS.items():
        header = _header(line, keys, labels, style)
        if style == "order" and "ft" in keys:
            header = replace(header, sides="venue")  # openfootball's Team 1 is at home
        roles = header.columns.keys()
        sides = len(roles & SIDES)
        scored = bool(roles & {"result", "winner", "home_points", "away_points", "set1"})
        if (sides == 2 and (scored or "round" in roles)) or (sides and scored and "round" in roles):
            return header
    return None


def _named(line: Line, keys: Sequence[str]) -> Header | None:
    """The columns of a table that has a row for each entrant."""
    loose = {
        key: (role, 100)
        for key in keys
        for role, pattern in _LOOSE_LABELS.items()
        if pattern.match(key)
    }
    persons = {"name", "player", "playername", "fullname", "lastname", "surname"}
    named_otherwise = persons & set(keys) or ("name", 100) in loose.values()
    labels = {**loose, **(_PLAYERS if named_otherwise else _ENTRIES)}
    header = _header(line, keys, labels)
    columns = dict(header.columns)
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
        all(key in _ENTRIES for key in keys if key)
        or any(keys[columns[role]] in _ENTRIES for role in columns.keys() & _PRIORS)
        or name in f"{_COMPETITORS} {_LIST_TITLES}".split()
    )
    likely = any(map(_OF_ENTRANTS.search, keys)) and not any(map(_OF_OTHER_THINGS.search, keys))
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
    if header.sides or header.rounds:
        return header
    above = (cell for line in head if line.number <= header.line.number for cell in line.cells)
    chess = any(map(CHESS.search, above)) or any(map(_CHESS_LABELS.search, header.keys))
    header = replace(header, of_chess=chess)
    if header.columns.keys() & {"rating", "mu"}:
        return header
    for at, heading in enumerate(header.line.cells):
        if _SCALE_LABELS[RatingScale.RANK].search(heading):
            # A rank may also be a grade, such as "2 dan".
            cells = {line.cell(at) for line in head if line.number > header.line.number}
            ranks = [cell for cell in cells - {heading} if cell.casefold() not in NO_VALUE]
            if ranks and all(parse_number(cell) is not None for cell in ranks):
                return replace(header, columns={**header.columns, "rating": at})
    return header


def _keys(line: Line) -> list[str]:
    return [label_key(cell) for cell in line.cells[:_MOST_COLUMNS]]


def _has_names(keys: Collection[str]) -> bool:
    return not _NAME_LABELS.isdisjoint(keys) or any(map(_LOOSE_LABELS["name"].match, keys))


def may_have_header(text: str) -> bool:
    """False if no cell near the top, under any separator, could head a column of names."""
    top = found[0] if (found := _FIRST_LINES.match(text)) else ""
    plain = _NOT_IN_A_LABEL.sub("", unicodedata.normalize("NFKD", top).casefold())
    return _has_names(set(plain.translate(_CELL_ENDS).split("\n")))


def find_header(lines: Iterable[Line]) -> Header | None:
    """Find the header of an entry list, a wall chart or results, below any title."""
    head = list(islice(lines, TITLE_LINES))
    header = _likeliest_header(head)
    return header and _with_surroundings(header, head)


def _likeliest_header(head: Sequence[Line]) -> Header | None:
    doubtful: list[Header] = []
    for place, (line, under) in enumerate(zip_longest(head, head[1:])):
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
        if near_top and (_LIST_TITLE.fullmatch(line.cells[0]) or not _MARKUP.search(line.cells[0])):
            doubtful.append(header)
    return max(doubtful, key=_likelihood, default=None)


def _likelihood(header: Header) -> tuple[bool, bool]:
    """Several columns beat one, and "Name" beats a title such as "Players"."""
    title = header.keys <= set(_LIST_TITLES.split())
    return len(header.line.cells) > 1 and header.of_entrants, not title
