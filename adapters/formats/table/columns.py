"""Find the header row of a grid, below any title."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.table import name_cells
from pairwatch.adapters.formats.table.chart.columns import with_opponents_numbered, with_second_line
from pairwatch.adapters.formats.table.entry_columns import as_chart, as_entries, with_surroundings
from pairwatch.adapters.formats.table.header import Header, keys_of
from pairwatch.adapters.formats.table.labels import (
    CLUB_LABELS,
    LIST_TITLE,
    LIST_TITLES,
    LOOSE_LABELS,
    NAME_LABELS,
    SIDES,
    SUBHEADING,
)
from pairwatch.adapters.formats.table.results.columns import (
    as_results,
    with_names_beside_numbers,
    with_score_columns,
)

TITLE_LINES = 30
_TITLE_LINES_OF_BARE_LIST = 4
_MARKUP = re.compile(r"[:=<{\[]")  # a key of JSON, YAML or XML is not a heading
_FIRST_LINES = re.compile(rf"(?:\W*+\w[^\r\n]*+){{0,{TITLE_LINES + 10}}}")
_NOT_IN_A_LABEL = re.compile(r"(?<=.)\(\w{3,}\)|[^\w,;\t|\r\n]|_")
_NAME_ABOVE_AND_BESIDE = re.compile(
    r"(?:^|[\r\n])\w*+[,;\t](\w)\w*+[,;\t][^\r\n]*+[\r\n]++\1\w*+[,;\t]x*[,;\t]"
)
_CELL_ENDS = str.maketrans(dict.fromkeys(",;\t|\r", "\n"))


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
    if header is None:
        return None
    rows = [*filter(header.is_row, head)]
    if header.sides:
        header = with_score_columns(with_names_beside_numbers(header, rows), rows)
    else:
        header = with_surroundings(header, head)
    return with_name_cells(header, rows)


def with_name_cells(header: Header, rows: Sequence[Line]) -> Header:
    """Add what the first rows have beside the names, in the same cells."""
    columns = header.columns
    if len(header.line.cells) == 1 and columns.keys() == {"name"}:
        found = name_cells.in_list([", ".join(row.cells) for row in rows])
        line = header.line._replace(width=1) if found else header.line
        return replace(header, line=line, beside_names=found)
    places = [columns[role] for role in ("name", *SIDES) if role in columns]
    cells = [row.cell(at) for row in rows for at in places]
    rated = bool(columns.keys() & {"rating", "mu", "home_rating"}) or "rating" in header.keys
    return replace(header, beside_names=name_cells.in_columns(cells, rated, bool(header.rounds)))


def _with_subheadings(line: Line, under: Line | None) -> Line:
    """One header of two lines, as "White" merged above "Name" and "Rating"."""
    if under is None or under.number != line.number + 1:
        return line
    keys = [key for key in keys_of(under) if key]
    merged = any(low and not line.cell(at) for at, low in enumerate(under.cells))
    if not (merged and keys[1:] and all(map(SUBHEADING.fullmatch, keys)) and any(line.cells[:-1])):
        return line
    cells, above = [], ""
    for top, low in zip_longest(line.cells, under.cells, fillvalue=""):
        above = top or (above if low else "")
        cells.append(f"{above} {low}".strip())
    return Line(under.number, cells, max(line.width, under.width))


def _likeliest_header(head: Sequence[Line]) -> Header | None:
    doubtful: list[Header] = []
    for place, (written, under) in enumerate(zip_longest(head, head[1:])):
        line = with_opponents_numbered(written, head[place + 1 :])
        both = with_second_line(line, under)
        if both and (header := as_chart(both, keys_of(both))):
            return header
        if not _has_names(keys_of(line)):
            continue
        keys = keys_of(line := _with_subheadings(line, under))
        header = as_results(line, keys) or as_chart(line, keys) or as_entries(line, keys)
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
    """A sort key for possible headers. Several columns beat one, and "Name" beats a title."""
    title = header.keys <= set(LIST_TITLES.split())
    clubs = label_key(header.line.cell(header.columns.get("name"))) in CLUB_LABELS
    return not clubs, len(header.line.cells) > 1 and header.of_entrants, not title
