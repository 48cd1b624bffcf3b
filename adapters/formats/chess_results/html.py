"""A page saved from the browser."""

import re
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, cast

from pairwatch.adapters.common.cells import format_number, tidy
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.workbook import Cell
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.formats.chess_results import labels
from pairwatch.adapters.formats.chess_results.page import MOST_LINES, Page, Place
from pairwatch.adapters.source import Source

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

FORMAT = "chess-results-html"
_SIGN = re.compile(r"""class=["']?CRs1\b|Chess-Results\.com is a|Chess-Tournament-Results""", re.I)
_TABLE = re.compile(r"""<table[^<>]*class=["']?CRs1\b""", re.I)
_START_NUMBER = re.compile(r"[?&]snr=(\d{1,6})")
_MOST_COLUMNS = 300
_STYLE = (
    "body{font:11pt sans-serif}table{border-collapse:collapse}"
    "td,th{padding:2px 8px;text-align:left}.CRg1b{background:#ccd}.CRg1{background:#eee}"
)


def recognises(source: Source) -> bool:
    """Whether this is the site's page, even after a byte-order mark or an HTTP header."""
    start = source.data[:256].translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()
    return start.startswith((b"<", b"HTTP/")) and bool(_SIGN.search(source.text))


def page_of(source: Source) -> Page:
    from lxml import etree

    _check_whole(source)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    root = etree.fromstring(source.text[source.text.find("<") :].encode(errors="replace"), parser)
    walk = _Walk()
    if root is not None:
        walk.read(root)
    return Page(
        source, FORMAT, walk.lines, walk.title, walk.offers_more, walk.numbers, walk.has_white
    )


def _check_whole(source: Source) -> None:
    """A browser forgives a page that stops in the middle of its table, but rows are lost."""
    table = _TABLE.search(source.text)
    rest = source.text[table.start() :].lower() if table else ""
    if rest.count("<table") > rest.count("</table"):
        message = "The page stops in the middle of its table."
        raise source.error(message, "Let it load fully, and save it again.")
    if rest.count("<tr") - rest.count("<table") >= MOST_LINES:  # a cell may hold a table's row
        source.check_limits(entrants=MOST_LINES)
    source.check_round_numbers(r">(\d{3})\. ?Rd<")


def read(source: Source) -> Reading:
    from pairwatch.adapters.formats.chess_results.reader import read_page

    return read_page(page_of(source))


def _text(element: "Element") -> str:
    return tidy("".join(map(str, element.itertext())) if len(element) else element.text or "")


class _Walk:
    """Headings, paragraphs and table rows in the order in which they stand."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.title, self.offers_more = "", False
        self.numbers: dict[Place, int] = {}
        self.has_white: dict[Place, bool] = {}

    def read(self, root: "Element") -> None:
        for line_break in root.iter("br"):
            line_break.tail = f" {line_break.tail or ''}"
        for element in _blocks(root):
            # Lines must be told apart even in a page saved without line ends.
            after = self.lines[-1].number if self.lines else 0
            number = max(after + 1, cast(int | None, element.sourceline) or 0)
            cells = self._cells(element, number) if element.tag == "tr" else [_text(element)]
            if element.tag == "h2" and not self.title and not labels.CAPTION.match(cells[0]):
                self.title = cells[0]
            width = len(cells)
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                self.lines.append(Line(number, cells, width))
        links = (link.get("href", "") for link in root.iter("a"))
        self.offers_more = any("zeilen=99999" in to and "prt=" not in to for to in links)

    def _cells(self, row: "Element", number: int) -> list[str]:
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            for inner in cell.iter("a", "div") if len(cell) else ():
                if link := _START_NUMBER.search(inner.get("href", "")):
                    self.numbers[number, len(cells)] = int(link[1])
                if (mark := inner.get("class", "")) in ("FarbewT", "FarbesT"):
                    self.has_white[number, len(cells)] = mark == "FarbewT"
            cells.append(_text(cell))
            if (span := cell.get("colspan", "")[:3]).isdecimal() and len(cells) < _MOST_COLUMNS:
                cells += [""] * (int(span) - 1)
        return cells


def _blocks(root: "Element") -> Iterator["Element"]:
    """A row of results is taken whole. Any other row that holds a table only lays out the page."""
    waiting = [(root, False)]
    while waiting:
        element, in_results = waiting.pop()
        if (element.tag == "tr" and in_results) or (
            element.tag in ("h2", "h3", "p", "tr") and element.find(".//table") is None
        ):
            yield element
        else:
            if element.tag == "table":
                in_results = "crs1" in element.get("class", "").casefold().split()
            waiting += ((child, in_results) for child in reversed(element))


def write(report: Report) -> Written:
    from pairwatch.adapters.formats.chess_results.layout import lay_out

    document = lay_out(report)
    banner, name, *details = (escape(text) for text in document.above)
    rows = [_row(document.header, "th", "CRg1b")]
    rows += (_row(row, "td", f"CRg{2 - at % 2}") for at, row in enumerate(document.rows))
    lines = [
        f'<!DOCTYPE html>\n<html lang="{document.language}">\n<head><meta charset="utf-8">',
        f"<title>{name}</title><style>{_STYLE}</style></head>\n<body>",
        f"<p>{banner}</p>\n<h2>{name}</h2>",
        *(f"<p>{text}</p>" for text in details),
        '<table class="CRs1">',
        *rows,
        "</table>",
        *(f"<p>{escape(text)}</p>" for text in document.below),
        "</body>\n</html>\n",
    ]
    return Written("\n".join(lines).encode(), document.losses)


def _row(cells: list[Cell], tag: str, style: str) -> str:
    texts = (escape(cell) if isinstance(cell, str) else format_number(cell, ",") for cell in cells)
    return f'<tr class="{style}">{"".join(f"<{tag}>{text}</{tag}>" for text in texts)}</tr>'
