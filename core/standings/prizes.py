"""Give out prizes in the deciding order: one each, shared equally or by the Hort system."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pairwatch.core.results import Row

SHARINGS = ("equal", "hort", "none")
# The part of a prize that its place keeps. The rest is pooled among those who are level.
_KEPT = {"equal": 0.0, "hort": 0.5, "none": 1.0}


class Prize(NamedTuple):
    text: str
    amount: float | None = None  # none for a trophy, which cannot be shared


class Category(NamedTuple):
    name: str
    prizes: Sequence[Prize]
    eligible: Collection[int]


class Award(NamedTuple):
    category: str
    place: int
    row: Row
    prize: str  # what was announced for the place
    amount: float | None


def awards(
    rows: Sequence[Row], categories: Sequence[Category], sharing: str, by_points: bool
) -> list[Award]:
    """Those who are level take the category that pays each of them most, or else the first.

    Level means equal points if `by_points` and money is shared, and otherwise an equal rank.
    """
    kept, by_points = _KEPT[sharing], by_points and sharing != "none"
    given = [0] * len(categories)
    found: list[list[Award]] = [[] for _ in categories]
    cash = all(prize.amount is not None for category in categories for prize in category.prizes)
    for _, level in groupby(rows, lambda row: row.value if by_points else row.rank):
        waiting = list(level)
        while True:
            offers = {
                at: list(_shares(category, given[at], eligible, kept))
                for at, category in enumerate(categories)
                if given[at] < len(category.prizes)
                and (eligible := [row for row in waiting if row.id in category.eligible])
            }
            if not offers:
                break
            worth = {at: sum(a.amount or 0 for a in own) / len(own) for at, own in offers.items()}
            best = max(offers, key=worth.__getitem__) if cash else min(offers)
            for at in offers if cash else ():
                better = _better_off(categories[at], given[at], offers[best], kept)
                if better and at != best:
                    best, offers[at] = at, better
                    break
            found[best] += offers[best]
            given[best] += len(offers[best])
            paid = {award.row.id for award in offers[best]}
            waiting = [row for row in waiting if row.id not in paid]
    return [award for own in found for award in own]


def _better_off(category: Category, given: int, usual: Sequence[Award], kept: float) -> list[Award]:
    """A category's shares among those who would all get more from it than their `usual` ones.

    Hort's shares differ, so the category that pays most on average may not do so for everyone.
    """
    otherwise = {award.row.id: award.amount or 0.0 for award in usual}
    rows = [award.row for award in usual if award.row.id in category.eligible]
    while rows:
        shares = list(_shares(category, given, rows, kept))
        if sum((share.amount or 0) > otherwise[share.row.id] for share in shares) == len(rows):
            return shares
        most = max(otherwise[row.id] for row in rows)
        rows = [row for row in rows if otherwise[row.id] < most]
    return []


def _shares(category: Category, given: int, level: Sequence[Row], kept: float) -> Iterator[Award]:
    prizes = category.prizes[given : given + len(level)]
    amounts = [prize.amount or 0.0 for prize in prizes] + [0.0] * (len(level) - len(prizes))
    pooled = (1 - kept) * sum(amounts) / len(level)
    at = 0
    for _, same_rank in groupby(level, lambda row: row.rank):
        rows = list(same_rank)
        amount = round(pooled + kept * sum(amounts[at : at + len(rows)]) / len(rows), 2)
        # No tie-break parts these, so they share whatever their places bring.
        text = " or ".join(prize.text for prize in prizes[at : at + len(rows)])
        if amount or text:
            yield from (Award(category.name, given + at + 1, r, text, amount or None) for r in rows)
        at += len(rows)
