"""The model of a knockout: its field's prior and the chance of winning a tie."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.pairing.knockout.chances import chances_of
from pairwatch.core.pairing.knockout.series import ONE_GAME, TieFormat
from pairwatch.core.strength.priors import Prior

BYE_WEAKNESS = 1e15  # how far a bye stands below any entrant


class Results(NamedTuple):
    """One round's decided ties. In a simulation each array has a row for every event."""

    winners: Ints
    losers: Ints
    sides: Ints  # the winner's in the first game: 1 at home, -1 away, 0 unknown

    def of_event(self, event: int) -> "Results":
        return Results(*(column[event] for column in self))


@dataclass(frozen=True)
class KnockoutModel:
    """The original field's prior, numbered by seed from 0, and the format of its ties."""

    prior: Prior
    tie: TieFormat = ONE_GAME  # of the round at hand
    seed: int = 0  # of the look-ahead's own random numbers
    effort: int = 1
    later: tuple[TieFormat, ...] = ()  # of the following rounds; the last one holds to the end
    earlier: tuple[TieFormat, ...] = ()  # of each round of the history; any others are as `tie`

    @property
    def size(self) -> int:
        return len(self.prior.mean)

    @property
    def bye(self) -> int:
        return self.size

    def after(self, rounds: int) -> "KnockoutModel":
        """The model once so many more rounds have been played."""
        return self._next.after(rounds - 1) if rounds and self.later else self

    @cached_property
    def _next(self) -> "KnockoutModel":
        earlier = (*self.earlier, self.tie)
        return replace(self, tie=self.later[0], later=self.later[1:], earlier=earlier)

    @cached_property
    def hosts(self) -> Bools:
        """[i, j] says whether i is at home to j, when the whole field is considered."""
        if not self.tie.has_better_side:
            return hosts_by(np.zeros((self.size,) * 2))
        return hosts_by(chances_of(self.prior).risk(self.tie))

    def win_chance(self, lead: Floats, at_home: Bools) -> Floats:
        """The chance that a side which is stronger by `lead` wins the tie."""
        if not self.tie.has_better_side:
            return self.tie.win_chance(lead)
        for_host = self.tie.win_chance(np.where(at_home, lead, -lead))
        return np.where(at_home, for_host, 1 - for_host)

    def win_probit(self, lead: Floats, at_home: Bools) -> Floats:
        """Φ⁻¹ of `win_chance`."""
        if not self.tie.has_better_side:
            return self.tie.win_probit(lead)
        side = 2.0 * at_home - 1
        return side * self.tie.win_probit(side * lead)


def sample_wins(chance: Floats, edge: Floats) -> Bools:
    """Sample the winners of ties from win probabilities and differences of standard normal noise.

    The first side wins where Φ(-edge / √2) < chance, so with probability `chance`. For one game
    this compares performances of variance ½ (Glickman 2008, Section 3).
    """
    return np.asarray(ndtr(-edge / np.sqrt(2)) < chance)


def hosts_by(risk: Floats) -> Bools:
    """[i, j] says whether i hosts j: by lower risk, then by seed. The last index is the bye."""
    gain = np.pad(risk.T - risk, (0, 1))
    return np.where(gain == 0, np.triu(np.ones_like(gain, dtype=bool)), gain > 0)
