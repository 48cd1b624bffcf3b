"""Every ranking that the page shows, each worked out once. Any but the table may be missing."""

from collections.abc import Mapping
from functools import cached_property, partial

from pairwatch.adapters.page.extras import HISTORY, Extras
from pairwatch.core.progress import latest_result
from pairwatch.core.results import WEIGHTED, Standings
from pairwatch.core.standings.official import Official
from pairwatch.core.standings.table import Ranker
from pairwatch.core.standings.weights import Weights

Ranks = Mapping[int, int]

_MOST_HISTORY = 20  # rounds


class Rankings:
    def __init__(self, ranker: Ranker, table: Standings, extras: Extras) -> None:
        self.ranker, self.table, self.extras = ranker, table, extras
        self.event, self.options = ranker.event, ranker.options
        self.reached = latest_result(self.event) if table.reached is None else table.reached
        self.ranks = {row.id: row.rank for row in table.rows}

    @property
    def order(self) -> str:
        """The deciding order, to follow "in"."""
        if self.table.method == "bayes":
            return "the order of estimated strength"
        method = self.table.method.upper()
        return f"the {method} order" if method in self.weights else "the official order"

    @cached_property
    def groups(self) -> dict[str, "Rankings"]:
        return {
            table.group: Rankings(self.ranker.groups[table.group], table, self.extras)
            for table in self.table.groups
        }

    @cached_property
    def official(self) -> Official | None:
        return self.extras.attempt("the tie-breaks", lambda: self.ranker.official)

    @cached_property
    def weights(self) -> dict[str, Weights]:
        """By "LLSM" and "EM", once the games link everyone."""
        found = {
            method.upper(): self.extras.attempt(
                method.upper(), partial(self.ranker.weights, method)
            )
            for method in WEIGHTED
        }
        return {name: weights for name, weights in found.items() if isinstance(weights, Weights)}

    @cached_property
    def previous(self) -> Ranks | None:
        """The ranks one round ago."""
        if self.reached < 2:
            return None
        return self.extras.attempt("the movement", lambda: self._after(self.reached - 1))

    @cached_property
    def history(self) -> dict[int, Ranks]:
        """The ranks after each of the latest rounds, by round."""
        if self.previous is None:
            return {}
        rounds = range(max(self.reached - _MOST_HISTORY, 0) + 1, self.reached - 1)
        earlier = self.extras.attempt(
            HISTORY, lambda: {number: self._after(number) for number in rounds}
        )
        if earlier is None:
            return {}
        known = {number: ranks for number, ranks in earlier.items() if ranks}
        return known | {self.reached - 1: self.previous, self.reached: self.ranks}

    def _after(self, number: int) -> Ranks | None:
        """The ranks after an earlier round, or None if another order decided then."""
        self.extras.checkpoint()
        then = Ranker.of(self.event.after_round(number), self.options, self.event)
        return then.ranks if then.officially_ordered == self.ranker.officially_ordered else None
