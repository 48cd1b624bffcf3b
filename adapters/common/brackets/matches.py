"""Matches as bracket programs hold them: two slots and one result, however many games."""

from dataclasses import dataclass, replace
from enum import Enum

from pairwatch.core.model import Game, GameStatus, Tournament

Points = tuple[float, float]

HOME_WIN, DRAW, AWAY_WIN, BOTH_OUT = (1.0, 0.0), (0.5, 0.5), (0.0, 1.0), (0.0, 0.0)


class Empty(Enum):
    """Why a slot of the bracket has no entrant."""

    BYE = "bye"
    UNKNOWN = "not yet known"


Slot = int | Empty


def outcome_of(score: Points) -> Points:
    return DRAW if score[0] == score[1] else HOME_WIN if score[0] > score[1] else AWAY_WIN


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Points
    score: Points | None = None
    forfeit: bool = False

    @classmethod
    def of_game(cls, event: Tournament, game: Game) -> "Result":
        home, away = event.outcomes(game)
        outcome = outcome_of((home, away)) if home or away else BOTH_OUT
        forfeit = game.status is GameStatus.FORFEIT or outcome == BOTH_OUT
        score = (game.home_points, game.away_points) if event.matches else None
        return cls(outcome, score, forfeit)

    @property
    def consistent_score(self) -> Points | None:
        """The score if it shows the outcome, which it does not after penalties or in golf."""
        if self.score and min(self.score) >= 0 and outcome_of(self.score) == self.outcome:
            return self.score
        return None

    def mirrored(self) -> "Result":
        return Result(self.outcome[::-1], self.score and self.score[::-1], self.forfeit)


@dataclass(frozen=True, slots=True)
class Feed:
    """Where a slot's occupant comes from."""

    match: int  # an index into the list of matches
    loser: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    round: int
    home: Slot
    away: Slot
    result: Result | None = None
    series: tuple[Result, ...] = ()  # the finished games, where the file tells them apart
    running: bool = False
    feeds: tuple[Feed | None, Feed | None] = (None, None)
    third_place: bool = False

    @property
    def slots(self) -> tuple[Slot, Slot]:
        return self.home, self.away

    @property
    def key(self) -> tuple[int, Slot, Slot]:
        return self.round, self.home, self.away

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(slot for slot in self.slots if isinstance(slot, int))

    @property
    def is_contest(self) -> bool:
        """Whether it has, or will have, two sides and no bye."""
        return Empty.BYE not in self.slots

    @property
    def has_begun(self) -> bool:
        return self.is_contest and bool(self.result or self.series or self.running)

    @property
    def winner(self) -> Slot:
        """Who goes on. After a double forfeit that is nobody, so the next opponent has a bye."""
        if self.result and self.result.outcome == BOTH_OUT:
            return Empty.BYE
        if not self.is_contest:
            return self.away if self.home is Empty.BYE else self.home
        if not self.result or self.result.outcome == DRAW:
            return Empty.UNKNOWN
        return self.home if self.result.outcome == HOME_WIN else self.away

    @property
    def loser(self) -> Slot:
        if not self.is_contest:
            return Empty.BYE
        if isinstance(winner := self.winner, Empty):
            return winner
        return self.away if winner == self.home else self.home

    def mirrored(self) -> "Match":
        return replace(
            self,
            home=self.away,
            away=self.home,
            result=self.result and self.result.mirrored(),
            series=tuple(game.mirrored() for game in self.series),
        )


def games_won(series: tuple[Result, ...]) -> Points:
    return sum(game.outcome[0] for game in series), sum(game.outcome[1] for game in series)
