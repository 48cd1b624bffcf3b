"""pairwatch for programs. The names here are the public ones; all others may change."""

from importlib import import_module
from typing import TYPE_CHECKING

from pairwatch.adapters.contract import Combine, Merged, Reading, Report, Written
from pairwatch.adapters.registry import Format
from pairwatch.adapters.source import Source
from pairwatch.api.events import (
    compare,
    load,
    not_held,
    odds,
    pair,
    read,
    simulate,
    standings,
    write,
)
from pairwatch.core.errors import (
    Answer,
    FileAccessError,
    InputError,
    NoLegalPairing,
    NothingToPair,
    NotReady,
    PairwatchError,
    Question,
    TooLarge,
)
from pairwatch.core.model import Ban, Bye, ByeKind, Entrant, Game, Pin, Scoring, Tournament
from pairwatch.core.model import GameStatus as Status
from pairwatch.core.options import Options
from pairwatch.core.results import Board, Pairing, Row, Standings
from pairwatch.job.account import Account
from pairwatch.job.prepare import Job

if TYPE_CHECKING:
    from pairwatch.api.frames import to_frame, to_records
    from pairwatch.api.knockout import (
        best_probabilities,
        glickman_pairing,
        glickman_table,
        knockout_odds,
        simulate_knockout,
    )
    from pairwatch.api.ranking import (
        em,
        em_from_matrix,
        llsm,
        llsm_from_matrix,
        rank_distances,
        ratio_matrix,
    )
    from pairwatch.api.strength import posterior, win_probabilities

__all__ = [
    "Account",
    "Answer",
    "Ban",
    "Board",
    "Bye",
    "ByeKind",
    "Combine",
    "Entrant",
    "FileAccessError",
    "Format",
    "Game",
    "InputError",
    "Job",
    "Merged",
    "NoLegalPairing",
    "NotReady",
    "NothingToPair",
    "Options",
    "Pairing",
    "PairwatchError",
    "Pin",
    "Question",
    "Reading",
    "Report",
    "Row",
    "Scoring",
    "Source",
    "Standings",
    "Status",
    "TooLarge",
    "Tournament",
    "Written",
    "best_probabilities",
    "compare",
    "em",
    "em_from_matrix",
    "glickman_pairing",
    "glickman_table",
    "knockout_odds",
    "llsm",
    "llsm_from_matrix",
    "load",
    "not_held",
    "odds",
    "pair",
    "posterior",
    "rank_distances",
    "ratio_matrix",
    "read",
    "simulate",
    "simulate_knockout",
    "standings",
    "to_frame",
    "to_records",
    "win_probabilities",
    "write",
]

# These load NumPy or SciPy, and so wait until one of their functions is asked for.
_ON_ARRAYS = ("ranking", "strength", "knockout", "frames")

if not TYPE_CHECKING:

    def __getattr__(name):
        for module in _ON_ARRAYS if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
