"""A knockout system as a rule from winners to the next round, for many events at once."""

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

    keeps_bracket = False  # one tree is fixed before the first game
    by_lot = False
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

    def first_hosts(self, lines: Ints) -> Bools:
        """For each board, whether the earlier place is at home."""
        return np.asarray(self.model.hosts[opponents(lines)])


def draw_of(system: str, model: KnockoutModel) -> Draw:
    draw: Draw = resolve_name(SYSTEMS[system].draw)(model)
    return draw
