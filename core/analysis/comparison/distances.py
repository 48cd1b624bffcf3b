"""How far apart rankings are (Csató 2013, Section 4). Each row of `ranks` is one ranking."""

import numpy as np

from pairwatch.core.arrays import Floats


def mid_ranks(ranks: Floats) -> Floats:
    """Number one ranking from 1, giving tied entrants the mean of the places that they fill."""
    ordered = np.sort(ranks)
    return (np.searchsorted(ordered, ranks) + np.searchsorted(ordered, ranks, "right") + 1) / 2


def spearman(ranks: Floats) -> Floats:
    """The correlations of mid-ranks. A ranking in which all are tied has none: NaN."""
    centred = ranks - ranks.mean(axis=1, keepdims=True)
    products = centred @ centred.T
    with np.errstate(invalid="ignore"):
        rho: Floats = products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    return rho


def tau(ranks: Floats) -> Floats:
    """Definition 1: the Euclidean distances between the logarithms of the ranks."""
    return euclidean(np.log(ranks))


def euclidean(points: Floats) -> Floats:
    return np.array([np.linalg.norm(points - point, axis=1) for point in points])
