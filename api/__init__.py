"""pairwatch for programs. The names here are the public ones; all others may change."""

from os import PathLike
from pathlib import Path

from pairwatch.adapters.common.losses import not_held
from pairwatch.adapters.contract import Combine, Merged, Reading, Report, Written
from pairwatch.adapters.registry import Format, read, write
from pairwatch.adapters.source import Source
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
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, Scoring, Tournament
from pairwatch.core.model import GameStatus as Status
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.results import Board, Pairing, Row, Standings
from pairwatch.core.standings.table import standings
from pairwatch.job.account import Account
from pairwatch.job.load import job_from
from pairwatch.job.prepare import Job

__all__ = [
    "Account",
    "Answer",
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
    "load",
    "not_held",
    "pair",
    "read",
    "standings",
    "write",
]


def load(file: str | PathLike[str], *more: str | PathLike[str], **settings: object) -> Job:
    """Open files as one event, as the commands do. Each keyword is a key of `pairwatch.yaml`."""
    return job_from([Path(name) for name in (file, *more)], **settings)
