"""Glickman's draw for many events at once: each set of survivors is paired only once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.pairing.knockout.baselines import Draw
from pairwatch.core.pairing.knockout.bracket import facing, line_of, opponents
from pairwatch.core.pairing.knockout.chances import chances_of
from pairwatch.core.pairing.knockout.contest import Contest, Results, hosts_by
from pairwatch.core.pairing.knockout.glickman import best_draw
from pairwatch.core.pairing.knockout.sampled import MOST_POINTS
from pairwatch.core.pairing.knockout.state import byes_owed

_LARGEST_REMEMBERED = 16  # larger sets of survivors hardly ever come twice, except at the start
MOST_REMEMBERED = 200_000


class PaperRound(NamedTuple):
    """The paper's round. Its line and hosts number the survivors afresh, from 0."""

    survivors: Ints
    line: Ints
    hosts: Bools

    def played(self, line: Ints, bye: int) -> Ints:
        """A line in the contest's numbers, with each host in the earlier place."""
        first, second = opponents(line)
        in_order = self.hosts[first, second]
        sides = np.where(in_order, first, second), np.where(in_order, second, first)
        return np.append(self.survivors, bye)[facing(*sides)]


class Glickman(Draw):
    later_points = 1 << 13  # for a correlated table after the first round

    def __init__(self, contest: Contest) -> None:
        super().__init__(contest)
        self._rounds: dict[bytes, PaperRound] = {}

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        sets, of_event = distinct(np.sort(lines, axis=1))
        rounds = map(self.round_of, lines[sets])
        return np.array([one.played(one.line, self.contest.bye) for one in rounds])[of_event]

    def first_hosts(self, lines: Ints) -> Bools:
        return np.ones((len(lines), lines.shape[1] // 2), dtype=bool)

    def round_of(self, line: Ints) -> PaperRound:
        survivors = np.sort(line[line != self.contest.bye])
        key = survivors.tobytes()
        if key in self._rounds:
            return self._rounds[key]
        found = self._pair(survivors)
        recurs = len(survivors) <= _LARGEST_REMEMBERED or len(survivors) == self.contest.size
        if recurs and len(self._rounds) < MOST_REMEMBERED:
            self._rounds[key] = found
        return found

    def _pair(self, survivors: Ints) -> PaperRound:
        count, tie = len(survivors), self.contest.tie
        if count == 2 and not tie.has_better_side:
            return PaperRound(survivors, np.arange(2), hosts_by(np.zeros((2, 2))))
        points = MOST_POINTS if count == self.contest.size else self.later_points
        risk = chances_of(self.contest.prior.among(survivors.tolist()), points).risk(tie)
        pairs = best_draw(np.minimum(risk, risk.T), ~np.eye(count, dtype=bool), byes_owed(count))
        return PaperRound(survivors, line_of(pairs or [], range(count), count), hosts_by(risk))


def distinct(rows: Ints) -> tuple[Ints, Ints]:
    """One row's number for each different row, and each row's place among those."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, examples, places = np.unique(whole, return_index=True, return_inverse=True)
    return examples, places
