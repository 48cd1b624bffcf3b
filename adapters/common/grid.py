"""Delimited text as lines of cells, and back. Nothing here knows what the cells mean."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError

SEPARATORS = ",;\t|"
_TAIL = 4096  # characters
_END = "\ufdd0"  # a noncharacter: it ends up inside a cell only if a quotation is never closed


class Line(NamedTuple):
    number: int
    cells: Sequence[str]  # trimmed, and without the empty ones at the end
    width: int = 0  # with them

    def cell(self, at: int | None) -> str:
        """Empty where the line ends early, or the table has no such column."""
        return self.cells[at] if at is not None and 0 <= at < len(self.cells) else ""


class Dialect(NamedTuple):
    separator: str = ","
    encoding: str = "utf-8"
    newline: str = "\r\n"
    marked: bool = False  # starts with a byte-order mark


def dialect_of(source: Source, separator: str) -> Dialect:
    marks = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    newline = "\r\n" if "\r" in source.text else "\n"
    marked = source.data.startswith(marks) and source.encoding.startswith("utf")
    return Dialect(separator, source.encoding, newline, marked)


def split(source: Source, separator: str, length: int | None = None) -> Iterator[Line]:
    """Yield the lines that are not empty, from the first `length` characters or from all."""
    text = chain(io.StringIO(source.text[:length], newline=""), [_END])
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for record in reader:
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                break
            cells = [cell.strip() for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Line(number, cells, len(record))
            number = reader.line_num + 1
    except csv.Error:
        pass  # a cell past the csv module's size limit, which has the same cause
    raise source.error(
        "A cell starts here and does not end.",
        'Close or remove its quotation mark (").',
        number,
    )


def head(source: Source, separator: str, length: int, most: int) -> list[Line]:
    """The first lines, for finding a header. `length` may end inside a cell, which is no fault."""
    lines: list[Line] = []
    with suppress(InputError):
        lines.extend(islice(split(source, separator, length), most))
    return lines


def last_line(source: Source, separator: str) -> Line:
    """The last line's cells, which show quickly whether a table has too many rounds."""
    tail = source.text[-_TAIL:].replace("\r", "\n").rstrip(f"\n {separator}")
    _, whole, text = tail.rpartition("\n")
    cells = text.split(separator) if whole and '"' not in text else []
    return Line(0, [cell.strip() for cell in cells])


def join(rows: Iterable[Sequence[str]], dialect: Dialect) -> bytes:
    """Encode rows so that Excel shows accents: it needs a byte-order mark on Unicode."""
    out = io.StringIO()
    csv.writer(out, delimiter=dialect.separator, lineterminator=dialect.newline).writerows(rows)
    text = out.getvalue()
    if dialect.marked or (dialect.encoding.startswith("utf") and not text.isascii()):
        return ("\ufeff" + text).encode(dialect.encoding)
    try:
        return text.encode(dialect.encoding)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")
