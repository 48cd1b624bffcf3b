"""A list of names without a heading. Any text may look like one, so the arbiter must mean it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import PureWindowsPath

from pairwatch.adapters.common.cells import tidy
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.table.columns import TITLE_LINES, find_header, with_name_cells
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.source import Source

_FILE_NAME = re.compile(
    r"(?:players|entries|entrants|participants|(?:entry|player)[ _-]?list)(?: \([\w ]+\))?", re.I
)
_TITLE = re.compile(r"\b(?:tournament|championships?|congress|list|entries|open|cup)\b|:$", re.I)
_EVENT = re.compile(r"\b(?:chess|club|league|swiss|rapid|blitz)\b", re.I)
_OCCASION = re.compile(
    rf"{_EVENT.pattern}|\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|spring|summer|autumn|winter"
    r"|christmas|easter|night|juniors?|school|class|year|ladder|knockout|memorial|trophy"
    r"|festival|players)\b|turnier|tournoi|torneo",
    re.I,
)
_YEAR = re.compile(r"\b20[23]\d\b")
_LONGEST = 80
_NAME = re.compile(r"(?=.*[^\W\d_])\w[^\s:=<>{}@;|]*(?: [^\s:=<>{}@;|]+){0,5}:?")
_GAME = re.compile(r" (?:[-–—]|vs?\.?) |\d ?[-–] ?\d|½|\w \w+, \w+ \w+$|, \d")


def is_meant(source: Source) -> bool:
    return source.by_name or bool(_FILE_NAME.fullmatch(PureWindowsPath(source.name).stem))


def bare_header(lines: Iterable[Line], text: str = "") -> Header | None:
    """A header for lines that each hold one name. `text` shows where a comma is part of one."""
    head = list(islice(lines, TITLE_LINES))
    titled = _is_title(*head[:3]) if head[2:] else False
    if titled is None:
        return None
    header = Header(Line(head[0].number if titled else 0, ["name"], 1), {"name": 0})
    rows = [*filter(header.is_row, head)]
    header = with_name_cells(header, rows)
    for row in rows:
        name = header.by_role(row._replace(cells=[", ".join(row.cells)])).get("name", "")
        one_cell = name.count(",") < 2 and (name in text or any(name in cell for cell in row.cells))
        one_cell = one_cell and "   " not in name
        name = tidy(name[:_LONGEST])
        if not (one_cell and len(name) < _LONGEST and _NAME.fullmatch(name)) or _GAME.search(name):
            return None
    return replace(header, is_bare=True) if len(rows) > 1 else None


def may_have_title(header: Header, lines: Sequence[Line]) -> bool:
    """Whether the first line reads like a title and unlike the others. It may still be a team."""
    if not header.is_bare or header.line.number or lines[0].cells[1:]:
        return False
    first, *others = (" ".join(line.cells) for line in lines[:TITLE_LINES])
    rated = header.beside_names and header.beside_names.has_ratings
    return any(
        sign.search(first) and 3 * sum(map(bool, map(sign.search, others))) <= len(others)
        for sign in ([_OCCASION] if rated else [_OCCASION, _YEAR])
    )


def _is_title(first: Line, second: Line, third: Line) -> bool | None:
    """None where the first line may as well be an entrant, or heads further columns."""
    words = first.cell(0).split()
    if (header := find_header([Line(1, words)])) and len(header.columns) > 1:  # lined up by spaces
        plain = header.columns.keys() <= {"id", "name", "rating"}
        return True if plain and len(header.columns) == len(words) else None
    numbers = [re.sub(r"\D.*", "", line.cell(0)) for line in (first, second, third)]
    if numbers[1:] == ["1", "2"] or _TITLE.search(first.cell(0)):
        return True
    apart = second.number > first.number + 1 and third.number == second.number + 1
    if not apart or first.cells[1:] or numbers[0] == "1":
        return False
    return True if _EVENT.search(first.cell(0)) else None
