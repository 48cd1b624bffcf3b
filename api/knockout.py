"""Glickman's (2008) knockout on arrays. Entrants are numbered from 0.

The strengths are N(mu, covariance). A tie is the best of `games_per_tie` games, none drawn.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pairwatch.api import events
from pairwatch.api.arrays import checked_prior, entrant_pairs, table_of
from pairwatch.api.checks import checked_options
from pairwatch.api.conversion import typed
from pairwatch.core.analysis.knockout.odds import odds
from pairwatch.core.analysis.knockout.simulation import Study
from pairwatch.core.analysis.systems import are_knockouts
from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Ban, Entrant, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout import pair_knockout
from pairwatch.core.pairing.knockout.chances import chances_of
from pairwatch.core.pairing.knockout.series import TieFormat
from pairwatch.core.strength.fitted import Fitted


class Round(NamedTuple):
    pairs: list[tuple[int, int]]  # home and away
    byes: list[int]
    utility: float  # the chance that the best entrant advances


def best_probabilities(mu: ArrayLike, covariance: ArrayLike) -> Floats:
    """Each entrant's chance of being the strongest, P(θ ∈ Θ_i) in Glickman (2008, Section 2.1)."""
    return chances_of(checked_prior(mu, covariance)).best


def glickman_table(
    mu: ArrayLike, covariance: ArrayLike, *, home_advantage: float = 0.0, games_per_tie: int = 1
) -> Floats:
    """[i, j] is the chance that i is the best and, at home, beats j (Glickman 2008, equation 12).

    The diagonal is 0. Independent strengths take one quadrature, and correlated ones Sobol points.
    """
    options = _options(home_advantage, games_per_tie)
    tie = TieFormat(int(games_per_tie), advantage=options.home_advantage or 0.0)
    return chances_of(checked_prior(mu, covariance)).advance(tie)


def glickman_pairing(
    mu: ArrayLike,
    covariance: ArrayLike,
    *,
    home_advantage: float = 0.0,
    games_per_tie: int = 1,
    forbidden: ArrayLike = (),
) -> Round:
    """The round in which the best entrant most likely advances (Glickman 2008, equation 11).

    It is the maximum-weight perfect matching on `glickman_table`, without the `forbidden` pairs.
    Byes make the next round a power of two.
    """
    event = _event(mu, covariance)
    rows = table_of(forbidden, "forbidden", (2,), "two entrants")
    pairs = entrant_pairs(rows, len(event.entrants), "forbidden")
    bans = tuple(Ban(frozenset((first + 1, second + 1))) for first, second in pairs)
    found = pair_knockout(
        event.with_constraints(bans=bans), _options(home_advantage, games_per_tie)
    )
    return Round(
        [(board.home - 1, board.away - 1) for board in found.boards],
        [id_ - 1 for id_ in found.byes],
        found.utility or 0.0,
    )


def knockout_odds(
    mu: ArrayLike,
    covariance: ArrayLike,
    system: str = "knockout",
    *,
    home_advantage: float = 0.0,
    games_per_tie: int = 1,
    seed: int = 0,
) -> Floats:
    """[i, k] is the chance that i comes through round k + 1; the last column is the title.

    The knockout is simulated under `system`, in the model of Glickman (2008, Section 3).
    """
    options = _options(home_advantage, games_per_tie, seed, typed(system, str, "system"))
    system = str(options.system)
    if not are_knockouts([system]):
        raise InputError(f"{system} is not a knockout system.", 'Give one such as "knockout".')
    found = odds(_event(mu, covariance), options, system)
    return np.array([row.reaches for row in sorted(found.rows, key=lambda row: row.id)])


def simulate_knockout(
    mu: ArrayLike,
    covariance: ArrayLike,
    systems: Sequence[str] = ("random", "standard", "schwenk", "hwang", "knockout"),
    runs: int = 10_000,
    *,
    home_advantage: float = 0.0,
    games_per_tie: int = 1,
    seed: int = 0,
) -> Study:
    """How often each system's winner is truly first to fourth (Glickman 2008, Table 1)."""
    options = _options(home_advantage, games_per_tie, seed)
    study = events.simulate(_event(mu, covariance), systems, runs, options)
    if not isinstance(study, Study):
        raise InputError("Those are not knockout systems.", "Use simulate for a Swiss.")
    return study


def _options(
    home_advantage: float, games_per_tie: int, seed: int = 0, system: str = "knockout"
) -> Options:
    return checked_options(
        Options(
            system,
            home_advantage=typed(home_advantage, float, "home_advantage"),
            games_per_tie=typed(games_per_tie, int, "games_per_tie"),
            seed=typed(seed, int, "seed"),
        )
    )


def _event(mu: ArrayLike, covariance: ArrayLike) -> Tournament:
    """An entry list with these priors. Ids count from 1."""
    prior = checked_prior(mu, covariance)
    entrants = tuple(Entrant(place + 1, f"entrant {place}") for place in range(len(prior.mean)))
    return Fitted(prior, None).given_to(Tournament(entrants=entrants))
