"""The one immutable tournament in which every format and method meets.

Home is White. Entrants are referred to by `Entrant.id`, and rounds count from 1.
"""

from pairwatch.core.model.entrants import MAX_ENTRANTS, Entrant, Priors, RatingScale, name_key
from pairwatch.core.model.games import (
    MATCH_SCORING,
    NO_DETAIL,
    Adjustment,
    Bye,
    ByeKind,
    Game,
    GameStatus,
    ScoreDetail,
    Scoring,
    SetScore,
    Side,
    has_half_points,
)
from pairwatch.core.model.origin import Declaration, Ending, Origin, PrintedRank, Structure
from pairwatch.core.model.rules import (
    MAX_ROUNDS,
    Acceleration,
    Ban,
    Constraints,
    ForcedSide,
    Pin,
    Regulations,
)
from pairwatch.core.model.tournament import Tournament, is_chess, once_per_event

__all__ = [
    "MATCH_SCORING",
    "MAX_ENTRANTS",
    "MAX_ROUNDS",
    "NO_DETAIL",
    "Acceleration",
    "Adjustment",
    "Ban",
    "Bye",
    "ByeKind",
    "Constraints",
    "Declaration",
    "Ending",
    "Entrant",
    "ForcedSide",
    "Game",
    "GameStatus",
    "Origin",
    "Pin",
    "PrintedRank",
    "Priors",
    "RatingScale",
    "Regulations",
    "ScoreDetail",
    "Scoring",
    "SetScore",
    "Side",
    "Structure",
    "Tournament",
    "has_half_points",
    "is_chess",
    "name_key",
    "once_per_event",
]
