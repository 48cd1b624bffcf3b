"""The entrant that a row, or one side of it, describes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pairwatch.adapters.common.cells import BadCell, parse_number, parse_whole, quoted, tidy
from pairwatch.adapters.common.entrant_cells import parse_name, parse_prior
from pairwatch.adapters.common.fide_ids import fide_id_of
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.chess_results.header import Header
from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Entrant

AGAIN = "Export the page again, and do not edit or sort it."
_TITLE = re.compile(r"[^\W\d]{1,4}")
_ROLES = {
    "name": ("name", "white", "black", "team"),
    "number": ("start", "number"),
    "rating": ("rating", "international", "national"),
    "club": ("club",),
    "federation": ("federation",),
    "fide_id": ("fide_id",),
    "sex": ("sex",),
    "points": ("match_points", "points"),
}
Columns = Mapping[str, int]


@contextmanager
def reading(page: Page, line: Line) -> Iterator[None]:
    """Give a bad cell its file and line."""
    try:
        yield
    except BadCell as bad:
        raise page.source.error(bad.message, bad.remedy, line.number) from None


def columns_of(header: Header, within: range | None = None) -> dict[str, int]:
    """Where an entrant's details stand, in the whole row or in one side's part of it."""
    columns: dict[str, int] = {}
    for detail, roles in _ROLES.items():
        for at in header.all(*roles):
            if within is None or at in within:
                columns.setdefault(detail, at)
    before = columns.get("name", 0) - 1
    if not header.of_teams and before >= 0 and not header.line.cells[before]:
        columns["title"] = before
    if within is None and not header.of_teams and (team := header.first("team")):
        columns.setdefault("club", team)
    return columns


def entrant_in(line: Line, columns: Columns, number: int) -> Entrant:
    def text(detail: str) -> str:
        return tidy(line.cell(columns.get(detail)))

    return Entrant(
        number,
        parse_name(line.cell(columns.get("name"))).rstrip(", "),
        parse_prior("rating", text("rating").rstrip("*")),
        club=text("club"),
        federation=text("federation"),
        fide_id=fide_id_of(text("fide_id")),
        title=text("title") if _TITLE.fullmatch(text("title")) else "",
        sex=text("sex").casefold(),
    )


def start_number(page: Page, line: Line, columns: Columns) -> int | None:
    """The number in its column, else the one in the name's link."""
    if "number" not in columns:
        return page.start_numbers.get((line.number, columns.get("name", 0)))
    text = line.cell(columns["number"])
    number = parse_whole(text)
    if number is None or number < 1:
        raise BadCell(f"{quoted(text)} is not a start number.", AGAIN)
    return number


def points_in(line: Line, at: int | None) -> float | None:
    text = line.cell(at)
    points = parse_number(text)
    if text and points is None:
        raise BadCell(f"{quoted(text)} is not a number of points.", AGAIN)
    return points


def listed_entrants(page: Page, by_position: bool) -> dict[int, tuple[Entrant, Line]]:
    """The entrant of each row, under its start number or its place in the table."""
    columns = columns_of(page.header)
    rows = list(page.rows())
    page.source.check_limits(entrants=len(rows))
    if not rows:
        raise page.source.error("The table has no rows.", AGAIN, page.header.line.number)
    found: dict[int, tuple[Entrant, Line]] = {}
    with collecting() as mistakes:
        for place, line in enumerate(rows, 1):
            with mistakes, reading(page, line):
                number = place if by_position else start_number(page, line, columns) or place
                if number in found:
                    raise BadCell(
                        f"Number {number} is also on line {found[number][1].number}.", AGAIN
                    )
                found[number] = entrant_in(line, columns, number), line
    return found
