"""Knockout systems as rules from winners to the next round, for many events at once.

The baselines here are those with which Glickman (2008, Section 3) compares his own draw.
"""

from collections.abc import Sequence
from pkgutil import resolve_name

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.pairing.knockout.bracket import opponents, padded
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results
from pairwatch.core.pairing.systems import SYSTEMS


class Draw:
    """Each row of `lines` is one event. By default, winners keep their places in seeded order."""

    reason = ""  # follows "Seed 1 meets seed 8, "

    def __init__(self, model: KnockoutModel) -> None:
        self.model = model

    def opening(self, events: int, lots: Generator) -> Ints:
        """The lines of the first round."""
        seeds = padded(np.arange(self.model.size), self.model.bye)
        return self.redraw(np.tile(seeds, (events, 1)), (), lots)

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        """The lines of a later round, from the winners in their places. Any byes stand last."""
        return lines

    def first_hosts(self, lines: Ints, played: int = 0) -> Bools:
        """For each board, whether the earlier place is at home, after so many simulated rounds."""
        return np.asarray(self.model.after(played).hosts[opponents(lines)])


def draw_of(system: str, model: KnockoutModel) -> Draw:
    draw: Draw = resolve_name(SYSTEMS[system].draw)(model)
    return draw


class Standard(Draw):
    """The seeded bracket, in which the top two seeds can meet only in the final."""

    reason = "as the standard bracket has it"


class Hwang(Draw):
    """Hwang (1982): the survivors are seeded again in each round."""

    reason = "as the new seeding of this round has it"

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        return np.sort(lines, axis=1)


class Schwenk(Draw):
    """Schwenk (2000): seeds 3-4, 5-8, 9-16 and so on draw lots for their places."""

    reason = "as the bracket drawn by lot has it"

    def opening(self, events: int, lots: Generator) -> Ints:
        lines = super().opening(events, lots)
        for level in range(1, lines.shape[1].bit_length() - 1):
            cohort = lines[:, 1 << level : min(2 << level, self.model.size)]
            lots.permuted(cohort, axis=1, out=cohort)
        return lines


class Random(Draw):
    """Every round, byes included, is drawn by lot."""

    reason = "by lot"

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        drawn = lines.copy()
        entrants = drawn[:, : np.count_nonzero(lines[0] != self.model.bye)]
        lots.permuted(entrants, axis=1, out=entrants)
        return drawn
