"""The chance that an entrant is the best and wins (Glickman 2008, equation 12), if correlated.

One set of scrambled Sobol points serves every pair: each point is a draw of all the strengths,
and adds to the row of the entrant who is best in it.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import ndtr, ndtri

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.pairing.knockout.series import ONE_GAME, TieFormat
from pairwatch.core.strength.priors import Prior

_STRENGTHS_DRAWN = 1 << 24
MOST_POINTS = 1 << 18
_FEWEST_POINTS = 1 << 14
_BATCH = 1 << 10
_BITS = 30
_LEADS = np.arange(1 << 16) / 4096  # leads are kept in two bytes each, as places in this list


class SampledChances:
    """The same tables as `Chances`, for a prior with a full covariance."""

    def __init__(self, prior: Prior, most_points: int = MOST_POINTS) -> None:
        # The first Sobol coordinates are the most even, so the likeliest contenders get them.
        order = np.argsort(-prior.mean - 2 * np.sqrt(prior.variance), kind="stable")
        self._places = np.argsort(order)
        ordered = prior.among(order.tolist())
        given_rivals = _GivenRivals(ordered)
        winners, leads, shares = [], [], []
        for normals in _normals(len(order), most_points):
            drawn = ordered.from_normals(normals)
            lead = drawn.max(axis=1, keepdims=True) - drawn
            winners.append(drawn.argmax(axis=1))
            leads.append(np.minimum(lead / _LEADS[1] + 0.5, len(_LEADS) - 1).astype(np.uint16))
            shares.append(given_rivals.chance_of_best(normals, lead, winners[-1]))
        winner, share = np.concatenate(winners), np.mean(shares, axis=0)
        counts = np.bincount(winner, minlength=len(order))
        by_winner = np.concatenate(leads)[np.argsort(winner, kind="stable")]
        self._leads = np.split(by_winner, np.cumsum(counts)[:-1])
        self._weights = share / share.sum() / np.maximum(counts, 1)
        self.best: Floats = share[self._places] / share.sum()

    def advance(self, tie: TieFormat = ONE_GAME) -> Floats:
        table = self.best[:, None] - self._upsets(tie)
        np.fill_diagonal(table, 0.0)
        return table

    def risk(self, tie: TieFormat = ONE_GAME) -> Floats:
        at_home = self._upsets(tie)
        return at_home + (self._upsets(tie.reversed()) if tie.has_better_side else at_home).T

    def _upsets(self, tie: TieFormat) -> Floats:
        """[i, j] is the chance that i is the best and, at home, loses to j."""
        loss = 1 - tie.win_chance(_LEADS)
        table = np.array([loss[leads].sum(axis=0) for leads in self._leads])
        table *= self._weights[:, None]
        return table[np.ix_(self._places, self._places)]


class _GivenRivals:
    """Each entrant's chance of being best, given the gaps among the others, is known exactly.

    Its average errs far less than a count of the draws in which the entrant is best.
    """

    def __init__(self, prior: Prior) -> None:
        inverse = np.linalg.inv(prior.root)
        shift = inverse.sum(axis=0)  # moves all the strengths alike, which changes no gap
        inverse -= np.outer(inverse @ shift, shift) / (shift @ shift)
        self._sharpness = np.linalg.norm(inverse, axis=1)
        self._surprise = inverse.T / self._sharpness

    def chance_of_best(self, normals: Floats, lead: Floats, winner: Ints) -> Floats:
        """The average over some draws, in which the winner is ahead of each by `lead`."""
        behind, own = lead.copy(), (np.arange(len(lead)), winner)
        behind[own] = np.inf
        behind[own] = -behind.min(axis=1)
        chance: Floats = ndtr(-behind * self._sharpness - normals @ self._surprise).mean(axis=0)
        return chance


def _normals(size: int, most_points: int) -> Iterator[Floats]:
    from scipy.stats.qmc import Sobol  # slow to import, and only correlated priors need it

    wanted = _STRENGTHS_DRAWN >> (size - 1).bit_length()
    points = Sobol(size, bits=_BITS, seed=0)
    for _ in range(min(max(wanted, _FEWEST_POINTS), most_points) // _BATCH):
        yield ndtri(points.random(_BATCH) + 0.5 ** (_BITS + 1))
