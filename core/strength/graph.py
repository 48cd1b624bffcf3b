"""Linear algebra on the graph of games, in which each game ties two strengths together."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Floats, Ints, totals

STRIP_ROWS = 256
SPARSE_FROM = 1500  # below this size, importing SciPy takes longer than it saves


def strips(size: int, height: int | None = None) -> Iterator[slice]:
    """Cut a square matrix into runs of rows: few enough to hold, enough for fast products."""
    height = height or STRIP_ROWS
    return (slice(start, min(start + height, size)) for start in range(0, size, height))


class GameGraph(NamedTuple):
    """The precision I + S L S, with L the weighted Laplacian and S the prior deviations.

    Measuring each strength in its prior deviation keeps this regular at a variance of zero.
    Under a correlated prior its `root` takes the place of S, and the algebra is dense.
    """

    deviation: Floats
    home: Ints
    away: Ints
    weight: Floats
    root: Floats | None = None

    def net(self, per_game: Floats) -> Floats:
        """Credit each game's value to its home side and debit it from its away side."""
        size = len(self.deviation)
        return totals(self.home, per_game, size) - totals(self.away, per_game, size)

    def degree(self) -> Floats:
        """The total weight of each entrant's games."""
        size = len(self.deviation)
        return totals(self.home, self.weight, size) + totals(self.away, self.weight, size)

    def to_strengths(self, shift: Floats) -> Floats:
        """A shift in prior deviations, in model units."""
        return self.deviation * shift if self.root is None else shift @ self.root

    def to_deviations(self, slope: Floats) -> Floats:
        """A slope by the strengths, as one by the shifts."""
        return self.deviation * slope if self.root is None else self.root @ slope

    def solve(self, target: Floats) -> Floats:
        """Divide by the precision, by conjugate gradients: each step is linear in the games."""
        if self.root is not None:
            coupling = self.root @ self._dense(self.degree(), self.weight) @ self.root.T
            return np.linalg.solve(np.eye(len(target)) + coupling, target).astype(np.float64)
        diagonal = self._diagonal()
        solution, residual = np.zeros_like(target), target.copy()
        direction = residual / diagonal
        size = first_size = residual @ direction
        for _ in range(2 * len(target) + 20):
            if size <= 1e-12 * first_size:
                break
            image = self._times(direction)
            length = size / (direction @ image)
            solution += length * direction
            residual -= length * image
            scaled = residual / diagonal
            size, last_size = residual @ scaled, size
            direction = scaled + size / last_size * direction
        return solution

    def covariance(self) -> Floats:
        """The strengths' dense covariance, S (I + S L S)^-1 S."""
        if self.root is not None:
            matrix = self.root.T @ self.solve(self.root)
            return (matrix + matrix.T) / 2
        coupling = self.weight * self.deviation[self.home] * self.deviation[self.away]
        if len(self.deviation) >= SPARSE_FROM:
            from pairwatch.core.strength.sparse_inverse import sparse_inverse

            matrix = sparse_inverse(self._diagonal(), self.home, self.away, -coupling)
        else:
            precision = self._dense(self._diagonal(), coupling)
            matrix = np.linalg.inv(precision).astype(np.float64, copy=False)
        matrix *= self.deviation
        matrix *= self.deviation[:, None]
        return matrix

    def _dense(self, diagonal: Floats, per_game: Floats) -> Floats:
        matrix = np.diag(diagonal)
        np.subtract.at(matrix, (self.home, self.away), per_game)
        np.subtract.at(matrix, (self.away, self.home), per_game)
        return matrix

    def _diagonal(self) -> Floats:
        return 1 + self.deviation**2 * self.degree()

    def _times(self, vector: Floats) -> Floats:
        shift = self.deviation * vector
        pull = self.net(self.weight * (shift[self.home] - shift[self.away]))
        return vector + self.deviation * pull
