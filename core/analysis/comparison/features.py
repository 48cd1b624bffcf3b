"""What sets a ranking apart: its weights, whom it puts side by side, and whom it moves."""

from dataclasses import dataclass
from math import exp, log

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Tournament
from pairwatch.core.standings.weights import Weights

_MOVERS = 10
_LARGEST_EXPONENT = 700


@dataclass(frozen=True, slots=True)
class Features:
    """Csató (2013), Table 4. The last two need a game that somebody won."""

    maximum: float
    minimum: float
    max_over_min: float | None  # unset beyond what a float holds
    mean: float
    standard_deviation: float
    average_win_ratio: float | None
    power: float | None  # the length of a chain of average wins from the first to the last


@dataclass(frozen=True, slots=True)
class Gaps:
    """The difference in rank between the two sides of a game."""

    mean: float
    median: float


@dataclass(frozen=True, slots=True)
class Mover:
    id: int
    name: str
    before: float
    after: float


def features(found: Weights) -> Features:
    weights = np.array(list(found.weight.values()))
    span = max(found.log_weight.values()) - min(found.log_weight.values())
    decided = [game.home_points != game.away_points for game in found.games]
    win = float(np.exp(np.abs(found.log_ratio[decided])).mean()) if any(decided) else None
    return Features(
        maximum=float(weights.max()),
        minimum=float(weights.min()),
        max_over_min=exp(span) if span < _LARGEST_EXPONENT else None,
        mean=float(weights.mean()),
        standard_deviation=float(weights.std()),
        average_win_ratio=win,
        power=span / log(win) if win and win > 1 else None,
    )


def opponent_gaps(event: Tournament, ranks: Floats) -> list[Gaps]:
    """For each ranking, over the games played (Section 5). Empty before the first game."""
    at = event.position
    sides = np.array([(at[game.home], at[game.away]) for game in event.games if game.played])
    if not sides.size:
        return []
    gaps = np.abs(ranks[:, sides[:, 0]] - ranks[:, sides[:, 1]])
    return [Gaps(float(row.mean()), float(np.median(row))) for row in gaps]


def largest_movers(event: Tournament, before: Floats, after: Floats) -> tuple[Mover, ...]:
    moves = np.abs(after - before)
    return tuple(
        Mover(event.entrants[at].id, event.entrants[at].name, float(before[at]), float(after[at]))
        for at in np.lexsort((before, -moves))[:_MOVERS].tolist()
        if moves[at]
    )
