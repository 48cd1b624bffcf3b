"""The logarithmic least squares method for incomplete matrices (Csató 2013, Section 2)."""

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.standings.graph import solve_laplacian
from pairwatch.core.standings.ratios import Comparisons


def llsm_log_weights(met: Comparisons) -> Floats:
    """Minimise the sum of (log ratio - log w[first] + log w[second])² on a connected graph."""
    return solve_laplacian(met, np.ones(len(met.first)), met.log_ratio)


def home_log_ratio(met: Comparisons, sides: Floats) -> float | None:
    """Fit one more unknown, which is added to `first` wherever `sides` is 1.

    Only the part of `sides` that the weights cannot mimic tells of it. There is no answer
    while that part is worth less than one game.
    """
    apart = sides - met.gaps(solve_laplacian(met, np.ones(len(sides)), sides))
    games_worth = float(apart @ apart)
    return float(apart @ met.log_ratio) / games_worth if games_worth >= 1 else None


def normalised(log_weights: Floats) -> Floats:
    """Weights that sum to 1. Their logarithms may span more than a float can hold."""
    weights: Floats = np.exp(log_weights - log_weights.max())
    return weights / float(weights.sum())
