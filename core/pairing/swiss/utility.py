"""The Bayesian utility of a Swiss game: what it measures, and how it steers the table."""

from dataclasses import dataclass

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.strength.graph import GameGraph
from pairwatch.core.strength.outcomes import edge

RIDGE = 1.0  # as if everyone had played one game against a known opponent
PRECISION_WEIGHT = 150.0  # at the default trust, ratings then count about as in FIDE Dutch
ROUND_VARIANCE = 0.25  # what one more round adds to the variance of the scores, in wins


class Precision:
    """The fall in the total variance of the strengths that one more game brings.

    With C the inverse of the games' Laplacian plus a ridge and d = e_i - e_j, it is
    d'CCd / (1 + d'Cd). Ratings and results play no part in it.
    """

    def __init__(self, count: int, home: Ints, away: Ints, ridge: float = RIDGE) -> None:
        graph = GameGraph(np.full(count, ridge**-0.5), home, away, np.ones(len(home)))
        self._inverse = graph.covariance()
        self._squares = np.einsum("ij,ij->i", self._inverse, self._inverse)

    def __call__(self, rows: slice, columns: slice) -> Floats:
        inverse = self._inverse
        fall = of_difference(inverse[rows] @ inverse[columns].T, self._squares, rows, columns)
        return fall / (1 + of_difference(inverse[rows, columns], inverse.diagonal(), rows, columns))


def of_difference(block: Floats, diagonal: Floats, rows: slice, columns: slice) -> Floats:
    """d'Md for each d = e_row - e_column, from that block of M and its whole diagonal."""
    return diagonal[rows, None] + diagonal[columns] - 2 * block


def shortfall(strength: Floats, wins: Floats) -> Floats:
    """The centred score that each strength suggests after this round, less the one held now."""
    centred = strength - strength.mean()
    spread = max(float(centred.std()), 1e-6)
    suggested: Floats = centred / spread * np.sqrt(wins.var() + ROUND_VARIANCE)
    return suggested - (wins - float(wins.mean()))


@dataclass(frozen=True, slots=True)
class SwissUtility:
    """Precision and steering, blended. Call it with the rows and columns wanted."""

    precision: Precision
    strength: Floats
    shortfall: Floats
    draw_threshold: float
    trust: float

    def steering(self, rows: slice, columns: slice) -> Floats:
        """To first order, the expected fall in the squared gap between table and strengths."""
        favoured = edge(self.strength[rows, None] - self.strength[columns], self.draw_threshold)
        return favoured * (self.shortfall[rows, None] - self.shortfall[columns])

    def __call__(self, rows: slice, columns: slice) -> Floats:
        measured = PRECISION_WEIGHT * self.precision(rows, columns)
        return (1 - self.trust) * measured + self.trust * self.steering(rows, columns)
