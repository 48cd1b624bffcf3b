"""Parsers for single settings. Each takes text and raises `ValueError` with what it wanted."""

import codecs
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date
from math import inf
from typing import TypeVar

from pairwatch.adapters.common.dates import possible_dates
from pairwatch.adapters.registry import writer
from pairwatch.core.errors import InputError, did_you_mean

T = TypeVar("T")

_YES = {"true", "yes", "on", "y", "1"}
_NO = {"false", "no", "off", "n", "0"}
_HALF = re.compile(r"½|\b1/2$")


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        for choice in choices:
            if choice.casefold() == text.casefold():
                return choice
        raise ValueError(f"Choose from {', '.join(choices)}. {did_you_mean(text, choices)}".strip())

    return parse


def number(least: float = -inf, most: float = inf) -> Callable[[str], float]:
    def parse(text: str) -> float:
        wanted = ValueError(f"Give a number from {least:.10g} to {most:.10g}.")
        try:
            value = float(_HALF.sub(".5", text).replace(",", "."))
        except ValueError:
            raise wanted from None
        if not least <= value <= most:
            raise wanted
        return value

    return parse


def whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = text.removesuffix(".0")
        if not digits.isdecimal() or len(digits) > 20 or not least <= int(digits) <= most:
            raise ValueError(f"Give a whole number from {least} to {most}.")
        return int(digits)

    return parse


def series(parse: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    """Parse several values, parted by semicolons if there are any and else by commas."""

    def parse_all(text: str) -> tuple[T, ...]:
        parts = (part.strip() for part in text.split(";" if ";" in text else ","))
        return tuple(parse(part) for part in parts if part)

    return parse_all


def tiebreaks(text: str) -> tuple[str, ...]:
    """Spaces alone part codes, as in "BH/C1 BH SB", but not a name such as "direct encounter"."""
    by_spaces = re.fullmatch(r"(?:[A-Za-z][A-Za-z2]{0,4}(?:[-/:][^\s,;]+)?(?:\s+|$))+", text)
    return tuple(text.upper().split()) if by_spaces else series(str.upper)(text)


def acceleration(text: str) -> str:
    return "none" if text.casefold() in _NO else one_of(("baku", "none"))(text)


def file_names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split("; ") if name.strip())


def scoring(text: str) -> tuple[float, ...]:
    with suppress(ValueError):
        parts = re.sub(r"\s*[-–:;]\s*|,?\s+|(?<!\b1)/|/(?!2\b)", ";", text)
        win, draw, loss = series(number(0, 1000))(parts)
        if win > draw >= loss:
            return win, draw, loss
    raise ValueError('Give the points for a win, a draw and a loss, as in "3-1-0".')


def switch(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise ValueError('Write "yes" or "no".')
    return text.casefold() in _YES


def written_format(text: str) -> str:
    try:
        return writer(text).name
    except InputError as unknown:
        raise ValueError(unknown.notice.remedy) from None


def encoding(text: str) -> str:
    try:
        b"a".decode(text, "ignore")
    except (LookupError, ValueError):
        raise ValueError("Name an encoding such as windows-1250 or windows-1251.") from None
    return codecs.lookup(text).name


def parsed(
    parse: Callable[[str], T], key: str, text: str, file: str = "", line: int | None = None
) -> T:
    try:
        return parse(text)
    except ValueError as wanted:
        raise InputError(f'"{text}" is not a value for {key}.', str(wanted), file, line) from None


def day(text: str) -> date:
    dates = possible_dates(text)
    if len(dates) != 1:
        raise ValueError("Write the year first, as in 2027-03-04.")
    return dates[0]
