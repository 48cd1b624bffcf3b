"""Simulate a plan on sampled strengths, allowing for home advantage and correlations."""

from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.pairing.knockout.bracket import opponents
from pairwatch.core.pairing.knockout.model import BYE_WEAKNESS, KnockoutModel, sample_wins


class Plan(NamedTuple):
    line: Ints
    next_lines: Ints | None = None  # the bracket after each result; unset if it is the line's own


def play_out(
    model: KnockoutModel, hosts: Bools, plan: Plan, behind: Floats, luck: Floats
) -> Floats:
    """The best's chance of the title in each sample. Only the others' ties are simulated.

    `behind` has a row of distances behind the best for each sample. `luck` is standard normal, by
    round, sample and entrant, with a column for byes.
    """
    behind = np.pad(behind, ((0, 0), (0, 1)), constant_values=BYE_WEAKNESS)
    lines = np.tile(plan.line, (len(behind), 1))
    chances, rows = np.ones(len(behind)), np.arange(len(behind))[:, None]
    for number, noise in enumerate(luck):
        first, second = opponents(lines)
        first_gap, second_gap = behind[rows, first], behind[rows, second]
        odds = model.win_chance(second_gap - first_gap, hosts[first, second])
        chances *= np.where(first_gap == 0, odds, np.where(second_gap == 0, 1 - odds, 1)).prod(
            axis=1
        )
        lucky = sample_wins(odds, noise[rows, first] - noise[rows, second])
        won = (first_gap == 0) | (lucky & (second_gap != 0))
        lines = np.where(won, first, second)
        if number == 0 and plan.next_lines is not None:
            lines = plan.next_lines[~won @ (1 << np.arange(won.shape[1]))]
    return chances
