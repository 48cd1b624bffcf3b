"""The standard normal distribution, far into its lower tail.

Importing scipy.special for this would take several times as long as pairing 150 entrants.
"""

from math import erfc, log, pi, sqrt

import numpy as np

from pairwatch.core.arrays import Floats

LOG_PEAK = -log(2 * pi) / 2
SERIES_BELOW = -30.0  # erfc underflows a little further out


def cdf(x: Floats) -> Floats:
    values = map(erfc, (x / -sqrt(2)).ravel().tolist())
    return np.fromiter(values, np.float64, x.size).reshape(x.shape) / 2


def log_cdf_and_slope(x: Floats) -> tuple[Floats, Floats]:
    """The log of the distribution function, and the density over that function."""
    near, far = np.maximum(x, SERIES_BELOW), np.minimum(x, SERIES_BELOW)
    log_near = np.log(cdf(near))
    slope_near = np.exp(LOG_PEAK - near**2 / 2 - log_near)
    slope_far = -far  # Laplace's continued fraction
    for depth in range(6, 0, -1):
        slope_far = depth / slope_far - far
    log_far = LOG_PEAK - far**2 / 2 - np.log(slope_far)
    is_far = x < SERIES_BELOW
    return np.where(is_far, log_far, log_near), np.where(is_far, slope_far, slope_near)
