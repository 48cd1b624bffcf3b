"""The draws that look ahead, for many events at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Ints
from pairwatch.core.pairing.knockout.draw import Draw
from pairwatch.core.pairing.knockout.glickman import MAX_CACHED, Glickman, unique_rows
from pairwatch.core.pairing.knockout.lookahead.search import RoundSearch
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results
from pairwatch.core.pairing.knockout.sampled import MOST_POINTS


class Lookahead(Glickman):
    """Search each round. The result is cached by the history of results."""

    later_points = MOST_POINTS

    def __init__(self, model: KnockoutModel) -> None:
        super().__init__(model)
        self._lines: dict[bytes, Ints] = {}

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        if lines.shape[1] == 2:
            return super().redraw(lines, history, lots)
        # The rounds before are this draw's own, so their winners identify the history.
        histories = np.hstack([lines, *(results.winners for results in history)])
        examples, of_event = unique_rows(histories)
        chosen = []
        for event in examples:
            key = histories[event].astype(np.int16).tobytes()
            if (line := self._lines.get(key)) is None:
                own = [Results(*(column[event] for column in results)) for results in history]
                glickman = self.round_of(lines[event])
                found = RoundSearch(self.model, own, glickman).best_round()
                line = glickman.played(found.line, self.model.bye)
                if len(self._lines) < MAX_CACHED:
                    self._lines[key] = line
            chosen.append(line)
        return np.array(chosen)[of_event]


class Fixed(Draw):
    """The best bracket that is chosen once, before the first game."""

    keeps_bracket = True
    reason = "as the bracket chosen at the start has it"

    def opening(self, events: int, lots: Generator) -> Ints:
        return np.tile(self._line, (events, 1))

    @cached_property
    def _line(self) -> Ints:
        everyone = Glickman(self.model).round_of(np.arange(self.model.size))
        return RoundSearch(self.model, (), everyone).best_bracket()
