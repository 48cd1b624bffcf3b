"""The console's own table of results: a plain table under a title that gives its version."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import guard, parse_whole, unguard
from pairwatch.adapters.contract import TYPED_FORMAT, Reading
from pairwatch.adapters.formats import table
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.sections import section_column
from pairwatch.adapters.formats.table.teams import SHEET, with_team_columns
from pairwatch.adapters.source import Source
from pairwatch.core.mistakes import collecting

VERSION = 1
_TITLE = "pairwatch console table version"
_TITLE_LINE = re.compile(rf'\s*"?{_TITLE} (\d{{1,6}})', re.I)


class TypedRow(NamedTuple):
    """A game, a bye or one board of a team match. Entrants are named as tables write them."""

    round: int
    board: str = ""
    home: str = ""
    away: str = ""
    result: str = ""
    home_team: str = ""
    away_team: str = ""


class TypedTable(NamedTuple):
    rows: Sequence[TypedRow]
    chess: bool  # the sides are headed as colours
    section: str


def recognises(source: Source) -> bool:
    return _TITLE_LINE.match(source.text[:200]) is not None


def read(source: Source) -> Reading:
    title = _TITLE_LINE.match(source.text[:200])
    if title and int(title[1]) > VERSION:
        raise source.error("A later version of pairwatch wrote this table.", "Upgrade pairwatch.")
    header, lines = _table(source)
    reading = table.read_grid(header, lines, source, table.FORMAT)
    parts = {name: _as_typed(part) for name, part in reading.sections.items()}
    return replace(_as_typed(reading), sections=parts)


def _table(source: Source) -> tuple[Header, Iterable[grid.Line]]:
    """Its names are the event's own, whatever they have in brackets."""
    if not (found := table.locate(source)):
        raise table.no_header(source)
    return replace(found[0], beside_names=None, from_console=True), grid.split(source, found[1])


def _as_typed(reading: Reading) -> Reading:
    """Mark a reading as the console's. Outside chess, a level score shows that it has matches."""
    event = reading.event
    drawn = (game.is_drawn for game in event.games)
    sure = event.matches and not event.chess and any(drawn)
    return replace(reading, format=TYPED_FORMAT, guesses_matches=not sure)


def read_rows(source: Source) -> TypedTable:
    """The rows with their results as they were typed."""
    header, lines = _table(source)
    header = with_team_columns(header)
    with collecting() as mistakes:
        body = list(header.body(lines, source, mistakes))
    rows = []
    for line in body:
        row = header.by_role(line)
        if not (number := parse_whole(row.get("round", ""))):
            raise source.error("The round is not a number.", "Correct it.", line.number)
        rows.append(TypedRow(number, *(unguard(row.get(r, "")) for r in TypedRow._fields[1:])))
    section = unguard(body[0].cell(section_column(header))) if body else ""
    return TypedTable(rows, header.sides == "colour", section)


def write_rows(typed: TypedTable) -> bytes:
    rows, chess, section = typed
    sides = ["white", "black"] if chess else ["home", "away"]
    labels = SHEET if any(row.home_team for row in rows) else ["round", "board", *sides, "result"]
    roles = [{"white": "home", "black": "away"}.get(label, label) for label in labels]
    body = (
        [guard(str(getattr(row, role))) for role in roles] + [guard(section)] * bool(section)
        for row in sorted(rows, key=lambda row: row.round)
    )
    header = labels + ["section"] * bool(section)
    return grid.join([[f"{_TITLE} {VERSION}"], header, *body], grid.Dialect())
