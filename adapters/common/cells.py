"""Numbers and text as spreadsheets hold them."""

import re
from decimal import Decimal
from functools import lru_cache

_DECIMAL = re.compile(r"[+-]?(?:\d{1,15}(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,2})?", re.I | re.A)
_HALF = re.compile(r"(?:(\d{1,6}) ?)?½|(?:(\d{1,6}) )?1[/⁄]2", re.A)
_THOUSANDS = re.compile(r"([1-9]\d?)([.,'’\s])(\d{3}(?:(?!\2)[.,]\d+)?)")
_NUMERALS = str.maketrans(",−．０１２３４５６７８９", ".-.0123456789")
_FORMULA = re.compile(r"'*[=+\-@]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufdd0\ufeff]")


class BadCell(Exception):
    """Why a cell cannot be read. The reader that catches it knows the file and the line."""

    def __init__(self, message: str, remedy: str) -> None:
        super().__init__(message, remedy)
        self.message, self.remedy = message, remedy


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    text = tidy(text)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def parse_number(text: str) -> float | None:
    """Read a finite number with a decimal point, a decimal comma or ½. None if it is not one."""
    plain = text.translate(_NUMERALS)
    if _DECIMAL.fullmatch(plain):
        return float(plain)
    if half := _HALF.fullmatch(text):
        return int(half[1] or half[2] or 0) + 0.5
    return None


def parse_whole(text: str) -> int | None:
    """Read a whole number, also as "3." or "3.0". None if it is not one."""
    number = parse_number(text)
    return int(number) if number is not None and number.is_integer() else None


def parse_elo(text: str) -> float | None:
    """Read a number on the Elo scale, where 2.450 can only mean 2450."""
    grouped = _THOUSANDS.fullmatch(text)
    return parse_number(grouped[1] + grouped[3] if grouped else text)


def format_number(number: float | None, decimal_mark: str = ".") -> str:
    """The shortest digits that read back as the same number, without an exponent."""
    if number is None:
        return ""
    return _without_exponent(repr(float(number))).replace(".", decimal_mark)


@lru_cache(maxsize=1024)  # a table has the same few scores thousands of times
def _without_exponent(digits: str) -> str:
    return format(Decimal(digits), "f").removesuffix(".0")


def tidy(text: str) -> str:
    """Drop control characters and reduce all spacing to single spaces."""
    return " ".join((text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    text = tidy(text)
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
