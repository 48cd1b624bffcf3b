"""Each pairing rule as a cost for every pair. Most are worked out a block at a time, when read.

Rows follow the ranked records. An odd field has one more row: to meet it is to have the bye.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.matching import Costs
from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.swiss.rules import Preference, Record
from pairwatch.core.strength.graph import strips

Block = NDArray[np.integer[Any]]
Utility = Callable[[slice, slice], Floats]  # the block with these rows and columns

SCORE_STEPS = 30_000  # a gap of this many steps still squares into 32 bits
UTILITY_STEP = 1e-4  # far above the rounding noise of any BLAS
LARGEST_UTILITY = 1e5  # its steps still fit 32 bits
# Symmetric fields give round utilities, which must not land on the edge between two steps.
STEP_OFFSET = 0.381966
TILE = 100  # larger blocks of utilities spend most of their time fetching fresh memory


@dataclass(frozen=True, slots=True)
class _Computed:
    """A matrix that is never held whole."""

    block: Callable[[slice, slice], Block]

    def __getitem__(self, at: tuple[slice, slice]) -> Block:
        return self.block(*at)


class Criteria:
    def __init__(self, event: Tournament, records: Sequence[Record]) -> None:
        self.event, self.records = event, records
        self.count = len(records)
        self.size = self.count + self.count % 2
        self.row = {record.id: row for row, record in enumerate(records)}

    def allowed(self, waive_colours: bool = False) -> Bools:
        """The pairs that break no hard rule."""
        least = Preference.FORCED if waive_colours else Preference.ABSOLUTE
        barred = self._same_side_due(least)[:, :].view(bool)
        if waive_colours:
            bound = self._vector([not record.colour_waiver for record in self.records])
            barred |= self.waived_colours()[:, :].view(bool) & bound & bound[:, None]
        self._mark_opponents(barred, (record.met for record in self.records))
        self._mark_bans(barred, hard=True)
        if self.size > self.count:
            no_bye = self._vector([bool(record.no_bye_reason) for record in self.records])
            barred[-1] |= no_bye
            barred[:, -1] |= no_bye
        np.fill_diagonal(barred, True)
        return ~barred

    def waived_colours(self) -> Costs:
        return self._same_side_due(Preference.ABSOLUTE)

    def bye_score(self) -> Costs:
        return self._bye_term(np.unique(self._score_steps, return_inverse=True)[1])

    def score_gaps(self) -> Costs:
        """The squared gap in score, so that two small floats are better than one large one."""
        levels, level = np.unique(self._score_steps, return_inverse=True)
        return self._by_class(level, (levels[:, None] - levels) ** 2)

    def soft_bans(self) -> Costs:
        mask = np.zeros((self.size, self.size), dtype=bool)
        self._mark_bans(mask, hard=False)
        return mask.view(np.uint8)

    def strong_colours(self) -> Costs:
        """Two entrants are due the same side, and the one to give way is due it strongly."""
        return self._same_side_due(Preference.STRONG)

    def any_colours(self) -> Costs:
        """Ranked after `strong_colours`, this counts the mild preferences denied."""
        return self._same_side_due(Preference.MILD)

    def repeated_forfeits(self) -> Costs:
        mask = np.zeros((self.size, self.size), dtype=bool)
        self._mark_opponents(mask, (record.forfeited for record in self.records))
        return mask.view(np.uint8)

    def bye_order(self) -> Costs:
        """The bye goes to whoever has played most, then to the lowest seed."""
        turns = [(-record.games, -record.number) for record in self.records]
        return self._bye_term(np.argsort(sorted(range(self.count), key=turns.__getitem__)))

    def lost_utility(self, utility: Utility) -> Costs:
        """How far each pair falls short of the best one, in whole steps. A bye gains nothing."""
        steps = np.zeros((self.size, self.size), dtype=np.int32)
        for rows, columns in combinations_with_replacement(strips(self.count, TILE), 2):
            values = np.clip(utility(rows, columns), -LARGEST_UTILITY, LARGEST_UTILITY)
            block = np.floor(values / UTILITY_STEP + STEP_OFFSET).astype(np.int32)
            if rows == columns:
                block = np.triu(block, 1) + np.triu(block, 1).T
            steps[rows, columns], steps[columns, rows] = block, block.T
        return _narrow(np.subtract(steps.max(), steps, out=steps))

    def start_numbers(self) -> Costs:
        """The distance from the usual order: top half against bottom half in each score group."""
        _, group, members = np.unique(self._score_steps, return_inverse=True, return_counts=True)
        half = self._vector(members[group] // 2).astype(np.int32)
        groups, rank = self._vector(group).astype(np.int32), np.arange(self.size, dtype=np.int32)
        step = self.count**2 // np.iinfo(np.uint16).max + 1

        def block(rows: slice, columns: slice) -> Block:
            usual = (groups[rows, None] == groups[columns]) * half[columns]
            squared = (np.abs(rank[rows, None] - rank[columns]) - usual) ** 2
            cost: Block = (squared + (step - 1)) // step  # only 0 rounds to 0
            cost[rank[rows] == self.count] = cost[:, rank[columns] == self.count] = 0
            return cost

        return _Computed(block)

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

    def _bye_term(self, values: ArrayLike) -> Costs:
        vector = _narrow(self._vector(values).astype(np.int64))
        is_bye = np.arange(self.size) == self.count

        def block(rows: slice, columns: slice) -> Block:
            cost = np.zeros((len(vector[rows]), len(vector[columns])), vector.dtype)
            cost[is_bye[rows]] = vector[columns]
            cost[:, is_bye[columns]] = vector[rows, None]
            return cost

        return _Computed(block)

    def _by_class(self, classes: Ints, table: Block) -> Costs:
        """The cost that `table` gives for the classes of the two entrants. A bye costs nothing."""
        index = self._vector(classes + 1)
        class_rows = np.zeros((len(table) + 1,) * 2, _narrow(table).dtype)
        class_rows[1:, 1:] = table
        class_rows = class_rows.take(index, axis=1)
        return _Computed(lambda rows, columns: class_rows[index[rows], columns])

    def _same_side_due(self, least: Preference) -> Costs:
        side = {None: 0, Side.HOME: 1, Side.AWAY: 2}
        due = [side[record.due] * (record.preference >= least) for record in self.records]
        return self._by_class(np.array(due, dtype=np.int64), np.diag([0, 1, 1]))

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


def _narrow(cost: Block) -> Block:
    return cost.astype(np.min_scalar_type(int(cost.max())), copy=False)
