"""The chance that the best entrant wins a bracket, computed without simulating its games.

Given the best entrant's strength, independent priors stay independent. So samples are sorted
into bands by that strength, and in each band an entrant is a profile: the distribution of how far
they stand behind the best, held as interpolation weights on a few Chebyshev nodes, with a first
cell for being the best and a last for being a bye. The winner of a tie is a profile too, bilinear
in those of the two sides.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.pairing.knockout.series import TieFormat

_BANDS = 16
_NODE_COUNT = 14
_BINS = 128
_LEAST_SCALE = 3.0  # units
_FARTHEST = 4.0  # scales
_NODES = chebpts1(_NODE_COUNT)
_BIN_CENTRES = np.linspace(-1, 1, 2 * _BINS + 1)[1::2]
_BINS_TO_NODES = chebvander(_BIN_CENTRES, _NODE_COUNT - 1) @ np.linalg.inv(
    chebvander(_NODES, _NODE_COUNT - 1)
)


class Samples(NamedTuple):
    """The weighted samples of all strengths in which the best entrant is still in."""

    behind: Floats  # a row of the survivors' distances behind the best, for each sample
    best: Floats  # the best's strength
    weights: Floats


@dataclass(frozen=True)
class Profiles:
    """Arrays end in the axes of band and cell."""

    of: Floats  # each survivor's, and last a bye's
    kernel: Floats  # [y, x] is the chance that cell x beats cell y; beating the best counts as 0

    @staticmethod
    def counted(parts: Iterable[Samples], tie: TieFormat) -> "Profiles | None":
        """None without a sample. The first part sets the scales, and one is held at a time."""
        filled = (part for part in parts if len(part.weights))
        if (first := next(filled, None)) is None:
            return None
        bins = _Bins(first)
        counts = sum(map(bins.count, filled), bins.count(first))
        leads = bins.distances[:, None] - np.append(0, bins.distances)
        kernel = np.zeros((_NODE_COUNT + 2,) * 2)
        kernel[1:-1, :-1] = tie.neutral().win_chance(leads)
        kernel[-1] = np.append(np.ones(_NODE_COUNT + 1), 0.5)
        return Profiles(_on_nodes(counts), kernel)

    def beating(self, profiles: Floats) -> Floats:
        """For each cell, the chance of beating these."""
        return (profiles.reshape(-1, _NODE_COUNT + 2) @ self.kernel).reshape(profiles.shape)

    def winner(self, first: Floats, second: Floats) -> Floats:
        return first * self.beating(second) + second * self.beating(first)

    def rounds(self, line: Ints) -> list[Floats]:
        """Who stands in each place of each round of a fixed bracket, down to the champion."""
        rounds = [self.of[line]]
        while (half := len(rounds[-1]) // 2) > 0:
            wins = rounds[-1] * self.beating(rounds[-1])[::-1]
            rounds.append(wins[:half] + wins[: half - 1 : -1])
        return rounds

    def title_chance(self, line: Ints) -> float:
        """The chance that the best wins a fixed bracket."""
        return float(self.rounds(line)[-1][..., 0].sum())

    def slopes(self, rounds: list[Floats]) -> list[Floats]:
        """The derivative of the title chance by each cell of `rounds`."""
        slopes = [np.zeros_like(rounds[-1])]
        slopes[0][..., 0] = 1.0
        for places in rounds[-2::-1]:
            onward, rivals = np.concatenate([slopes[0], slopes[0][::-1]]), places[::-1]
            slopes.insert(0, onward * self.beating(rivals) + (onward * rivals) @ self.kernel.T)
        return slopes


class _Bins:
    """Bands of equal width, and fine bins of distance that are narrowest among close rivals."""

    def __init__(self, samples: Samples) -> None:
        self._low, high = np.quantile(samples.best, [0.02, 0.98])
        self._band = max(high - self._low, 1e-9) / (_BANDS - 2)
        self._scale = max(_LEAST_SCALE, float(samples.behind.mean()))
        farthest = np.clip(samples.behind.max(), 1e-9, _FARTHEST * self._scale)
        self._reach = farthest / (farthest + self._scale)
        self.distances: Floats = self._scale / (2 / (self._reach * (_NODES + 1)) - 1)

    def count(self, samples: Samples) -> Floats:
        """The weight in each survivor, band and bin. Only the best is in the first bin."""
        behind, count = samples.behind, samples.behind.shape[1]
        bands = np.clip((samples.best - self._low) / self._band + 1, 0, _BANDS - 1).astype(np.int64)
        bins = np.ceil(behind / (behind + self._scale) * (_BINS / self._reach))
        cells = np.minimum(bins, _BINS).astype(np.int64)
        cells += (np.arange(count) * _BANDS + bands[:, None]) * (_BINS + 1)
        weights = np.repeat(samples.weights, count)
        counts = np.bincount(cells.ravel(), weights, count * _BANDS * (_BINS + 1))
        return np.asarray(counts.reshape(count, _BANDS, -1), dtype=np.float64)


def _on_nodes(counts: Floats) -> Floats:
    others = counts[..., 1:]
    others[others.sum(axis=-1) == 0, 0] = 1.0  # always the best in this band
    profiles = np.zeros((len(counts) + 1, _BANDS, _NODE_COUNT + 2))
    profiles[:-1, :, 0] = counts[..., 0]
    profiles[:-1, :, 1:-1] = others @ _BINS_TO_NODES / others.sum(axis=-1, keepdims=True)
    profiles[-1, :, -1] = 1.0
    return profiles
