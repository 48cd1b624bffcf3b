"""An export saved as CSV, or a page copied from the browser and pasted into a text file."""

import re

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import format_number, guard, unguard
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.formats.chess_results.header import TITLE_LINES, find_header, is_view
from pairwatch.adapters.formats.chess_results.page import Page, within_limits
from pairwatch.adapters.source import Source

FORMAT = "chess-results-csv"
_HEAD = 16_384  # characters in which the header is looked for
# Every header starts with the rank, the start number or the board.
_SIGN = re.compile(
    r"chess-results|\b1\. ?rd"
    r"|(?:^|\r)\W{0,20}(?:rk|rank|rg|rang|n[oºr]|sn[or]|b[or]|m|tab|ном|ст|место)\b",
    re.I | re.M,
)


def recognises(source: Source) -> bool:
    return not source.data.startswith(b"PK\x03\x04") and _separator(source) is not None


def _separator(source: Source) -> str | None:
    if not _SIGN.search(source.text, 0, _HEAD):
        return None
    fitting = {}
    for separator in grid.SEPARATORS:
        lines = grid.head(source, separator, _HEAD, TITLE_LINES)
        if is_view(lines):
            fitting[separator] = find_header(lines) is not None
    return max(fitting, key=lambda separator: fitting[separator], default=None)


def page_of(source: Source) -> Page:
    lines = within_limits(source, grid.split(source, _separator(source) or ","))
    if "'" in source.text:
        lines = [line._replace(cells=[unguard(text) for text in line.cells]) for line in lines]
    return Page(source, FORMAT, lines)


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.chess_results.reader import read_page

    return read_page(page_of(source))


def write(report: Report) -> Written:
    """In the separator and encoding of the arbiter's own file, if there is one."""
    from pairwatch.adapters.formats.chess_results.layout import lay_out

    dialect = grid.Dialect()
    for reading in report.readings:
        if reading.format == FORMAT:
            dialect = grid.dialect_of(reading.source, _separator(reading.source) or ",")
    document, mark = lay_out(report), "," if dialect.separator == ";" else "."
    rows = (
        [guard(cell) if isinstance(cell, str) else format_number(cell, mark) for cell in line]
        for line in document.lines
    )
    return Written(grid.join(rows, dialect), document.losses)
