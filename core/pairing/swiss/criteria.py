"""Each pairing rule as one matrix over all pairs, in the smallest type that holds it.

Rows follow the ranked records. An odd field has one more row: to meet it is to have the bye.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.swiss.rules import Preference, Record
from pairwatch.core.strength.graph import strips

Cost = NDArray[np.integer[Any]]
Utility = Callable[[slice, slice], Floats]  # the block with these rows and columns

SCORE_STEPS = 30_000  # a gap of this many steps still squares into 32 bits
UTILITY_STEP = 1e-4  # far above the rounding noise of any BLAS
LARGEST_UTILITY = 1e5  # its steps still fit 32 bits
# Symmetric fields give round utilities, which must not land on the edge between two steps.
STEP_OFFSET = 0.381966


class Criteria:
    def __init__(self, event: Tournament, records: Sequence[Record]) -> None:
        self.event, self.records = event, records
        self.count = len(records)
        self.size = self.count + self.count % 2
        self.row = {record.id: row for row, record in enumerate(records)}

    def allowed(self, waive_colours: bool = False) -> Bools:
        """The pairs that break no hard rule."""
        barred = self._same_side_due(Preference.FORCED if waive_colours else Preference.ABSOLUTE)
        if waive_colours:
            bound = self._vector([not record.colour_waiver for record in self.records])
            barred |= self._same_side_due(Preference.ABSOLUTE) & bound & bound[:, None]
        self._mark_opponents(barred, (record.met for record in self.records))
        self._mark_bans(barred, hard=True)
        barred |= self._bye_term([bool(record.no_bye_reason) for record in self.records]).view(bool)
        np.fill_diagonal(barred, True)
        return ~barred

    def waived_colours(self) -> Cost:
        return self._same_side_due(Preference.ABSOLUTE).view(np.uint8)

    def bye_score(self) -> Cost:
        return self._bye_term(np.unique(self._score_steps, return_inverse=True)[1])

    def score_gaps(self) -> Cost:
        """Squared, so that two small floats are better than one large one."""
        levels, level = np.unique(self._score_steps, return_inverse=True)
        table = _narrow((levels[:, None] - levels) ** 2)
        index = self._vector(level)
        gaps: Cost = table[index].take(index, axis=1)
        gaps[self.count :] = gaps[:, self.count :] = 0
        return gaps

    def soft_bans(self) -> Cost:
        mask = np.zeros((self.size, self.size), dtype=bool)
        self._mark_bans(mask, hard=False)
        return mask.view(np.uint8)

    def strong_colours(self) -> Cost:
        """Two entrants are due the same side, and the one to give way is due it strongly."""
        return self._same_side_due(Preference.STRONG).view(np.uint8)

    def any_colours(self) -> Cost:
        """Ranked after `strong_colours`, this counts the mild preferences denied."""
        return self._same_side_due(Preference.MILD).view(np.uint8)

    def repeated_forfeits(self) -> Cost:
        mask = np.zeros((self.size, self.size), dtype=bool)
        self._mark_opponents(mask, (record.forfeited for record in self.records))
        return mask.view(np.uint8)

    def bye_order(self) -> Cost:
        """The bye goes to whoever has played most, then to the lowest seed."""
        turns = [(-record.games, -record.number) for record in self.records]
        return self._bye_term(np.argsort(sorted(range(self.count), key=turns.__getitem__)))

    def lost_utility(self, utility: Utility) -> Cost:
        """How far each pair falls short of the best one, in whole steps. A bye gains nothing."""
        steps = np.zeros((self.size, self.size), dtype=np.int32)
        for rows in strips(self.count):
            onward = slice(rows.start, self.count)
            values = np.clip(utility(rows, onward), -LARGEST_UTILITY, LARGEST_UTILITY)
            rounded = np.floor(values / UTILITY_STEP + STEP_OFFSET)
            block = np.triu(rounded.astype(np.int32), 1)
            steps[rows, onward] += block
            steps[onward, rows] += block.T
        return _narrow(np.subtract(steps.max(), steps, out=steps))

    def start_numbers(self) -> Cost:
        """The distance from the usual order: top half against bottom half in each score group."""
        _, group, members = np.unique(self._score_steps, return_inverse=True, return_counts=True)
        half = (members[group] // 2).astype(np.int32)
        rank = np.arange(self.count, dtype=np.int32)
        cost = np.zeros((self.size, self.size), dtype=np.uint16)
        step = self.count**2 // np.iinfo(np.uint16).max + 1
        for rows in strips(self.count):
            usual = (group[rows, None] == group) * half
            squared = (np.abs(rank[rows, None] - rank) - usual) ** 2
            cost[rows, : self.count] = (squared + step - 1) // step  # only 0 rounds to 0
        return cost

    @cached_property
    def _score_steps(self) -> Ints:
        """Scores above the lowest, as multiples of the largest step that they share."""
        scores = np.array([record.score for record in self.records], dtype=float)
        steps: Ints = np.rint((scores - scores.min()) * 1e6).astype(np.int64)
        steps //= max(np.gcd.reduce(steps), -(-steps.max() // SCORE_STEPS), 1)
        return steps

    def _vector(self, values: ArrayLike) -> NDArray[Any]:
        """One value for each row, with zero for the bye's."""
        known = np.asarray(values)
        return np.concatenate([known, np.zeros(self.size - self.count, known.dtype)])

    def _bye_term(self, values: ArrayLike) -> Cost:
        vector = _narrow(self._vector(values).astype(np.int64))
        cost = np.zeros((self.size, self.size), dtype=vector.dtype)
        if self.size > self.count:
            cost[-1] = cost[:, -1] = vector
        return cost

    def _same_side_due(self, least: Preference) -> Bools:
        sign = {Side.HOME: 1, Side.AWAY: -1, None: 0}
        due = self._vector(
            [sign[record.due] * (record.preference >= least) for record in self.records]
        )
        same: Bools = (due[:, None] == due) & (due != 0)
        return same

    def _mark_opponents(self, mask: Bools, opponents: Iterable[set[int]]) -> None:
        cells = [
            row * self.size + self.row[other]
            for row, others in enumerate(opponents)
            for other in others
            if other in self.row
        ]
        mask.put(cells, True)

    def _mark_bans(self, mask: Bools, hard: bool) -> None:
        for group in self.event.constraints.banned(self.event.last_round + 1, hard):
            rows = [self.row[entrant] for entrant in group if entrant in self.row]
            mask[np.ix_(rows, rows)] = True


def _narrow(cost: Cost) -> Cost:
    return cost.astype(np.min_scalar_type(int(cost.max())), copy=False)
