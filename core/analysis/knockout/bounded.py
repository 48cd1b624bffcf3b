"""The draws that the odds play: the real ones, for as long as their work stays within a bound."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Ints
from pairwatch.core.pairing.knockout.bracket import hosts_first
from pairwatch.core.pairing.knockout.draw import Draw, draw_of
from pairwatch.core.pairing.knockout.glickman import Glickman, unique_rows
from pairwatch.core.pairing.knockout.lookahead.draws import Lookahead
from pairwatch.core.pairing.knockout.model import Results
from pairwatch.core.pairing.knockout.seeded import SeededKnockout

_MOST_PAIRED = 2048  # survivors, over all their different sets, that one round pairs exactly
_MOST_PAIRED_CORRELATED = 512
_REACH = 0.4  # standard deviations above the mean, for each doubling of the field
# The work of a search, by the size of its round and for each entrant of the original field.
_SEARCH_WORK, _LARGE_SEARCH_WORK = {4: 1, 8: 4}, 128
_MOST_WORK = 4096 * 16  # in one round: the semi-finals of a field of 16
_MOST_QUICK_WORK = 2048


def bounded_draw(
    system: str, knockout: SeededKnockout, boards: Ints, thorough: bool, quick: bool
) -> Draw:
    """A system's draw for the rounds after `boards`. If `thorough`, Glickman's is always exact."""
    model = knockout.model
    if system not in ("knockout", "lookahead"):
        return draw_of(system, model)
    draw = BoundedGlickman(model)
    if system == "lookahead":
        draw = lookahead = BoundedLookahead(model, knockout.history)
        lookahead.open_boards = int((boards != model.bye).all(axis=1).sum())
        lookahead.most_work = _MOST_QUICK_WORK if quick else _MOST_WORK
    draw.exact = thorough
    return draw


class BoundedGlickman(Glickman):
    """Exact while few sets of survivors are possible, and approximate beyond that.

    In the approximation, the half with the highest upper bounds meets the rest, weakest first.
    """

    exact = approximated = False

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        model, size = self.model.after(len(history)), lines.shape[1]
        most = _MOST_PAIRED if model.prior.covariance is None else _MOST_PAIRED_CORRELATED
        if self.exact or _has_few_sets(lines, most // size):
            return super().redraw(lines, history, lots)
        self.approximated |= size > 2
        spread = np.sqrt(model.prior.variance)
        reach = np.append(model.prior.mean + _REACH * np.log2(size / 2) * spread, -np.inf)
        order = np.argsort(-reach, kind="stable")
        lines = order[np.sort(np.argsort(order)[lines], axis=1)]
        lines[:, size // 2 :].sort(axis=1)
        return hosts_first(lines, model.hosts)


def _has_few_sets(lines: Ints, most: int) -> bool:
    """Whether the rows hold at most so many sets of entrants. The first rows often say no."""
    return all(
        len(unique_rows(np.sort(rows, axis=1))[0]) <= most
        for rows in (lines[: 8 * most + 8], lines)
    )


class BoundedLookahead(Lookahead, BoundedGlickman):
    """Searches every position of a round, or none if they are too many."""

    later_points = Glickman.later_points
    open_boards = most_work = 0
    skipped = False

    def searches(self, lines: Ints, history: Sequence[Results]) -> bool:
        if not super().searches(lines, history):
            return False
        ties = self.open_boards + sum(results.winners.shape[1] for results in history[1:])
        work = (_SEARCH_WORK.get(lines.shape[1], _LARGE_SEARCH_WORK) * self.model.size) << ties
        self.skipped |= work > self.most_work
        return work <= self.most_work
