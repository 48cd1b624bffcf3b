"""How a lead in strength turns into a result: an ordered probit with one draw threshold.

The side that leads by d wins with chance Phi(d - threshold) and loses with Phi(-d - threshold).
"""

from math import pi, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import erfcx, log_ndtr, ndtr

from pairwatch.core.arrays import Floats

NARROWEST_DRAW = 1e-3  # a draw that did happen must not have the chance 0
FAR_TAIL = 100.0  # beyond it the curvature is 1, and its formula cancels badly


class LogChance(NamedTuple):
    """A result's log chance, with its first and its negated second derivative in the lead."""

    value: Floats
    slope: Floats
    curvature: Floats


def chances(lead: Floats, threshold: float) -> tuple[Floats, Floats, Floats]:
    """The chances of a win, a draw and a loss."""
    win, loss = ndtr(lead - threshold), ndtr(-lead - threshold)
    return win, np.maximum(1 - win - loss, 0), loss


def edge(lead: Floats, threshold: float) -> Floats:
    """The expected score less a half."""
    return (ndtr(lead - threshold) - ndtr(-lead - threshold)) / 2


def log_win(lead: Floats, threshold: float) -> LogChance:
    excess = lead - threshold
    slope = _hazard(excess)
    curvature = np.where(excess < -FAR_TAIL, 1.0, slope * (slope + excess))
    return LogChance(log_ndtr(excess), slope, curvature)


def log_draw(lead: Floats, threshold: float) -> LogChance:
    half_width = max(threshold, NARROWEST_DRAW)
    # Mirrored into the lower tail, where the distribution function keeps its digits.
    upper, lower = half_width - np.abs(lead), -half_width - np.abs(lead)
    log_upper = log_ndtr(upper)
    below = np.exp(log_ndtr(lower) - log_upper)
    at_upper, at_lower = _hazard(upper) / (1 - below), _hazard(lower) * below / (1 - below)
    pull = at_upper - at_lower
    curvature = np.where(upper < -FAR_TAIL, 1.0, pull**2 + upper * at_upper - lower * at_lower)
    return LogChance(log_upper + np.log1p(-below), -np.sign(lead) * pull, curvature)


def _hazard(x: Floats) -> Floats:
    """The normal density over the distribution function, without underflow."""
    return sqrt(2 / pi) / erfcx(-x / sqrt(2))
