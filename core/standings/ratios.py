"""Results as pairwise comparison ratios (Csató 2013, Table 1)."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.errors import InputError
from pairwatch.core.model import Game
from pairwatch.core.options import Options

# The winner's ratio for 2-2, 2½-1½, 3-1, 3½-½ and 4-0.
SCALES = {
    "A": (1.0, 2.0, 3.0, 4.0, 5.0),
    "B": (1.0, 2.0, 4.0, 6.0, 8.0),
    "C": (1.0, 1.5, 2.0, 2.5, 3.0),
    "D": (1.0, 3.0, 3.5, 4.0, 5.0),
}


class Comparisons(NamedTuple):
    """Each entry says that `first` is exp(`log_ratio`) times as good as `second`."""

    size: int
    first: Ints
    second: Ints
    log_ratio: Floats

    def gaps(self, values: Floats) -> Floats:
        return values[self.first] - values[self.second]

    def merged(self) -> "Comparisons":
        """One comparison for each pair that met: the geometric mean of its ratios."""
        low, high = np.minimum(self.first, self.second), np.maximum(self.first, self.second)
        pairs, pair_of = np.unique(low * self.size + high, return_inverse=True)
        for_low = np.where(self.first == low, self.log_ratio, -self.log_ratio)
        mean = np.bincount(pair_of, for_low) / np.bincount(pair_of)
        return Comparisons(self.size, pairs // self.size, pairs % self.size, mean)


def _match_log_ratios(home: Floats, away: Floats, scale: tuple[float, ...]) -> Floats:
    """Read the scale at the winner's share of the points, so that any match length fits."""
    total = np.abs(home) + np.abs(away)
    margin = (home - away) / np.where(total > 0, total, 1.0)
    ratio = np.interp(np.abs(margin), np.linspace(0, 1, len(scale)), scale)
    return np.copysign(np.log(ratio), margin)


def log_ratios(games: Sequence[Game], matches: bool, options: Options) -> Floats:
    """The logarithm of the home side's ratio in each game."""
    home = np.array([game.home_points for game in games], dtype=np.float64)
    away = np.array([game.away_points for game in games], dtype=np.float64)
    if matches:
        scale = (1.0, *options.ratios) if options.ratios else SCALES[options.scale]
        return _match_log_ratios(home, away, scale)
    return np.clip(home - away, -1.0, 1.0) * float(np.log(options.win_ratio))


def check_scale(options: Options) -> None:
    if options.scale not in SCALES:
        raise InputError(
            f'There is no scale "{options.scale}".', f"Choose one of {', '.join(SCALES)}."
        )
    if not 1 < options.win_ratio < inf:
        raise InputError(
            f"A win ratio of {options.win_ratio:g} cannot rank a winner above a loser.",
            "Set win_ratio to a number above 1, such as 2.",
        )
    ratios = list(options.ratios)
    if ratios and not (len(ratios) == 4 and ratios == sorted(ratios) and 1 < ratios[0] < inf):
        raise InputError(
            f"The ratios {'; '.join(f'{ratio:g}' for ratio in ratios)} are not a scale.",
            "Give four numbers above 1, none less than the one before, for wins by 2½, 3, 3½ "
            'and 4 points of 4. With decimal commas, part them by semicolons: "1,5; 2; 2,5; 3".',
        )
