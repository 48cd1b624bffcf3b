"""xlsx workbooks as lines of cells, and back. Nothing here knows what the cells mean."""

import io
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache, reduce
from typing import NamedTuple

from pairwatch.adapters.common.cells import format_number
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.source import Source
from pairwatch.core.errors import PairwatchError, TooLarge

MAX_CELLS = 5_000_000  # in the rectangles from A1 to each sheet's last cell
Cell = str | float
_FILLED = rb"""r(?<=\sr)\s*=\s*["'](?!%s["'])([A-Za-z]{0,9})(\d{1,15})["'][^<>]*+(?<!/)>"""
_DECLARED = rb"""dimension ref=["'][A-Z\d]+:([A-Z]{1,9})(\d{1,15})"""
_CREATED = datetime(2000, 1, 1)  # fixed, so that the same report gives the same bytes


class Sheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[Cell]]
    bold: Container[int] = (0,)  # indices of rows


@dataclass(frozen=True)
class Lines:
    """A sheet without its empty lines. Each is made on demand, so a reader can stop early."""

    rows: Sequence[Sequence[object]]
    first: int

    def __iter__(self) -> Iterator[Line]:
        lines = (_line(number, row) for number, row in enumerate(self.rows, self.first))
        return (line for line in lines if line.cells)


def is_workbook(source: Source) -> bool:
    """Whether the file is an xlsx workbook, even one that is cut short."""
    return source.data.startswith(b"PK\x03\x04") and b"xl/" in source.data


@lru_cache(maxsize=1)  # two formats look at each workbook before one reads it
def read_sheets(source: Source) -> dict[str, Lines]:
    """The visible sheets by name."""
    try:
        _check_size(source)
        return _load(source)
    except (PairwatchError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine is no Exception
        raise source.error(
            "The workbook is damaged, or is still being saved.", "Save or download it again."
        ) from None


def _check_size(source: Source) -> None:
    """Calamine reserves a sheet's whole rectangle, so that is measured beforehand."""
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(source.data)) as archive:
        source.check_limits(size=sum(part.file_size for part in archive.infolist()))
        parts = (archive.read(part) for part in archive.infolist())
        cells = sum(_area(xml) for xml in parts if b"sheetData" in xml)
    if cells > MAX_CELLS:
        raise TooLarge(
            f"The workbook's sheets span more than {MAX_CELLS:,} cells, which is the limit.",
            "Copy only the filled cells into a new workbook.",
            source.name,
        )


def _area(xml: bytes) -> int:
    corners = re.findall(_DECLARED, xml[:4096])[:1]
    corners += re.findall(_FILLED % (_references_near(*corners[0]) if corners else b""), xml)
    columns = {letters for letters, _ in corners}
    widths = (reduce(lambda n, letter: 26 * n + letter - 64, name.upper(), 0) for name in columns)
    return max([1, *widths]) * max(map(int, {digits for _, digits in corners}), default=0)


def _references_near(letters: bytes, digits: bytes) -> bytes:
    """A pattern for the cell references within about twice this corner's row and column."""
    last = letters if len(letters) == 1 else b"Z"
    return rb"[A-%s][0-%s]?\d{0,%d}" % (last, digits[:1], len(digits) - 1)


def _load(source: Source) -> dict[str, Lines]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
    sheets: dict[str, Lines] = {}
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            first = sheet.start[0] + 1 if sheet.start else 1
            sheets[about.name] = Lines(sheet.to_python(preserve_errors=True), first)
    return sheets


def _line(number: int, row: Sequence[object]) -> Line:
    cells = [cell.strip() if isinstance(cell, str) else _text(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return Line(number, cells, len(row))


def _text(cell: object) -> str:
    """A value as a CSV file would spell it, so that one set of readers serves both."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else format_number(cell)
    if isinstance(cell, timedelta):  # a score such as 25:23
        minutes = round(cell.total_seconds() / 60)
        return f"{minutes // 60}:{minutes % 60}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(getattr(cell, "value", cell))  # an error, such as #REF!, has a value


def write_sheets(sheets: Sequence[Sheet]) -> bytes:
    """Text is written as text and its cells formatted so, lest Excel take 1-0 for a date."""
    from xlsxwriter import Workbook

    out = io.BytesIO()
    book = Workbook(out, {"in_memory": True})
    book.set_properties({"created": _CREATED, "author": "pairwatch"})
    plain = book.add_format({"num_format": "@"})
    bold = book.add_format({"num_format": "@", "bold": True})
    for sheet in sheets:
        page = book.add_worksheet(sheet.name)
        widths: dict[int, int] = {}
        for down, row in enumerate(sheet.rows):
            style = bold if down in sheet.bold else plain
            for across, cell in enumerate(row):
                if not isinstance(cell, str):
                    page.write_number(down, across, cell)
                elif cell:
                    # XlsxWriter takes text between <r> and </r> for its own markup.
                    page.write_string(down, across, cell + " " * cell.endswith("</r>"), style)
                else:
                    page.write_blank(down, across, None, style)
                if len(row) > 1:
                    widths[across] = max(widths.get(across, 4), len(str(cell)))
        for across, width in widths.items():
            page.set_column(across, across, min(width, 50) + 2)
    book.close()
    return out.getvalue()
