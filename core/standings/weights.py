"""An event's LLSM or EM weights, with the comparisons that they rest on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.model import Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.standings.eigenvector import em_log_weights
from pairwatch.core.standings.graph import count_groups
from pairwatch.core.standings.llsm import home_log_ratio, llsm_log_weights, normalised
from pairwatch.core.standings.ratios import Comparisons, log_ratios

_SAME = 1e-9


@dataclass(frozen=True, slots=True)
class Weights:
    """The mappings are by id, and hold those who have played."""

    rank: Mapping[int, int]
    weight: Mapping[int, float]
    log_weight: Mapping[int, float]  # before the weights are made to add up to 1
    games: Sequence[Game]
    log_ratio: Floats  # the home side's in each game, less the home term
    lambda_max: float | None
    home_ratio: float | None


@dataclass(frozen=True, slots=True)
class Unlinked:
    """Why there are no weights."""

    cause: str  # the start of a sentence
    methods: str = "LLSM or EM"

    @property
    def sentence(self) -> str:
        return f"{self.cause}, so there are no {self.methods} ranks."


def weigh(event: Tournament, options: Options, method: str) -> Weights | Unlinked:
    games = [game for game in event.games if game.played]
    if not games:
        return Unlinked("No game has been played yet")
    ids, index = np.unique([(game.home, game.away) for game in games], return_inverse=True)
    first, second = index.reshape(-1, 2).T.copy()
    met = Comparisons(len(ids), first, second, log_ratios(games, event.matches, options))
    if (groups := count_groups(met)) > 1:
        cause = f"The games so far form {groups:,} separate groups, which cannot be compared"
        return Unlinked(cause)
    sides = np.array([game.sides_known for game in games], dtype=np.float64)
    home_term = home_log_ratio(met, sides) if options.colour_term else None
    met = met._replace(log_ratio=met.log_ratio - (home_term or 0.0) * sides)
    logs, lambda_max = em_log_weights(met) if method == "em" else (llsm_log_weights(met), None)
    ranks, logs = shared_ranks(logs)
    return Weights(
        rank=dict(zip(ids.tolist(), ranks.tolist(), strict=True)),
        weight=dict(zip(ids.tolist(), normalised(logs).tolist(), strict=True)),
        log_weight=dict(zip(ids.tolist(), logs.tolist(), strict=True)),
        games=games,
        log_ratio=met.log_ratio,
        lambda_max=lambda_max,
        home_ratio=None if home_term is None else float(np.exp(home_term)),
    )


def shared_ranks(values: Floats) -> tuple[Ints, Floats]:
    """Rank the highest first, and give values that differ only by rounding one value."""
    order = np.argsort(-values)
    drops = np.diff(values[order], prepend=inf) < -_SAME
    ahead = np.empty_like(order)
    ahead[order] = np.maximum.accumulate(np.arange(len(order)) * drops)
    return ahead + 1, values[order[ahead]]
