"""The chance that an entrant is the best and wins (Glickman 2008, equation 12).

With independent priors that integral has one dimension, the best entrant's strength t:
W[i, j] = ∫ f_i(t) ∏_{k≠i} F_k(t) · P(t beats j | θ_j < t) dt. One grid of t serves every pair,
so the whole table is a matrix product.
"""

import numpy as np
from scipy.special import log_ndtr, ndtr, owens_t

from pairwatch.core.arrays import Floats
from pairwatch.core.pairing.knockout.sampled import MOST_POINTS, SampledChances
from pairwatch.core.pairing.knockout.series import ONE_GAME, TieFormat
from pairwatch.core.strength.priors import Prior

_REACH = 7.0  # standard deviations, beyond which lies 1e-12 of a prior
_PANEL_RULE = np.polynomial.legendre.leggauss(12)
_SERIES_RULE = np.polynomial.legendre.leggauss(32)
# A strength known exactly gets this spread, so that equals share the chance of being best.
_LEAST_SPREAD = 1e-9


class Chances:
    """The integrand's factors on a grid, for independent normal priors."""

    def __init__(self, mean: Floats, variance: Floats) -> None:
        spread = np.maximum(np.sqrt(variance), _LEAST_SPREAD)
        # Strengths are measured from the highest lower bound, where the finest detail lies.
        mean = mean - mean[np.argmax(mean - _REACH * spread)]
        nodes, weights = _grid(mean, spread)
        self._spread = spread[:, None]
        self._margin = nodes - mean[:, None]
        standard = self._margin / self._spread
        log_below = log_ndtr(standard)
        log_density = log_below.sum(axis=0) - log_below - standard**2 / 2
        self._best_at: Floats = np.exp(log_density) * weights / (self._spread * np.sqrt(2 * np.pi))

    @property
    def best(self) -> Floats:
        """Each entrant's chance of being the best."""
        chance: Floats = self._best_at.sum(axis=1)
        return chance

    def advance(self, tie: TieFormat = ONE_GAME) -> Floats:
        """The paper's matrix: [i, j] is the chance that i is the best and, at home, beats j."""
        table = self._best_at @ (1 - self._upset_by(tie)).T
        np.fill_diagonal(table, 0.0)
        return table

    def risk(self, tie: TieFormat = ONE_GAME) -> Floats:
        """[i, j] is the chance that the best entrant goes out when i is at home to j."""
        by_visitor = self._upset_by(tie)
        by_host = self._upset_by(tie.reversed()) if tie.has_better_side else by_visitor
        host, visitor = np.hstack([self._best_at, by_host]), np.hstack([by_visitor, self._best_at])
        table: Floats = host @ visitor.T
        return table

    def _upset_by(self, tie: TieFormat) -> Floats:
        """The chance that each entrant, though weaker, beats a host of strength t."""
        if tie.games > 1:
            return _upset_in_series(self._margin, self._spread, tie)
        luck = tie.luck
        return _upset_in_game(self._margin / luck, self._spread / luck, tie.advantage / luck)


def chances_of(prior: Prior, most_points: int = MOST_POINTS) -> Chances | SampledChances:
    """`most_points`, a power of two from 1,024, trades a correlated table's accuracy for time."""
    if prior.covariance is None or not np.triu(prior.covariance, 1).any():
        return Chances(prior.mean, prior.variance)
    return SampledChances(prior, most_points)


def _upset_in_game(margin: Floats, spread: Floats, eta: float) -> Floats:
    """Owen's (1956) formula for two correlated normal variables.

    They are the entrant's strength, and that strength with the luck of the game.
    """
    margin = _nonzero(margin)
    lead = _nonzero(margin + eta)
    weaker, beaten = margin / spread, lead / np.hypot(1, spread)
    weaker_and_beaten = (
        (ndtr(weaker) + ndtr(beaten) - (margin * lead < 0)) / 2
        - owens_t(weaker, spread * (lead - margin) / margin)
        - owens_t(beaten, (margin + (margin - lead) * spread**2) / (lead * spread))
    )
    upset: Floats = np.clip(1 - weaker_and_beaten / ndtr(weaker), 0.0, 1.0)
    return upset


def _upset_in_series(margin: Floats, spread: Floats, tie: TieFormat) -> Floats:
    """A series has no closed form: integrate over the leads at which an upset can happen."""
    lowest = np.maximum(-margin / spread, -_REACH)
    highest = np.clip((tie.safe_lead - margin) / spread, lowest, np.maximum(lowest + 3, _REACH))
    half = (highest - lowest) / 2
    upset = np.zeros_like(margin)
    for node, weight in zip(*_SERIES_RULE, strict=True):
        standard = lowest + half * (node + 1)
        loss = 1 - tie.win_chance(margin + spread * standard)
        upset += weight * np.exp(-(standard**2) / 2) * loss
    chance: Floats = upset * half / (np.sqrt(2 * np.pi) * ndtr(margin / spread))
    return np.clip(chance, 0.0, 1.0)


def _grid(mean: Floats, spread: Floats) -> tuple[Floats, Floats]:
    """Gauss-Legendre panels, each as wide as the narrowest curve that still changes there.

    The best strength lies above every prior's lower bound, so narrow priors matter only near the
    start. The panels widen from there, and their number does not grow with the field.
    """
    widths = np.concatenate([spread, np.hypot(1, spread)])
    ends = np.tile(mean, 2) + _REACH * widths
    edges, top = [(mean - _REACH * spread).max()], (mean + _REACH * spread).max()
    while edges[-1] < top:
        edges.append(edges[-1] + widths[ends > edges[-1]].min())
    nodes, weights = _PANEL_RULE
    half = np.diff(edges)[:, None] / 2
    return (np.array(edges)[:-1, None] + half * (nodes + 1)).ravel(), (half * weights).ravel()


def _nonzero(values: Floats) -> Floats:
    """Owen's formula divides by its arguments, but is continuous at zero."""
    return np.where(values == 0, 1e-30, values)
