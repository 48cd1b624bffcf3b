"""Name what a crosstable cannot hold of an event."""

from dataclasses import replace

from pairwatch.adapters.common.losses import (
    BYES,
    DETAILS,
    NAMES,
    NOT_CHESS,
    POINTS,
    RESULTS,
    not_held,
)
from pairwatch.adapters.common.scoring import count_boards
from pairwatch.adapters.formats.chess_results.totals import SCORINGS
from pairwatch.core.model import Bye, ByeKind, Scoring, Structure, Tournament

_HOLDS = f"""{NAMES} {DETAILS} {RESULTS} {BYES} {POINTS} name entrants.rating entrants.club
    games.sides_known scoring chess planned_rounds origin.start_date"""


def shows_points(event: Tournament) -> bool:
    """Whether the cells add up to the points. If not, the column is left out."""
    scoring = Scoring(event.scoring.win, event.scoring.draw, event.scoring.loss)
    games = tuple(replace(game, awarded=None) for game in event.games)
    byes = tuple(Bye(bye.round, bye.entrant, _as_read(event, bye)) for bye in event.byes)
    as_read = replace(event, games=games, byes=byes, adjustments=(), scoring=scoring)
    if scoring not in SCORINGS:
        return False
    halved = replace(scoring, byes={ByeKind.PAIRING: scoring.draw})
    return as_read.points == event.points or (
        event.matches and replace(as_read, scoring=halved).points == event.points
    )


def _as_read(event: Tournament, bye: Bye) -> ByeKind:
    points = event.bye_points(bye)
    if event.matches:
        return ByeKind.PAIRING if points or bye.game_points else ByeKind.ZERO
    if points >= event.scoring.win:
        return ByeKind.PAIRING
    return ByeKind.HALF if points else ByeKind.ZERO


def losses(event: Tournament, numbered: bool, as_grid: bool) -> tuple[str, ...]:
    games, declared = event.games, event.origin.declared
    no_points = games and not shows_points(event)
    usual = event.scoring.win == 1 + event.matches
    limits = {
        "origin.declared": declared
        and (declared.fide_system or declared.structure is Structure.DOUBLE_ELIMINATION),
        "the points, which the results alone do not give": no_points,
        "the scoring system for later rounds": event.scoring not in SCORINGS
        or ((no_points or not games) and not usual),
        "the kinds of bye": any(bye.kind is not _as_read(event, bye) for bye in event.byes),
        "the rounds": as_grid,
        "rules.boards": event.rules.boards != count_boards(games),
        NOT_CHESS: not event.chess,
    }
    sentences = list(not_held("The table", event, _HOLDS, limits))
    if not as_grid and not all(game.sides_known for game in games):
        sentences.append("Where the colours are not known, the side named first is given White.")
    if not numbered:
        sentences.append("The files have no start numbers, so the rows are numbered as they came.")
    return tuple(sentences)
