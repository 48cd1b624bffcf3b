"""The ladder's utility: what a game's result is expected to tell about the strengths.

Glickman and Jensen (2005), "Adaptive paired comparison design", maximise the expected
Kullback-Leibler gain, which is the mutual information of the result and the strengths.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.strength.outcomes import chances

NODES = 24
# The table's axes are m / sqrt(1 + s²) and s² / (1 + s²), along which the gain is nearly linear.
LEAD_CELLS, WIDEST_LEAD = 128, 6.0
VARIANCE_CELLS, MOST_VARIANCE = 48, 0.96


def information(
    mean: Floats, deviation: Floats, link: Callable[[Floats], Sequence[Floats]]
) -> Floats:
    """The gain in nats from a game whose lead is normal. `link` gives each result's chance."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(NODES)
    weights /= weights.sum()
    results = link(mean[..., None] + deviation[..., None] * nodes)
    gain: Floats = np.sum(
        [_entropy(chance @ weights) - _entropy(chance) @ weights for chance in results], 0
    )
    return gain


def _entropy(chance: Floats) -> Floats:
    return -chance * np.log(np.maximum(chance, 1e-300))


@dataclass(frozen=True, slots=True)
class LadderUtility:
    """`information` for blocks of pairs, interpolated: one integral a pair would be too slow."""

    strength: Floats
    covariance: Floats
    draw_threshold: float

    def __call__(self, rows: slice, columns: slice) -> Floats:
        own = self.covariance.diagonal()
        variance = own[rows, None] + own[columns] - 2 * self.covariance[rows, columns]
        lead = np.abs(self.strength[rows, None] - self.strength[columns]) / np.sqrt(1 + variance)
        row, down = _cell(lead / WIDEST_LEAD, LEAD_CELLS)
        column, across = _cell(variance / (1 + variance) / MOST_VARIANCE, VARIANCE_CELLS)
        table = _table(self.draw_threshold)
        near = table[row, column] * (1 - across) + table[row, column + 1] * across
        far = table[row + 1, column] * (1 - across) + table[row + 1, column + 1] * across
        return near * (1 - down) + far * down


def _cell(share: Floats, cells: int) -> tuple[Ints, Floats]:
    place = np.clip(share, 0, 1) * cells
    cell = np.minimum(place.astype(np.int64), cells - 1)
    return cell, place - cell


@lru_cache(maxsize=4)
def _table(draw_threshold: float) -> Floats:
    lead = np.linspace(0, WIDEST_LEAD, LEAD_CELLS + 1)[:, None]
    variance_share = np.linspace(0, MOST_VARIANCE, VARIANCE_CELLS + 1)
    link = partial(chances, threshold=draw_threshold)
    return information(
        lead / np.sqrt(1 - variance_share), np.sqrt(variance_share / (1 - variance_share)), link
    )
