"""Exchangeable survivors, such as the unrated, who are placed by seed and not by noise."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from pairwatch.core.arrays import Ints
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results


def exchangeable_groups(
    model: KnockoutModel, history: Sequence[Results], survivors: Ints
) -> list[list[int]]:
    """Groups of survivors with equal independent priors and wins over exchangeable opponents."""
    prior = model.prior
    if prior.covariance is not None:
        return []
    kinds: list[Hashable] = list(zip(prior.mean.tolist(), prior.variance.tolist(), strict=True))
    for results in history:
        for winner, loser, side in zip(*(column.tolist() for column in results), strict=True):
            if loser != model.bye:
                kinds[winner] = kinds[winner], kinds[loser], side * model.tie.has_better_side
    groups = defaultdict(list)
    for number, seed in enumerate(survivors):
        groups[kinds[seed]].append(number)
    return [group for group in groups.values() if len(group) > 1]


def by_seed(line: Ints, groups: Sequence[list[int]], bye: int) -> Ints:
    """The same line, with each group's byes and then its earlier places given in order of seed."""
    ordered, best_first = line.copy(), np.argsort(line[::-1] != bye, kind="stable")
    for group in groups:
        ordered[best_first[np.isin(line[best_first], group)]] = group
    return ordered
