"""Give out prizes in the deciding order: one each, shared equally or by the Hort system."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pairwatch.core.results import Row

SHARINGS = ("equal", "hort", "none")
# The part of a prize that its place keeps. The rest is pooled among those who are level.
_KEPT = {"equal": 0.0, "hort": 0.5, "none": 1.0}
_MOST_TURNS = 50  # equal shares always settle, but nothing proves that Hort's do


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


class _Pool:
    """A category's remaining prizes, and the ranks of those who are level and claim them."""

    def __init__(self, category: Category, given: int, kept: float) -> None:
        self.category, self._given, self._kept = category, given, kept
        self._prizes = category.prizes[given:]
        self.ranks: list[int] = []  # in order

    def pay(self, rank: int, joining: bool = False) -> float:
        """What a claimant of this rank gets. Those whom no tie-break parts get the same."""
        count = len(self.ranks) + joining
        first, end = bisect_left(self.ranks, rank), bisect_right(self.ranks, rank) + joining
        amounts = [prize.amount or 0.0 for prize in self._prizes[:count]]
        pooled, own = sum(amounts) / count, sum(amounts[first:end]) / (end - first)
        return (1 - self._kept) * pooled + self._kept * own

    def awards(self, rows: Sequence[Row]) -> Iterator[Award]:
        self.ranks = [row.rank for row in rows]
        for row in rows:
            first, end = bisect_left(self.ranks, row.rank), bisect_right(self.ranks, row.rank)
            text = " or ".join(prize.text for prize in self._prizes[first:end])
            if (amount := round(self.pay(row.rank), 2)) or text:
                yield Award(self.category.name, self._given + first + 1, row, text, amount or None)


def awards(
    rows: Sequence[Row], categories: Sequence[Category], sharing: str, by_points: bool
) -> list[Award]:
    """Each entrant takes the category that pays them most, or else the first with a prize left.

    Level means equal points if `by_points` and money is shared, and otherwise an equal rank.
    """
    kept, by_points = _KEPT[sharing], by_points and sharing != "none"
    found: list[list[Award]] = [[] for _ in categories]
    cash = all(prize.amount is not None for category in categories for prize in category.prizes)
    for _, level in groupby(rows, lambda row: row.value if by_points else row.rank):
        waiting = list(level)
        pools = {
            _Pool(category, len(given), kept): given
            for category, given in zip(categories, found, strict=True)
            if len(given) < len(category.prizes)
        }
        chosen = _best_paying(waiting, list(pools)) if cash else {}
        for pool, given in pools.items():
            claims = (row for row in waiting if row.id in pool.category.eligible)
            given += pool.awards([row for row in claims if chosen.get(row.id, pool) is pool])
            paid = {award.row.id for award in given}
            waiting = [row for row in waiting if row.id not in paid]
    return [award for given in found for award in given]


def _best_paying(level: Sequence[Row], pools: Sequence[_Pool]) -> dict[int, _Pool]:
    """Let each choose in turn, the higher rank first, until nobody gains by choosing again."""
    chosen: dict[int, _Pool] = {}
    for turn in range(_MOST_TURNS):
        before = dict(chosen)
        for row in reversed(level) if turn else level:  # the lower rank is the one to give way
            if own := chosen.get(row.id):
                own.ranks.remove(row.rank)
            open_to = [pool for pool in (own, *pools) if pool and row.id in pool.category.eligible]
            if open_to:
                best = max(open_to, key=lambda pool: round(pool.pay(row.rank, joining=True), 6))
                insort(best.ranks, row.rank)
                chosen[row.id] = best
        if chosen == before:
            break
    return chosen
