"""The chance of winning a tie: one game, a best-of-n series or a chess match with a decider."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import sqrt

import numpy as np
from scipy.special import ndtr, ndtri

from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.length import has_draws
from pairwatch.core.pairing.knockout.state import progress_of
from pairwatch.core.strength.priors import LARGEST_PRIOR, advantage_variance, home_advantage

_REACH = 7.0  # standard deviations of one game's luck
_TABLE_STEPS = 1 << 14
_ADVANTAGE_NODES = 9


@dataclass(frozen=True, slots=True)
class TieFormat:
    """Sides alternate from game to game, and a level tie goes to one neutral decider.

    A single game is the paper's Φ(lead + η), which has no draws.
    """

    games: int = 1
    draw_threshold: float = 0.0
    advantage: float = 0.0
    advantage_variance: float = 0.0

    def win_chance(self, lead: Floats) -> Floats:
        """The chance for the host of the first game, who is stronger by `lead`."""
        if self.games == 1:
            return np.asarray(ndtr(self.win_probit(lead)))
        table = _tabled(self)
        place = np.clip((lead / self._widest_lead + 1) * (_TABLE_STEPS / 2), 0, _TABLE_STEPS)
        below = np.minimum(place.astype(np.int64), _TABLE_STEPS - 1)
        return np.asarray(table[below] + (place - below) * np.diff(table)[below])

    def win_probit(self, lead: Floats) -> Floats:
        """Φ⁻¹ of `win_chance`, which for one game needs no Φ at all."""
        if self.games == 1:
            return (lead + self.advantage) / self.luck
        return probit(self.win_chance(lead))

    def neutral(self) -> "TieFormat":
        return replace(self, advantage=0.0, advantage_variance=0.0)

    def reversed(self) -> "TieFormat":
        """The tie as the first game's visitor sees it."""
        return replace(self, advantage=-self.advantage)

    @property
    def has_better_side(self) -> bool:
        return self.games % 2 == 1 and self.advantage != 0

    @property
    def luck(self) -> float:
        """The spread of one game's luck, to which an uncertain advantage adds."""
        return sqrt(1 + self.advantage_variance)

    @property
    def safe_lead(self) -> float:
        """A lead at which the tie is as good as never lost."""
        return float(self._leads[np.searchsorted(_tabled(self), 1 - 1e-11)])

    @property
    def _widest_lead(self) -> float:
        return _REACH * self.luck + abs(self.advantage) + self.draw_threshold

    @property
    def _leads(self) -> Floats:
        return np.linspace(-self._widest_lead, self._widest_lead, _TABLE_STEPS + 1)


ONE_GAME = TieFormat()


def probit(chance: Floats) -> Floats:
    return np.asarray(ndtri(np.clip(chance, 0.0, 1.0)))  # a sum of chances may round to over 1


def tie_format(event: Tournament, options: Options, games: int | None = None) -> TieFormat:
    """A tie of so many games: by default, as in the round that is in play or comes next."""
    eta = home_advantage(event, options)
    if not abs(eta) < LARGEST_PRIOR:
        raise InputError(f"A home advantage of {eta:g} is impossible.", "Give one such as 0.1.")
    return TieFormat(
        games or progress_of(event, options).next_length,
        options.draw_threshold if has_draws(event) else 0.0,
        eta,
        advantage_variance(event, options),
    )


@lru_cache(maxsize=16)
def _tabled(tie: TieFormat) -> Floats:
    return series_chance(tie._leads, tie, [(-1) ** game for game in range(tie.games)])


def series_chance(lead: Floats, tie: TieFormat, sides: Sequence[int], ahead: int = 0) -> Floats:
    """The chance of a side that is `ahead` by so many wins, with games to come on these sides.

    The games share one advantage, so its uncertainty is averaged over whole series.
    """
    count = _ADVANTAGE_NODES if tie.advantage_variance else 1
    nodes, weights = np.polynomial.hermite_e.hermegauss(count)
    etas = tie.advantage + sqrt(tie.advantage_variance) * nodes
    final_leads = ahead + np.arange(-len(sides), len(sides) + 1)[:, None]
    worth = (final_leads > 0) + (final_leads == 0) * ndtr(lead)
    chances = [(_margins(lead, eta, tie, sides) * worth).sum(axis=0) for eta in etas]
    chance: Floats = np.average(chances, axis=0, weights=weights)
    return chance


def _margins(lead: Floats, eta: float, tie: TieFormat, sides: Sequence[int]) -> Floats:
    """The chances of each margin of wins. Playing out a decided series changes nothing."""
    margins = np.ones((1, len(lead)))
    for side in sides:
        edge = lead + side * eta
        win, loss = ndtr(edge - tie.draw_threshold), ndtr(-edge - tie.draw_threshold)
        before, margins = margins, np.zeros((len(margins) + 2, len(lead)))
        margins[:-2] += before * loss
        margins[1:-1] += before * (1 - win - loss)
        margins[2:] += before * win
    return margins
