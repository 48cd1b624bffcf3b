"""Make an entry list of pasted text: a name on each line, or columns from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import guard, parse_elo, parse_whole
from pairwatch.adapters.common.entrant_cells import NO_VALUE
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats import table
from pairwatch.adapters.formats.table.columns import TITLE_LINES, find_header
from pairwatch.adapters.formats.table.headings import is_group, is_section
from pairwatch.adapters.formats.table.sections import section_column
from pairwatch.adapters.registry import FORMATS
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice, PairwatchError
from pairwatch.core.model import name_key
from pairwatch.core.seeding import TITLES

FILE_NAME = "entries.csv"
# The heading that a column is saved under, and how it is offered. Parts of a name are joined.
ROLES = {
    "name": "Name, or part of it",
    "rating": "Rating",
    "club": "Club or team",
    "section": "Section",
    "group": "Group",
    "title": "Title",
    "id": "Start number",
    "": "Leave out",
}
_SOURCE = "The pasted list"
_MOST_COLUMNS = 50
_LONGEST_LINE = 2000
_BULLET = re.compile(r"^[-*•–]\s+")
_NUMBERED = re.compile(r"(\d{1,5})[.):]?\s+(.+)")
# After a space alone, a short number is part of the name, as in "Rooks 2".
_RATED = re.compile(
    r"(.*?\S)(?:, ?(\d[\d.]*)| ?\((\d[\d.]*)\)|(?: [-–:])? ([1-9]\d{2,3}|\d+\.\d+|[Uu]nrated))"
)
_RATING_FIRST = re.compile(r"([1-9]\d{2,3}) (.+)")


@dataclass(frozen=True)
class Pasted:
    data: bytes  # the entry list as it would be saved
    roles: Sequence[str]  # of the columns; none if the text has its own headings
    samples: Sequence[str]  # a cell of each column
    reading: Reading | None
    notices: Sequence[Notice]  # without a reading, these are what is wrong

    @property
    def may_be_teams(self) -> bool:
        """Whether everybody has a club, and every club more than one player."""
        entrants = self.reading.event.entrants if self.reading else ()
        clubs = Counter(entrant.club for entrant in entrants)
        return len(clubs) > 1 and "" not in clubs and min(clubs.values()) > 1


def read_pasted(text: str, roles: Sequence[str] = (), as_teams: bool = False) -> Pasted:
    """Read a pasted list. The columns' `roles` are inferred, unless the arbiter chose them all."""
    source = Source(_SOURCE, text.encode())
    rows = [row for row in text.splitlines() if row.strip()]
    source.check_limits(entrants=len(rows) - TITLE_LINES)
    if not rows or max(map(len, rows)) > _LONGEST_LINE:
        raise InputError("This is not a list of names.", "Paste one name on each line.")
    separator = next((mark for mark in "\t;" if mark in text), ",")
    header = find_header(grid.head(source, separator, len(text), TITLE_LINES))
    if (
        header
        and len(header.line.cells) > 1
        and (header.line.number == 1 or len(header.columns) > 1)
    ):
        lines = list(grid.split(source, separator))
        padded = [[*line.cells, *[""] * (line.width - len(line.cells))] for line in lines]
        return _read(padded, [line.number for line in lines], (), (), as_teams)
    in_columns = _is_in_columns(rows, separator)
    lines = list(grid.split(source, separator) if in_columns else _free_lines(text))
    width = min(max((len(line.cells) for line in lines), default=0), _MOST_COLUMNS)
    columns = [cells for at in range(width) if any(cells := [line.cell(at) for line in lines])]
    if len(roles) != len(columns) or not ROLES.keys() >= set(roles):
        roles = _inferred_roles(columns)
    headings = [role for role in ROLES if role == "name" or (role and role in roles)]
    joint = ", " if in_columns and separator == "," else " "
    body = [
        [
            joint.join(cell for cell, its in zip(row, roles, strict=True) if cell and its == role)
            for role in headings
        ]
        for row in zip(*columns, strict=True)
    ]
    samples = [next(filter(None, cells)) for cells in columns]
    return _read([headings, *body], [0, *(line.number for line in lines)], roles, samples, as_teams)


def _is_in_columns(rows: Sequence[str], separator: str) -> bool:
    if separator == ",":  # one comma is more often within a name
        return len(rows) > 1 and all(row.count(",") > 1 for row in rows)
    return not any(_RATED.fullmatch(row) for row in rows if separator not in row)


def _free_lines(text: str) -> Iterator[grid.Line]:
    """Lines such as "3. Lee, Ann (1850)", as a number, a name and a rating."""
    lines = re.split(r"\r\n?|\n", text) if len(text.strip().splitlines()) > 1 else text.split(",")
    rows = {n: " ".join(row.split()) for n, row in enumerate(lines, 1) if row.strip()}
    if rows and _is_heading(rows[min(rows)]):
        del rows[min(rows)]
    numbers = [found and int(found[1]) for found in map(_NUMBERED.fullmatch, rows.values())]
    is_numbered = numbers == list(range(1, len(rows) + 1))
    rating_is_first = not is_numbered and all(map(_RATING_FIRST.fullmatch, rows.values()))
    for line, row in rows.items():
        number, _, rest = row.partition(" ") if is_numbered else ("", "", _BULLET.sub("", row))
        if rating_is_first:
            rating, _, name = rest.partition(" ")
        else:
            rated = None if is_section(rest) else _RATED.fullmatch(rest)
            name, rating = filter(None, rated.groups()) if rated else (rest, "")
        yield grid.Line(line, [number.rstrip(".):"), name.rstrip(", "), rating])


def _is_heading(row: str) -> bool:
    """Whether it is a line such as "Players:" or "Name Rating", and not "Team Rocket"."""
    words = row.split()
    header = find_header([grid.Line(1, words)])
    return bool(header and len(header.columns) == len(words))


def _inferred_roles(columns: Sequence[Sequence[str]]) -> list[str]:
    roles: list[str] = []
    for cells in columns:
        given = [cell for cell in cells if cell.casefold() not in NO_VALUE]
        numbers = [number for number in map(parse_elo, given) if number is not None]
        if list(map(parse_whole, cells)) == list(range(1, len(cells) + 1)):
            role = "id"
        elif 2 * len(numbers) > len(given):
            role = "rating" if max(numbers) < 4000 else ""
        elif all(cell.upper() in TITLES for cell in given):
            role = "title"
        elif "name" in roles and all(map(is_section, given)):
            role = "group" if all(map(is_group, given)) else "section"
        elif "name" not in roles or _are_halves_of_names(columns[len(roles) - 1], cells, roles):
            role = "name"
        else:
            role = "" if any("@" in cell for cell in cells) else "club"
        roles.append("" if role != "name" and role in roles else role)
    return roles


def _are_halves_of_names(first: Sequence[str], second: Sequence[str], roles: list[str]) -> bool:
    follows_name = roles[-1] == "name" and roles.count("name") == 1
    are_words = 2 * sum(" " in cell for cell in first) < len(first)
    return follows_name and are_words and 2 * len(set(second)) > len(second) and all(second)


def _as_squads(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The list with each club as a team, whose boards are in the order of its lines."""
    header, _ = table.locate(_as_file(rows)) or (None, "")
    squads, boards = [list(row) for row in rows], Counter[tuple[str, str]]()
    if not header or "club" not in header.columns:
        return squads
    at, top = header.columns["club"], header.line.number
    squads[top - 1][at : at + 1] = "team", "board"
    for row in (row for row in squads[top:] if any(row[at : at + 1])):
        section = grid.Line(0, row).cell(section_column(header))
        boards[team := (name_key(section), name_key(row[at]))] += 1
        row.insert(at + 1, str(boards[team]))
    return squads


def _as_file(rows: Sequence[Sequence[str]]) -> Source:
    return Source(
        _SOURCE, grid.join(([guard(cell) for cell in row] for row in rows), grid.Dialect())
    )


def _read(
    rows: Sequence[Sequence[str]],
    lines: list[int],
    roles: Sequence[str],
    samples: Sequence[str],
    as_teams: bool,
) -> Pasted:
    """Read the rows as the daemon will. `lines` has each row's line in the pasted text."""
    source = _as_file(_as_squads(rows) if as_teams else rows)
    data = source.data
    try:
        reading = FORMATS[table.FORMAT].read_provisionally(source)
        if reading.event.games:
            remedy = "Save them in a file, and add that."
            raise InputError("These are results, not a list of names.", remedy)
    except PairwatchError as problem:
        return Pasted(data, roles, samples, None, _on_lines(problem.notices, lines))
    return Pasted(data, roles, samples, reading, _on_lines(reading.notices, lines))


def _on_lines(notices: Sequence[Notice], lines: Sequence[int]) -> list[Notice]:
    """The notices, with the pasted text's line numbers in place of the saved list's."""
    pasted = dict(enumerate(lines, 1))

    def renumbered(message: str) -> str:
        return re.sub(r"(?<=on line )\d+(?=\.$)", lambda n: str(pasted.get(int(n[0]))), message)

    return [
        replace(notice, message=renumbered(notice.message), line=pasted.get(notice.line or 0))
        for notice in notices
    ]
