"""Find a table's header, and tell from it which view the page is."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import islice

from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.chess_results import labels

TITLE_LINES = 120  # a page pasted whole brings its menus
_PLAIN_LABELS = {"round", "rd", "runde", "ronda", "date", "mu", "variance", "rating"}
_TYPED_TOTALS = {"total", "tot", "score", "points"}  # the site heads a grid's "Pts."
_RESULT_FIRST = re.compile(r"[WLD+=] ?[WB]? ?[1-9]|\d+:[WLD]", re.I)
_NAMES_OPPONENT = re.compile(
    r"[WLDB+=-][WB]?[1-9]|[WLDB][ #:/-]+\d|\d+ ?:? ?[WLDB]|[1-9]\d*[+=-]$"
    r"|(?:[2-9]|\d\d+) [01½]$|[01½] ?\(\d|\d+ ?[-–:] ?\d+$",
    re.I,
)


class Layout(Enum):
    LIST = auto()
    CROSSTABLE = auto()
    GRID = auto()
    ABSENCES = auto()
    PAIRINGS = auto()
    MATCHES = auto()
    BOARDS = auto()
    SQUADS = auto()


class Header:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.roles = [labels.role_of(cell) for cell in line.cells]
        self.places: dict[str, list[int]] = {}
        for at, (role, _) in enumerate(self.roles):
            self.places.setdefault(role, []).append(at)

    def all(self, *roles: str) -> list[int]:
        return [at for role in roles for at in self.places.get(role, ())]

    def first(self, *roles: str) -> int | None:
        """The column of the first of these roles that the table has."""
        return next(iter(self.all(*roles)), None)

    def numbered(self, role: str) -> list[tuple[int, int]]:
        """The columns of rounds, opponents or tie-breaks, each as its number and its place."""
        return [(self.roles[at][1], at) for at in self.all(role)]

    @property
    def lead(self) -> str:
        """The role of the first column that has one."""
        return next((role for role, _ in self.roles if role), "")

    @property
    def of_teams(self) -> bool:
        return not self.all("name", "white")

    @property
    def layout(self) -> Layout | None:
        if self.lead not in ("rank", "number", "start", "board"):
            rearranged = self.all("round") and self.all("name") and self.all("rank", "number")
            return Layout.CROSSTABLE if rearranged else None
        if (
            len(self.all("white", "black", "name")) == 2
            and self.all("result")
            and not self.of_teams
        ):
            return Layout.PAIRINGS
        if len(self.all("team")) == len(self.all("score")) == 2:
            return Layout.MATCHES
        if self.lead == "board":
            if self.all("name"):
                return Layout.SQUADS
            return Layout.BOARDS if "-" in self.line.cells and self.all("opponent") else None
        if not self.all("name", "team"):
            return None
        if self.all("round"):
            bare = self.lead == "start" and not self.all("points", "tiebreak", "rank")
            return Layout.ABSENCES if bare else Layout.CROSSTABLE
        return Layout.GRID if len(self.all("opponent")) > 1 else Layout.LIST


def find_header(lines: Sequence[Line]) -> tuple[int, Header] | None:
    """The first header, and its index among the lines."""
    for index, line in enumerate(islice(lines, TITLE_LINES)):
        if len(line.cells) > 1 and (header := Header(line)).layout:
            return index, header
    return None


def sole_text(line: Line) -> str:
    """The text of a line that has only one filled cell."""
    filled = [cell for cell in line.cells if cell]
    return filled[0] if len(filled) == 1 else ""


def is_banner(text: str) -> bool:
    return "chess-results" in text.casefold()


def is_view(every: Iterable[Line]) -> bool:
    """Whether cells are a view of the site, rather than a plain table with like labels."""
    lines = list(islice(every, TITLE_LINES))
    found = find_header(lines)
    titles = [" ".join(filter(None, line.cells)) for line in lines[: found[0] if found else 1]]
    if not found:
        return any(is_banner(text) and "database" in text.casefold() for text in titles)
    header = found[1]
    if _PLAIN_LABELS & {labels.key(cell) for cell in header.line.cells}:
        return False
    if any(is_banner(text) or labels.CAPTION.match(text) for text in titles):
        return True
    if header.layout is Layout.LIST:
        return bool(header.all("tiebreak")) or _has_title_column(header)
    return not _is_wall_chart(header, lines[found[0] + 1 :])


def _is_wall_chart(header: Header, rows: Sequence[Line]) -> bool:
    """Whether the numbered columns hold games in a spelling that the site does not have there."""
    columns = header.all("opponent", "round")
    cells = (row.cell(at) for row in rows for at in columns)
    if header.layout is Layout.GRID:
        typed = _TYPED_TOTALS & {labels.key(cell) for cell in header.line.cells}
        return bool(typed) or any(map(_NAMES_OPPONENT.match, cells))
    return header.layout is Layout.CROSSTABLE and any(map(_RESULT_FIRST.match, cells))


def _has_title_column(header: Header) -> bool:
    """A start list has a column without a heading before the names."""
    name = header.first("name")
    return bool(name and header.all("rating") and not header.line.cells[name - 1])
