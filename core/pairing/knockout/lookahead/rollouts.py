"""Play a plan out on drawn strengths, with real sides and whatever correlation they have."""

from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.pairing.knockout.bracket import opponents
from pairwatch.core.pairing.knockout.contest import BYE_WEAKNESS, Contest, comes_off


class Plan(NamedTuple):
    line: Ints
    sequels: Ints | None = None  # the bracket after each result; unset if it is the line's own


def play_out(contest: Contest, hosts: Bools, plan: Plan, behind: Floats, luck: Floats) -> Floats:
    """The best's chance of the title in each draw. Only the others' ties are left to luck.

    `behind` has a row of distances behind the best for each draw. `luck` is standard normal, by
    round, draw and entrant, with a column for byes.
    """
    behind = np.pad(behind, ((0, 0), (0, 1)), constant_values=BYE_WEAKNESS)
    lines = np.tile(plan.line, (len(behind), 1))
    chances, rows = np.ones(len(behind)), np.arange(len(behind))[:, None]
    for number, fortunes in enumerate(luck):
        first, second = opponents(lines)
        one, other = behind[rows, first], behind[rows, second]
        odds = contest.win_chance(other - one, hosts[first, second])
        chances *= np.where(one == 0, odds, np.where(other == 0, 1 - odds, 1)).prod(axis=1)
        lucky = comes_off(odds, fortunes[rows, first] - fortunes[rows, second])
        won = (one == 0) | (lucky & (other != 0))
        lines = np.where(won, first, second)
        if number == 0 and plan.sequels is not None:
            lines = plan.sequels[~won @ (1 << np.arange(won.shape[1]))]
    return chances
