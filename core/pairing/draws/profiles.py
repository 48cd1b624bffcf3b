"""A quick model of a bracket's worth, free of the luck of games, for the search to climb.

Given the best entrant's strength, independent priors stay independent. So the draws are sorted
into bands by that strength, and in each band an entrant is a profile: a histogram of how far they
stand behind the best, with a first cell for being the best and a last for being a bye. The winner
of a tie is a profile too, bilinear in those of the two sides.
"""

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.pairing.knockout.series import TieFormat

_BANDS = 12
_STEPS = 16
_FARTHEST = 12.0  # behind the best, in units


class Profiles:
    """Arrays end in the axes of band and cell. `of[i]` is survivor i, and `of[-1]` a bye."""

    def __init__(self, behind: Floats, lead: Floats, weights: Floats, tie: TieFormat) -> None:
        """Each draw has a row of distances `behind` the best, and the best's `lead` on all."""
        marks = np.linspace(0, 1, _STEPS) ** 1.5 * np.clip(behind.max(), 1e-6, _FARTHEST)
        self.of = _histograms(behind, _bands(lead), weights, marks)
        # [y, x] is the chance that cell x beats cell y. There is one best, who is never beaten
        # by an entrant who counts: a bracket that loses the best is worth nothing.
        self.kernel = np.zeros((_STEPS + 2,) * 2)
        self.kernel[1:-1, :-1] = tie.neutral().win_chance(marks[:, None] - np.append(0, marks))
        self.kernel[-1] = np.append(np.ones(_STEPS + 1), 0.5)

    def beating(self, profiles: Floats) -> Floats:
        """For each cell, the chance of beating these."""
        return (profiles.reshape(-1, _STEPS + 2) @ self.kernel).reshape(profiles.shape)

    def winner(self, first: Floats, second: Floats) -> Floats:
        return first * self.beating(second) + second * self.beating(first)

    def rounds(self, line: Ints) -> list[Floats]:
        """Who stands in each place of each round of a fixed bracket, down to the champion."""
        rounds = [self.of[line]]
        while (half := len(rounds[-1]) // 2) > 0:
            wins = rounds[-1] * self.beating(rounds[-1])[::-1]
            rounds.append(wins[:half] + wins[: half - 1 : -1])
        return rounds

    def worth(self, line: Ints) -> float:
        """The chance that the best wins a fixed bracket."""
        return float(self.rounds(line)[-1][..., 0].sum())

    def slopes(self, rounds: list[Floats]) -> list[Floats]:
        """The derivative of the worth by each cell of `rounds`."""
        slopes = [np.zeros_like(rounds[-1])]
        slopes[0][..., 0] = 1.0
        for places in rounds[-2::-1]:
            onward, rivals = np.concatenate([slopes[0], slopes[0][::-1]]), places[::-1]
            slopes.insert(0, onward * self.beating(rivals) + (onward * rivals) @ self.kernel.T)
        return slopes


def _bands(lead: Floats) -> Ints:
    edges = np.quantile(lead, np.linspace(0, 1, _BANDS + 1)[1:-1])
    return np.searchsorted(edges, lead)


def _histograms(behind: Floats, bands: Ints, weights: Floats, marks: Floats) -> Floats:
    """Each distance is shared between the two nearest marks, which keeps its mean."""
    profiles = np.zeros((behind.shape[1] + 1, _BANDS, _STEPS + 2))
    profiles[-1, :, -1] = 1.0
    starts, cells = bands * (_STEPS + 2), profiles[0].size
    for profile, distances in zip(profiles, behind.T, strict=False):
        place = np.where(distances > 0, np.interp(distances, marks, np.arange(_STEPS) + 1), 0)
        below = place.astype(np.int64)
        upper = (place - below) * weights
        below += starts
        counts = np.bincount(below, weights - upper, cells) + np.bincount(below + 1, upper, cells)
        profile[:] = counts.reshape(profile.shape)
    others = profiles[..., 1:]
    others[others.sum(axis=-1) == 0, 0] = 1.0  # always the best in this band
    others /= others.sum(axis=-1, keepdims=True)
    return profiles
