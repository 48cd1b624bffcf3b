"""Find the header row of a grid, and what each column holds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from pairwatch.adapters.common.cells import parse_number, quoted
from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.source import Source

SIDES = ("home", "away")
_TITLE_LINES = 30
_TITLE_LINES_OF_BARE_LIST = 4
_RANK_LABELS = {"rank", "rk", "place", "pl", "pos", "position", "rang", "platz"}
_REMARK = ("# ", "```")  # how a line that is no row starts
_MARKUP = re.compile(r"[:=<{\[]")  # a key of JSON, YAML or XML is not a heading

# A role's labels come best first: of two columns, the one with the earlier label is read.
_RATING = "rating rtg elo fiderating fideelo rtgi irtg nationalrating rtgn dwz"
_ENTRY_LABELS = {
    "name": "name fullname playername player entrant participant competitor teamname team "
    "names spieler nombre nom nome",
    "surname": "lastname surname familyname nachname",
    "forename": "firstname forename givenname vorname prenom",
    "id": "id startnumber startno sno no nr number playerid seed",
    "rating": _RATING,
    "rd": "rd ratingdeviation deviation",
    "mu": "mu μ mean",
    "variance": "variance var sigma2",
    "club": "club clubcity school verein",
    "federation": "federation fed country nation",
    "fide_id": "fideid idfide fideno",
    "title": "title fidetitle",
    "sex": "sex gender",
    "birth": "birth birthdate dateofbirth birthyear born dob",
    "score": "points pts score total punkte puntos",
}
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
}
_GAME_LABELS = {
    "round": "round rd rnd roundno roundnumber runde ronda ronde rodada week matchday r",
    "result": "result res results score outcome ergebnis resultado resultat",
    "winner": "winner",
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


@dataclass(frozen=True)
class Header:
    line: Line
    columns: Mapping[str, int]  # by role
    sides: str = ""  # "colour", "venue" or "order" in a table of results; empty in an entry list
    repeated: str = ""  # a label that two columns share

    @property
    def of_goals(self) -> bool:
        """Whether the heading itself says that the results are match scores."""
        return "goals" in label_key(self.line.cell(self.columns.get("home_points")))

    def rows(self, lines: Iterable[Line], source: Source) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield each line below the header as its number and its filled cells by role."""
        if self.repeated:
            message = f"Two columns are headed {quoted(self.repeated)}."
            raise source.error(message, "Rename or remove one of them.", self.line.number)
        width = max(self.line.width, len(self.line.cells))
        for number, cells, _ in lines:
            if (
                number <= self.line.number
                or self._is_repeated_by(cells)
                or cells[0].startswith(_REMARK)
            ):
                continue
            if width == 1 and not any(map(parse_number, cells[1:])):
                cells = [", ".join(cells)]  # in a bare list a comma is part of the name
            if len(cells) > width:
                raise source.error(
                    f"The line has {len(cells)} cells, but the header has {width}.",
                    "Put quotation marks around a name or number that holds a comma, "
                    "or give every column a heading.",
                    number,
                )
            filled = self.columns.items()
            yield number, {role: cells[at] for role, at in filled if at < len(cells) and cells[at]}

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
        roles = header.columns.keys()
        sides = len(roles & SIDES)
        scored = bool(roles & {"result", "winner", "home_points", "away_points"})
        if (sides == 2 and (scored or "round" in roles)) or (sides and scored and "round" in roles):
            return header
    return None


def _as_entries(line: Line, keys: Sequence[str]) -> Header | None:
    named_otherwise = {"name", "player", "playername", "fullname"} & set(keys)
    header = _header(line, keys, _PLAYERS if named_otherwise else _ENTRIES)
    roles = header.columns.keys()
    if not roles & {"name", "surname"}:
        return None
    if "score" in roles and ("rating" not in roles or _RANK_LABELS & set(keys)):
        return None  # standings
    if {"round", "result", "opponent"} & set(keys):
        return None
    only_ours = all(key in _ENTRIES for key in keys if key)
    return header if only_ours or roles & {"rating", "mu", "fide_id"} else None


def find_header(lines: Iterable[Line]) -> Header | None:
    """Find the header of an entry list or of results, below any title."""
    bare = None
    for place, line in enumerate(islice(lines, _TITLE_LINES)):
        keys = [label_key(cell) for cell in line.cells[:200]]
        header = _as_results(line, keys) or _as_entries(line, keys)
        if header and len(header.columns) > 1:
            return header
        # A lone "Team" may be a title, or further down a cell of some other table.
        if place < _TITLE_LINES_OF_BARE_LIST and not _MARKUP.search("".join(line.cells)):
            bare = bare or header
    return bare
