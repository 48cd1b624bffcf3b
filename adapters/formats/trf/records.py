"""A TRF as numbered lines, grouped by the record type in their first three columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable
from copy import copy
from typing import NamedTuple

from pairwatch.adapters.common.fixed_width import split_lines
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import MAX_ROUNDS

EXPORT_AGAIN = "Export the file again, or correct that line."
_NUMBER = re.compile(r"[+-]?(\d{1,6}([.,]\d{0,6})?|[.,]\d{1,6})")


class Line(NamedTuple):
    number: int
    text: str  # from the record type on, without trailing blanks

    @property
    def code(self) -> str:
        return self.text[:3].upper()

    @property
    def value(self) -> str:
        return self.text[4:].strip()


def name_shifts(text: str, start: int, width: int) -> tuple[int, int, int]:
    """How far a name field moves the later columns: counted in characters, bytes or letters."""
    name = text[start : start + width]
    in_bytes = name.encode(errors="replace")[:width].decode(errors="ignore")
    accents = sum(unicodedata.combining(letter) > 0 for letter in name)
    return 0, len(in_bytes) - len(in_bytes.encode()), accents


class Records:
    """The lines of one file, with what was assumed while reading them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.notices: list[Notice] = []
        self._by_code: dict[str, list[Line]] = defaultdict(list)
        texts, _ = split_lines(source.text.replace("\xa0", " "))
        self.unended_line = len(texts)
        for number, raw in enumerate(texts, 1):
            text = raw.rstrip("\x1a").strip()
            if text and not text[3:4].strip():  # rulers and titles have no gap in column 4
                self._by_code[text[:3].upper()].append(Line(number, text))

    def all(self, *codes: str) -> list[Line]:
        return sorted(line for code in codes for line in self._by_code.get(code, ()))

    def only(self, line: Line) -> "Records":
        """The file as if it had no other line."""
        alone = copy(self)
        alone.notices, alone._by_code = [], {line.code: [line]}
        return alone

    def has(self, *codes: str) -> bool:
        return any(code in self._by_code for code in codes)

    def last(self, *codes: str) -> Line | None:
        """The last of these records that has a value."""
        return next((line for line in reversed(self.all(*codes)) if line.value), None)

    def value(self, *codes: str) -> str:
        line = self.last(*codes)
        return line.value if line else ""

    def error(self, line: Line, message: str, remedy: str = EXPORT_AGAIN) -> InputError:
        return self.source.error(message, remedy, line.number)

    def note(self, message: str, remedy: str = "", line: Line | None = None) -> None:
        self.notices.append(Notice(message, remedy, self.source.name, line and line.number))

    def misplaced(self, line: Line, text: str, what: str) -> InputError:
        message = f"Record {line.code} has {text.strip()[:20]!r} where {what} belongs."
        return self.error(line, message)

    def whole(self, line: Line, text: str, what: str) -> int:
        """A whole number, with 0 for a blank field."""
        digits = text.strip() or "0"
        if not (digits.isdecimal() and len(digits) < 10):
            raise self.misplaced(line, text, what)
        return int(digits)

    def points(self, line: Line, text: str) -> float | None:
        value = text.strip().replace("½", ".5")
        if value and not _NUMBER.fullmatch(value):
            raise self.misplaced(line, text, "a number of points")
        return float(value.replace(",", ".")) if value else None

    def round(self, line: Line, text: str, required: bool = False) -> int:
        number = self.whole(line, text, "a round number")
        if required and not number:
            raise self.misplaced(line, text, "a round number")
        self.source.check_limits(rounds=number)
        return number

    def rounds(self, line: Line, first: str, last: str) -> range:
        """A span of rounds. One round alone means that round, and none means all."""
        start = self.round(line, first)
        stop = self.whole(line, last, "a round number") or start or MAX_ROUNDS
        return range(start or 1, min(stop, MAX_ROUNDS) + 1)

    def ids(self, line: Line, text: str, known: Container[int]) -> list[int]:
        """The start numbers in a list, without the zeros that fill empty places."""
        words = text.replace(",", " ").split()
        numbers = [self.whole(line, word, "a start number") for word in words]
        for number in numbers:
            if number and number not in known:
                message = f"Record {line.code} names number {number}, who is not in the file."
                raise self.error(line, message)
        return [number for number in numbers if number]

    def check_count(self, code: str, found: int, what: str) -> None:
        """Refuse a file that holds fewer players or teams than its header announces."""
        line = self.last(code)
        announced = re.match(r"\d{1,9}", line.value) if line else None
        if line and announced and int(announced[0]) > found:
            raise self.error(
                line,
                f"Record {code} announces {int(announced[0])} {what} but the file has {found}, "
                "so it seems to be cut short.",
                f"Export the file again, or correct record {code} if nobody is missing.",
            )

    def check_unique(self, numbered: Iterable[tuple[int, Line]]) -> None:
        seen: dict[int, Line] = {}
        with collecting() as mistakes:
            for number, line in numbered:
                with mistakes:
                    if not number:
                        raise self.error(line, f"Record {line.code} has no start number.")
                    if seen.setdefault(number, line) is not line:
                        message = (
                            f"Start number {number} is also used on line {seen[number].number}."
                        )
                        raise self.error(line, message)
