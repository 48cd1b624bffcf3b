"""How a lead in strength turns into a result: an ordered probit with one draw threshold.

The side that leads by d wins with chance Phi(d - threshold) and loses with Phi(-d - threshold).
"""

from functools import lru_cache
from math import erfc, log, pi, sqrt
from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Floats

NARROWEST_DRAW = 1e-3  # a draw that did happen must not have the chance 0
FAR_TAIL = 100.0  # beyond it the curvature is 1, and its formula cancels badly
WIDEST_LEAD, CELLS_PER_UNIT = 8, 64
_TABLED_LEADS = np.arange(2 * WIDEST_LEAD * CELLS_PER_UNIT + 2) / CELLS_PER_UNIT - WIDEST_LEAD
LOG_PEAK = -log(2 * pi) / 2
SERIES_BELOW = -30.0  # erfc underflows a little further out


class LogChance(NamedTuple):
    """A result's log chance, with its first and its negated second derivative in the lead."""

    value: Floats
    slope: Floats
    curvature: Floats


def chances(lead: Floats, threshold: float) -> tuple[Floats, Floats, Floats]:
    """The chances of a win, a draw and a loss."""
    win, loss = cdf(lead - threshold), cdf(-lead - threshold)
    return win, np.maximum(1 - win - loss, 0), loss


def edge(lead: Floats, threshold: float) -> Floats:
    """The expected score less a half, to within 1e-5: interpolated, as every pair needs one."""
    return _interpolated(_tabled_edges(threshold), lead)


def fisher_information(lead: Floats, threshold: float) -> Floats:
    """The precision that one game is expected to add to the lead, interpolated likewise."""
    return _interpolated(_tabled_information(threshold), lead)


def _interpolated(table: Floats, lead: Floats) -> Floats:
    place = (np.clip(lead, -WIDEST_LEAD, WIDEST_LEAD) + WIDEST_LEAD) * CELLS_PER_UNIT
    cell = place.astype(np.intp)  # np.interp would search for it, which takes most of its time
    below = table[cell]
    between: Floats = below + (table[1:][cell] - below) * (place - cell)
    return between


@lru_cache(maxsize=4)
def _tabled_edges(threshold: float) -> Floats:
    win, _, loss = chances(_TABLED_LEADS, threshold)
    return (win - loss) / 2


@lru_cache(maxsize=4)
def _tabled_information(threshold: float) -> Floats:
    win, draw, loss = chances(_TABLED_LEADS, threshold)
    return (
        win * log_win(_TABLED_LEADS, threshold).curvature
        + draw * log_draw(_TABLED_LEADS, threshold).curvature
        + loss * log_win(-_TABLED_LEADS, threshold).curvature
    )


def log_win(lead: Floats, threshold: float) -> LogChance:
    excess = lead - threshold
    value, slope = log_cdf_and_slope(excess)
    curvature = np.where(excess < -FAR_TAIL, 1.0, slope * (slope + excess))
    return LogChance(value, slope, curvature)


def log_draw(lead: Floats, threshold: float) -> LogChance:
    half_width = max(threshold, NARROWEST_DRAW)
    # Mirrored into the lower tail, where the distribution function keeps its digits.
    upper, lower = half_width - np.abs(lead), -half_width - np.abs(lead)
    log_upper, slope_upper = log_cdf_and_slope(upper)
    log_lower, slope_lower = log_cdf_and_slope(lower)
    below = np.exp(log_lower - log_upper)
    at_upper, at_lower = slope_upper / (1 - below), slope_lower * below / (1 - below)
    pull = at_upper - at_lower
    curvature = np.where(upper < -FAR_TAIL, 1.0, pull**2 + upper * at_upper - lower * at_lower)
    return LogChance(log_upper + np.log1p(-below), -np.sign(lead) * pull, curvature)


def cdf(x: Floats) -> Floats:
    """The normal one. Importing SciPy's takes several times as long as pairing 150 entrants."""
    values = map(erfc, (x / -sqrt(2)).ravel().tolist())
    return np.fromiter(values, np.float64, x.size).reshape(x.shape) / 2


def log_cdf_and_slope(x: Floats) -> tuple[Floats, Floats]:
    """The log of `cdf`, and the density over `cdf`, both exact far into the lower tail."""
    near, far = np.maximum(x, SERIES_BELOW), np.minimum(x, SERIES_BELOW)
    log_near = np.log(cdf(near))
    slope_near = np.exp(LOG_PEAK - near**2 / 2 - log_near)
    slope_far = -far  # Laplace's continued fraction
    for depth in range(6, 0, -1):
        slope_far = depth / slope_far - far
    log_far = LOG_PEAK - far**2 / 2 - np.log(slope_far)
    is_far = x < SERIES_BELOW
    return np.where(is_far, log_far, log_near), np.where(is_far, slope_far, slope_near)
