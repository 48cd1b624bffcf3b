"""Ranks from values. Equal values share the best rank of their group."""

from math import inf

import numpy as np

from pairwatch.core.arrays import Floats, Ints

_SAME = 1e-9


def shared_ranks(values: Floats) -> tuple[Ints, Floats]:
    """Rank the highest first, and give values that differ only by rounding one value."""
    order = np.argsort(-values)
    drops = np.diff(values[order], prepend=inf) < -_SAME
    ahead = np.empty_like(order)
    ahead[order] = np.maximum.accumulate(np.arange(len(order)) * drops)
    return ahead + 1, values[order[ahead]]
