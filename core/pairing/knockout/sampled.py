"""The chance that an entrant is the best and wins (Glickman 2008, equation 12), if correlated.

One set of scrambled Sobol points serves every pair: each point is a draw of all the strengths,
and adds to the row of the entrant who is best in it.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import ndtri

from pairwatch.core.arrays import Floats
from pairwatch.core.pairing.knockout.series import ONE_GAME, TieFormat
from pairwatch.core.strength.priors import Prior

_POINTS = 1 << 17
_BATCH = 1 << 11
_BITS = 30


class SampledChances:
    """The same tables as `Chances`, for a prior with a full covariance."""

    def __init__(self, prior: Prior) -> None:
        self._prior = prior
        self.best = self._when_best(None)[:, 0]

    def advance(self, tie: TieFormat = ONE_GAME) -> Floats:
        table = self._when_best(tie)
        np.fill_diagonal(table, 0.0)
        return table

    def risk(self, tie: TieFormat = ONE_GAME) -> Floats:
        at_home = self.best[:, None] - self._when_best(tie)
        away = self.best[:, None] - self._when_best(tie.reversed())
        return at_home + away.T

    def _when_best(self, tie: TieFormat | None) -> Floats:
        table = np.zeros((len(self._prior.mean),) * 2)
        for normals in _normals(len(table)):
            drawn = self._prior.from_normals(normals)
            leads = drawn.max(axis=1, keepdims=True) - drawn
            np.add.at(table, drawn.argmax(axis=1), tie.win_chance(leads) if tie else 1.0)
        return table / _POINTS


def _normals(size: int) -> Iterator[Floats]:
    from scipy.stats.qmc import Sobol  # slow to import, and only correlated priors need it

    points = Sobol(size, bits=_BITS, seed=0)
    for _ in range(_POINTS // _BATCH):
        yield ndtri(points.random(_BATCH) + 0.5 ** (_BITS + 1))
