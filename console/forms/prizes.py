"""The prize list as rows of a form: who may win, and what."""

from collections.abc import Sequence

from pairwatch.core.errors import InputError
from pairwatch.job.settings.prizes import PrizeList

CATEGORIES = (
    "places",
    "rating under 1600",
    "rating 1600-1799",
    "unrated",
    "age under 12",
    "age 50+",
    "women",
    "girls under 12",
)
_SPARE_ROWS = 3


def written(prizes: PrizeList) -> str:
    return "\n".join(f"{name}: {', '.join(prize.text for prize in own)}" for name, _, own in prizes)


def rows_of(text: str) -> list[tuple[str, str]]:
    rows = [line.partition(": ")[::2] for line in text.splitlines()] or [("places", "")]
    return [*rows, *[("", "")] * _SPARE_ROWS]


def text_of(categories: Sequence[str], amounts: Sequence[str]) -> str:
    """The form's rows as the setting's text. Prizes with no category are for places."""
    rows = zip(categories, amounts, strict=False)
    lines = (f"{name.strip(' :') or 'places'}: {own.strip()}" for name, own in rows)
    return "\n".join(line for line in lines if line != "places: ")


def require_amounts(text: str) -> None:
    for name, _, own in (line.partition(":") for line in text.splitlines()):
        if not own:
            raise InputError(f'"{name}" has no prizes.', "Type them beside it, or empty the row.")
