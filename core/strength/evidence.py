"""What an event's games say about strength, as arrays. Forfeits and byes say nothing."""

from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.strength.priors import home_advantage

MOST_WINS_FOR_A_ROUT = 2.0


class Evidence(NamedTuple):
    """One entry for each meeting. `home` and `away` index the prior's arrays."""

    home: Ints
    away: Ints
    lead: Floats  # home wins less away wins: 1, 0 or -1 for a single game
    draws: Floats
    advantage: Floats  # the home side's, in model units


def evidence_of(event: Tournament, options: Options) -> Evidence:
    games = [game for game in event.games if game.played]
    home_points = np.array([game.home_points for game in games], dtype=float)
    away_points = np.array([game.away_points for game in games], dtype=float)
    margin, total = home_points - away_points, home_points + away_points
    if not event.matches:
        lead, draws = _as_boards(margin, total, 1)
    elif event.rules.boards or event.chess:
        lead, draws = _as_boards(margin, total, event.rules.boards or np.inf)
    else:
        lead, draws = _as_sports_results(margin)
    sides_known = np.array([game.sides_known for game in games], dtype=float)
    return Evidence(
        home=np.array([event.position[game.home] for game in games], dtype=np.int64),
        away=np.array([event.position[game.away] for game in games], dtype=np.int64),
        lead=lead,
        draws=draws,
        advantage=home_advantage(event, options) * sides_known,
    )


def _as_boards(margin: Floats, total: Floats, boards: float) -> tuple[Floats, Floats]:
    """Read 3-1 as two wins and two draws, whatever a board is worth."""
    points_a_board = np.maximum(np.maximum(total, np.abs(margin)) / boards, 1)
    return margin / points_a_board, np.maximum(total - np.abs(margin), 0) / points_a_board


def _as_sports_results(margin: Floats) -> tuple[Floats, Floats]:
    """Turn margins in goals into wins and draws. The event's median margin counts as one win.

    A narrower win is partly a draw, and a rout counts for at most two wins.
    """
    decided = np.abs(margin[margin != 0])
    usual = np.median(decided) if decided.size else 1.0
    lead = np.sign(margin) * np.minimum((1 + np.abs(margin) / usual) / 2, MOST_WINS_FOR_A_ROUT)
    return lead, np.maximum(1 - np.abs(lead), 0)
