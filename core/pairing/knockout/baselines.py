"""The draws with which Glickman (2008, Section 3) compares his own, for many events at once."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.pairing.knockout.bracket import opponents, padded
from pairwatch.core.pairing.knockout.contest import Contest, Results


class Draw:
    """The standard bracket, which the other draws vary. Each row of `lines` is one event."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest

    def opening(self, events: int, lots: Generator) -> Ints:
        """The lines of the first round."""
        seeds = padded(np.arange(self.contest.size), self.contest.bye)
        return self.redraw(np.tile(seeds, (events, 1)), (), lots)

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        """The lines of a later round, from the winners in their places. Any byes stand last."""
        return lines

    def first_hosts(self, lines: Ints) -> Bools:
        """For each board, whether the earlier place is at home."""
        return np.asarray(self.contest.hosts[opponents(lines)])


class Hwang(Draw):
    """Hwang (1982): the survivors are seeded again in each round."""

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        return np.sort(lines, axis=1)


class Schwenk(Draw):
    """Schwenk (2000): seeds 3-4, 5-8, 9-16 and so on draw lots for their places."""

    def opening(self, events: int, lots: Generator) -> Ints:
        lines = super().opening(events, lots)
        for level in range(1, lines.shape[1].bit_length() - 1):
            cohort = lines[:, 1 << level : min(2 << level, self.contest.size)]
            lots.permuted(cohort, axis=1, out=cohort)
        return lines


class Random(Draw):
    """Every round, byes included, is drawn by lot."""

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        drawn = lines.copy()
        entrants = drawn[:, : np.count_nonzero(lines[0] != self.contest.bye)]
        lots.permuted(entrants, axis=1, out=entrants)
        return drawn
