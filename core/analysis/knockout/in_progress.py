"""Ties that have begun: what their games say of strength, and who wins from the present score."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Game, Tournament, is_chess
from pairwatch.core.pairing.knockout.series import TieFormat, series_chance
from pairwatch.core.pairing.knockout.ties import TieState
from pairwatch.core.strength.outcomes import log_draw, log_win

_LEADS = np.linspace(-24, 24, 3073)
_FEWEST_GOALS = 2  # in an average game, however few the first results have


@dataclass(frozen=True, slots=True)
class TieInProgress:
    """Tables by the lead in strength of the first of `pair`."""

    pair: tuple[int, int]
    _log_likelihoods: Floats
    _chances: Floats

    @classmethod
    def of(cls, event: Tournament, state: TieState, tie: TieFormat) -> "TieInProgress":
        logs = np.zeros_like(_LEADS)
        for score, side in _games_played(event, state):
            edge = (_LEADS + side * tie.advantage) / tie.luck
            if score == 0.5:
                logs += log_draw(edge, tie.draw_threshold).value
            else:
                logs += log_win(edge if score else -edge, tie.draw_threshold).value
        if _awaits_second_leg(event, state):
            return cls(state.tie.pair, logs, _chance_on_aggregate(event, state, tie))
        ahead = round(state.wins[0] - state.wins[1])
        chances = series_chance(_LEADS, tie, _sides_to_come(state), ahead)
        return cls(state.tie.pair, logs, chances)

    def log_likelihood(self, lead: Floats) -> Floats:
        return np.interp(lead, _LEADS, self._log_likelihoods)

    def win_chance(self, lead: Floats) -> Floats:
        return np.interp(lead, _LEADS, self._chances)


def _awaits_second_leg(event: Tournament, state: TieState) -> bool:
    by_goals = event.matches and not is_chess(event) and not state.as_one_score
    return by_goals and state.games == 2 and len(state.tie.results) == 1


def _chance_on_aggregate(event: Tournament, state: TieState, tie: TieFormat) -> Floats:
    """The second leg's margin is the lead in performance, in goals. A level tie has a decider.

    The difference of two Poisson counts has the variance of their sum's mean, so one standard
    deviation of luck is worth the root of the goals in the event's average game.
    """
    totals = [game.home_points + game.away_points for game in event.games if game.played]
    goal = max(sum(totals) / max(len(totals), 1), _FEWEST_GOALS) ** -0.5
    own, other = state.tie.aggregate
    edge = (_LEADS + _sides_to_come(state)[0] * tie.advantage) / tie.luck + (own - other) * goal
    ahead, not_behind = ndtr(edge - goal / 2), ndtr(edge + goal / 2)
    return np.asarray(ahead + (not_behind - ahead) * ndtr(_LEADS))


def _games_played(event: Tournament, state: TieState) -> Iterator[tuple[float, int]]:
    """The first entrant's score and side in each. A forfeit says nothing of strength."""
    first = state.tie.pair[0]
    if state.as_one_score:
        won, lost = state.wins
        for score, count in ((1.0, won), (0.0, lost), (0.5, 2 * (won % 1))):
            yield from [(score, 0)] * int(count)
        return
    for game in (game for game in state.tie.games if game.played):
        home, away = event.outcomes(game)
        lead = home - away if game.home == first else away - home
        yield (np.sign(lead) + 1) / 2, _side(game, first)


def _sides_to_come(state: TieState) -> list[int]:
    """The first entrant's sides in the planned games left: as listed, and then alternating."""
    first, games = state.tie.pair[0], state.tie.games
    if state.as_one_score:
        start = _side(games[0], first)
        return [start * (-1) ** game for game in range(state.games - state.to_play, state.games)]
    sides = [_side(game, first) for game in games if game.is_open]
    last = _side(games[-1], first)
    sides += [-last * (-1) ** game for game in range(state.to_play)]
    return sides[: max(state.games - len(state.tie.results), 0)]


def _side(game: Game, entrant: int) -> int:
    return (1 if game.home == entrant else -1) if game.sides_known else 0
