"""What every draw knows before the first game."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class Contest:
    """A knockout's original field, numbered by seed from 0."""

    prior: Prior
    tie: TieFormat = ONE_GAME
    seed: int = 0  # of the look-ahead's own random numbers
    effort: int = 1

    @property
    def size(self) -> int:
        return len(self.prior.mean)

    @property
    def bye(self) -> int:
        return self.size

    @cached_property
    def hosts(self) -> Bools:
        """[i, j] says whether i is at home to j, when the whole field is considered."""
        if not self.tie.has_better_side:
            return hosts_by(np.zeros((self.size,) * 2))
        return hosts_by(chances_of(self.prior).risk(self.tie))

    def win_chance(self, lead: Floats, at_home: Bools) -> Floats:
        """The chance for one who is stronger by `lead`."""
        if not self.tie.has_better_side:
            return self.tie.win_chance(lead)
        for_host = self.tie.win_chance(np.where(at_home, lead, -lead))
        return np.where(at_home, for_host, 1 - for_host)


def comes_off(chance: Floats, edge: Floats) -> Bools:
    """Whether a chance is taken by a side whose standard normal luck is `edge` above the other's.

    In a single game this is the paper's contest of performances with variance ½.
    """
    return np.asarray(ndtr(-edge / np.sqrt(2)) < chance)


def hosts_by(risk: Floats) -> Bools:
    """The host is the one who risks the best less, else the higher seed. Byes have a place too."""
    gain = np.pad(risk.T - risk, (0, 1))
    return np.where(gain == 0, np.triu(np.ones_like(gain, dtype=bool)), gain > 0)
