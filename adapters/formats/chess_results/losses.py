"""Name what a crosstable cannot hold of an event."""

from dataclasses import replace

from pairwatch.adapters.common.losses import lost_rules, lost_unrated, lost_winners, not_held
from pairwatch.adapters.formats.chess_results.totals import SCORINGS
from pairwatch.core.model import Bye, ByeKind, Scoring, Structure, Tournament


def shows_points(event: Tournament) -> bool:
    """Whether the cells add up to the points. If not, the column is left out."""
    scoring = Scoring(event.scoring.win, event.scoring.draw, event.scoring.loss)
    games = tuple(replace(game, awarded=None) for game in event.games)
    byes = tuple(Bye(bye.round, bye.entrant, _as_read(event, bye)) for bye in event.byes)
    held = replace(event, games=games, byes=byes, adjustments=(), scoring=scoring)
    if scoring not in SCORINGS:
        return False
    halved = replace(scoring, byes={ByeKind.PAIRING: scoring.draw})
    return held.points == event.points or (
        event.matches and replace(held, scoring=halved).points == event.points
    )


def _as_read(event: Tournament, bye: Bye) -> ByeKind:
    points = event.bye_points(bye)
    if event.matches:
        return ByeKind.PAIRING if points or bye.game_points else ByeKind.ZERO
    if points >= event.scoring.win:
        return ByeKind.PAIRING
    return ByeKind.HALF if points else ByeKind.ZERO


def losses(event: Tournament, numbered: bool, as_grid: bool) -> tuple[str, ...]:
    entrants, games, declared = event.entrants, event.games, event.origin.declared
    lost = {
        **lost_rules(event),
        "the covariances of the priors": event.priors.covariance,
        "its pairing system": declared
        and (declared.fide_system or declared.structure is Structure.DOUBLE_ELIMINATION),
        "the points, which the results alone do not give": games and not shows_points(event),
        "the scoring system for later rounds": event.scoring not in SCORINGS
        or (not games and event.scoring.win != 1 + event.matches),
        "the kinds of bye": any(bye.kind is not _as_read(event, bye) for bye in event.byes),
        "withdrawals": any(each.withdrawn_from for each in entrants),
        "priors other than ratings": any((each.rd, each.mu) != (None, None) for each in entrants),
        "dates of birth": any(each.birth for each in entrants),
        "board numbers": any(game.board for game in games),
        **lost_unrated(event),
        **lost_winners(event),
        "the rounds": as_grid,
        "that the event is not chess": not event.chess,
    }
    sentences = list(not_held("The table", lost))
    if not as_grid and not all(game.sides_known for game in games):
        sentences.append("Where the colours are not known, the side named first is given White.")
    if not numbered:
        sentences.append("The files have no start numbers, so the rows are numbered as they came.")
    return tuple(sentences)
