"""What people type beside a name in its cell: a start number, a rating or the points so far."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pairwatch.adapters.common.cells import parse_number, parse_whole
from pairwatch.adapters.common.results import bye_kind

_BULLET = re.compile(r"^[-*•–]\s+")
_NUMBER = re.compile(r"(\d{1,4})(?:[.):]\s*|[,;]?\s+|[,;])(?=[^\W\d])")
_RATING = r"(?P<rating>\d{3,4}(?:\.0|P\d\d?|/\d\d?|\*)?|0|(?i:unr(?:ated|\.)?))"
_POINTS = r"(?P<points>\d\d?(?:[.,][05]|½)?|½)"
_RATED = re.compile(rf" ?[(\[]{_RATING}(?:,? {_POINTS})?[)\]]$")  # "(1850)", "(1850 2.5)"
_LOOSELY_RATED = re.compile(rf"(?: ?[-–:,;] ?| )\(?{_RATING}\)?$")
_SCORED = re.compile(rf" ?[(\[]{_POINTS}[)\]]$")
_COUNTED = re.compile(r"^(?P<number>\d{1,4})[.)] ?(?=[^\W\d])")  # "4. Ode"
_PAIRING_NUMBER = re.compile(r" \((?P<number>\d{1,3})\)$")  # "Ode (4)", in a chart sorted by place
_LONGEST = 200
_YEARS = range(2000, 2031)


class NameCells(NamedTuple):
    """What most of a table's cells of names have beside the name."""

    bulleted: bool = False
    numbered: bool = False
    ending: re.Pattern[str] | None = None

    @property
    def has_ratings(self) -> bool:
        return self.ending in (_RATED, _LOOSELY_RATED)

    def split(self, cell: str) -> tuple[str, str, str]:
        """A cell's number, name and rating."""
        number = rating = ""
        cell = _BULLET.sub("", cell) if self.bulleted else cell
        if self.numbered and (found := _NUMBER.match(cell)):
            number, cell = found[1], cell[found.end() :]
        if self.ending and (found := self.ending.search(cell, 1, _LONGEST)):
            rating, cell = found.groupdict().get("rating", ""), cell[: found.start()]
        return number, cell.rstrip(",; "), rating


def in_list(cells: Sequence[str]) -> NameCells | None:
    """A list has no other column, so it may be numbered, and a rating needs no brackets."""
    numbers = [found[1] for cell in cells if (found := _NUMBER.match(cell))]
    # Each has a number of their own, unlike "1. FC Köln" and "1. FC Union".
    counted = "1" in numbers and 2 * len(set(numbers)) > max(len(numbers), 2)
    bulleted = 2 * sum(map(bool, map(_BULLET.match, cells))) > len(cells)
    start = NameCells(bulleted, counted and 2 * len(numbers) > len(cells))
    names = [start.split(cell)[1] for cell in cells]
    rated = _are_ratings(_endings(_LOOSELY_RATED, names))
    layout = start._replace(ending=_LOOSELY_RATED if rated else None)
    return layout if any(layout) else None


def in_columns(cells: Sequence[str], has_rating_column: bool, chart: bool) -> NameCells | None:
    names = [cell for cell in dict.fromkeys(cells) if cell and not bye_kind(cell)]
    layout = NameCells(numbered=_are_own_numbers(_COUNTED, names))
    scores = [parse_number(found["points"]) or 0 for found in _endings(_SCORED, names)]
    # No seed is 0 or has a half, and nor has the number of a team such as "Rooks (2)".
    if 2 * len(scores) > len(names) and any(score == 0 or score % 1 for score in scores):
        return layout._replace(ending=_SCORED)
    if not has_rating_column and _are_ratings(_endings(_RATED, names)):
        return layout._replace(ending=_RATED)
    if chart and _are_own_numbers(_PAIRING_NUMBER, names):
        return layout._replace(ending=_PAIRING_NUMBER)
    return layout if layout.numbered else None


def _are_own_numbers(mark: re.Pattern[str], names: Sequence[str]) -> bool:
    """Whether numbers and names go one to one, unlike "1. FC Köln" or "Rooks (2)" in a league."""
    marked = {
        (found["number"], mark.sub("", name).split(" (")[0])
        for name in names
        if (found := mark.search(name))
    }
    distinct = all(len({*part}) == len(marked) for part in zip(*marked, strict=True))
    return (
        distinct and len(marked) > 1 and 2 * sum(map(bool, map(mark.search, names))) >= len(names)
    )


def _endings(ending: re.Pattern[str], names: Sequence[str]) -> list[re.Match[str]]:
    """The names' endings, unless only the odd name has one, like "TSV 1860"."""
    found = [own for name in names if (own := ending.search(name, 1, _LONGEST))]
    return found if 3 * len(found) >= len(names) else []


def _are_ratings(endings: Sequence[re.Match[str]]) -> bool:
    """Not if the names need them, like "Team 1204", or if all could be children's birth years."""
    names = {found.string[: found.start()] for found in endings}
    years = all(parse_whole(found["rating"]) in _YEARS for found in endings)
    return len(names) > 1 and 3 * len(names) > len(endings) and not years
