"""Dates as tournament programs spell them."""

import re
from contextlib import suppress
from datetime import date

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def possible_dates(text: str) -> list[date]:
    """Every date that the text can mean, the likeliest first: the day before the month."""
    dates = []
    for year, month, day in _orders(text):
        with suppress(ValueError):
            dates.append(date(year + 2000 if year < 100 else year, month, day))
    return list(dict.fromkeys(dates))


def birth_parts(text: str) -> tuple[int, int, int]:
    """A date of birth's year, month and day, with 0 for each part that is not known."""
    if partial := re.fullmatch(r"(\d{4})(?:\D?(\d\d)\D?00)?", text):
        return int(partial[1]), int(partial[2] or 0), 0
    if partial := re.fullmatch(r"00\D(\d\d)\D(\d{4})", text):
        return int(partial[2]), int(partial[1]), 0
    dates = possible_dates(text) if re.search(r"\d{4}", text) else []
    return (dates[0].year, dates[0].month, dates[0].day) if dates else (0, 0, 0)


def _orders(text: str) -> list[tuple[int, int, int]]:
    if packed := re.fullmatch(r"\s*(\d{4})(\d\d)(\d\d)\s*", text):
        return [(int(packed[1]), int(packed[2]), int(packed[3]))]
    parts = re.findall(r"\d{1,4}", text)
    numbers = [int(part) for part in parts]
    words = [word[:3] for word in re.findall(r"[a-z]+", text.lower())]
    month = next((MONTHS.index(word) + 1 for word in words if word in MONTHS), 0)
    if month and len(numbers) >= 2:
        day, year = numbers[1::-1] if len(parts[0]) == 4 else numbers[:2]
        return [(year, month, day)]
    if len(numbers) < 3:
        return []
    first, second, third = numbers[:3]
    if len(parts[0]) == 4:
        return [(first, second, third)]
    day_first, month_first = (third, second, first), (third, first, second)
    if len(parts[2]) != 4:
        return [(first, second, third), day_first]
    return [day_first] if "." in text else [day_first, month_first]
