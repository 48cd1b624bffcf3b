"""The draws that look ahead, for many events at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.pairing.knockout.draw import Draw
from pairwatch.core.pairing.knockout.glickman import (
    MAX_CACHED,
    Glickman,
    GlickmanRound,
    unique_rows,
)
from pairwatch.core.pairing.knockout.lookahead.search import RoundSearch
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results
from pairwatch.core.pairing.knockout.sampled import MOST_POINTS


def positions(lines: Ints, history: Sequence[Results]) -> Ints:
    """A short row for each event, which holds its line and all its results."""
    columns = [lines, *(column for results in history for column in results)]
    return np.hstack(columns, dtype=np.int16, casting="unsafe")


class Lookahead(Glickman):
    """Search each round. The result is cached by the history of results."""

    later_points = MOST_POINTS

    def __init__(self, model: KnockoutModel, earlier: Sequence[Results] = ()) -> None:
        """`earlier` holds the real results, which come before the simulated ones."""
        super().__init__(model)
        self._earlier = earlier
        self._lines: dict[bytes, Ints] = {}

    def searches(self, lines: Ints, history: Sequence[Results]) -> bool:
        return len(lines[0]) > 2

    def search(
        self, history: Sequence[Results], glickman: GlickmanRound, legal: Bools | None = None
    ) -> Ints:
        """The line for one event, with its survivors numbered afresh."""
        model = self.model.after(len(history))
        return RoundSearch(model, [*self._earlier, *history], glickman, legal).best_round().line

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        if not self.searches(lines, history):
            return super().redraw(lines, history, lots)
        keys = positions(lines, history)
        examples, of_event = unique_rows(keys)
        chosen = []
        for event in examples:
            key = keys[event].tobytes()
            if (line := self._lines.get(key)) is None:
                glickman = self.round_of(lines[event], len(history))
                found = self.search([results.of_event(event) for results in history], glickman)
                line = glickman.played(found, self.model.bye)
                if len(self._lines) < MAX_CACHED:
                    self._lines[key] = line
            chosen.append(line)
        return np.array(chosen)[of_event]


class Fixed(Draw):
    """The best bracket that is chosen once, before the first game."""

    reason = "as the bracket chosen at the start has it"

    def opening(self, events: int, lots: Generator) -> Ints:
        return np.tile(self.line, (events, 1))

    @cached_property
    def line(self) -> Ints:
        everyone = Glickman(self.model).round_of(np.arange(self.model.size))
        return RoundSearch(self.model, (), everyone).best_bracket()
