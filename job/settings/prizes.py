"""Read the prize list of the settings: each category with its prizes."""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from pairwatch.core.standings.prizes import Prize


class Condition(NamedTuple):
    topic: str  # "rating", "age", "sex", "unrated" or a column of the entry list
    low: float = -inf
    high: float = inf
    text: str = ""


PrizeList = tuple[tuple[str, tuple[Condition, ...], tuple[Prize, ...]], ...]

_SEXES = {
    **dict.fromkeys(("women", "woman", "girls", "girl", "ladies", "female"), "w"),
    **dict.fromkeys(("men", "man", "boys", "boy", "male"), "m"),
}
_CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥₹₽₺₴₩]|[A-Z]{3}|(?i:euros?|eur|dollars?|pounds?|kr|zł|kč|ft|lei|rs|fr)\.?)"
)
# Money may come with something else, as in "100 + trophy".
_AMOUNT = re.compile(rf"{_CURRENCY}? ?(\d+(?:\.\d\d?)?) ?{_CURRENCY}?(?: ?[+&] ?\D+| and \D+)?")
_BAND = re.compile(
    r"(?:(rating|age) |(?:juniors?|seniors?|veterans?) )?"
    r"(?:(under |u-?|over |o)(\d+)|(\d+) ?(?:\+|(?:[-–]|to) ?(\d+)))"
)
_OLDEST = 100  # a higher bound is a rating


def prize_list(text: str) -> PrizeList:
    categories = []
    for part in text.split("\n") if ":" in text else [f"places: {text}"]:
        name, _, prizes = (piece.strip() for piece in part.partition(":"))
        if re.search(r"\d,\d|\d[. ]\d{3}", prizes):
            raise ValueError('Put a space after each comma, and write amounts as "1000, 12.50".')
        items = filter(None, map(str.strip, re.split("[,;]", prizes)))
        own = tuple(Prize(i, float(m[1]) if (m := _AMOUNT.fullmatch(i)) else None) for i in items)
        categories.append((name, tuple(_conditions(name)), own))
    return tuple(categories)


def _conditions(name: str) -> Iterator[Condition]:
    for part in name.casefold().split(" and "):
        first, _, rest = part.partition(" ")
        start, _, last = part.rpartition(" ")
        if first in ("best", "top") and rest:
            yield from _conditions(rest)
        elif first in _SEXES:
            yield Condition("sex", text=_SEXES[first])
            yield from _conditions(rest) if rest else ()
        elif last in _SEXES and _BAND.fullmatch(start):
            yield from _conditions(f"{last} {start}")
        elif band := _BAND.fullmatch(part):
            topic, word, bound, low, high = band.groups()
            topic = topic or ("age" if int(bound or high or low) <= _OLDEST else "rating")
            if word and word.startswith("u"):
                yield Condition(topic, high=int(bound) - 1)
            else:
                yield Condition(topic, int(bound or low), int(high) if high else inf)
        elif part == "unrated":
            yield Condition(part)
        elif rest and first not in ("rating", "age"):
            yield Condition(first, text=rest)
        elif part not in ("places", "overall", "open", "main"):
            raise ValueError(
                f'"{name}" is no category. Write places, rating under 1600, rating 1600-1799, '
                "unrated, age under 12, age 50+, women or club Riverside."
            )
