"""The draws that look ahead, for many events at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Ints
from pairwatch.core.pairing.knockout.baselines import Draw
from pairwatch.core.pairing.knockout.contest import Contest, Results
from pairwatch.core.pairing.knockout.lookahead.outlook import Outlook
from pairwatch.core.pairing.knockout.paper import MOST_REMEMBERED, Glickman, distinct
from pairwatch.core.pairing.knockout.sampled import MOST_POINTS


class Lookahead(Glickman):
    """Each history of results is thought about only once."""

    later_points = MOST_POINTS

    def __init__(self, contest: Contest) -> None:
        super().__init__(contest)
        self._lines: dict[bytes, Ints] = {}

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        if lines.shape[1] == 2:
            return super().redraw(lines, history, lots)
        # The rounds before are this draw's own, so their winners tell the whole story.
        stories = np.hstack([lines, *(results.winners for results in history)])
        examples, of_event = distinct(stories)
        chosen = []
        for event in examples:
            key = stories[event].astype(np.int16).tobytes()
            if (line := self._lines.get(key)) is None:
                own = [Results(*(column[event] for column in results)) for results in history]
                line = self._choose(lines[event], own)
                if len(self._lines) < MOST_REMEMBERED:
                    self._lines[key] = line
            chosen.append(line)
        return np.array(chosen)[of_event]

    def _choose(self, line: Ints, history: Sequence[Results]) -> Ints:
        paper = self.round_of(line)
        return paper.played(Outlook(self.contest, history, paper).verdict().line, self.contest.bye)


class Fixed(Draw):
    """The best bracket that is chosen once, before the first game."""

    def opening(self, events: int, lots: Generator) -> Ints:
        return np.tile(self._line, (events, 1))

    @cached_property
    def _line(self) -> Ints:
        everyone = Glickman(self.contest).round_of(np.arange(self.contest.size))
        return Outlook(self.contest, (), everyone).best_bracket()
