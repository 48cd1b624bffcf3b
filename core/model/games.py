"""Games and byes, and the points that they give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple


class Side(StrEnum):
    HOME = "home"
    AWAY = "away"


class GameStatus(StrEnum):
    PLAYED = "played"
    FORFEIT = "forfeit"
    OPEN = "open"


class ByeKind(StrEnum):
    PAIRING = "pairing"  # allocated by the pairing
    FULL = "full"
    HALF = "half"
    ZERO = "zero"
    ABSENT = "absent"  # known not to take part, without having asked for a bye


class SetScore(NamedTuple):
    home: int
    away: int
    tie_break: tuple[int, int] | None = None


class ScoreDetail(NamedTuple):
    """What a result says beyond its score. Pairs of numbers have the home side's first."""

    sets: tuple[SetScore, ...] = ()
    shoot_out: tuple[int, int] | None = None
    extra_time: bool = False
    replay: bool = False
    retired: bool = False  # the loser gave up
    walkover: bool = False  # the loser did not come, for this game or the rest of the tie

    @property
    def ends_the_tie(self) -> bool:
        return self.retired or self.walkover

    def mirrored(self) -> "ScoreDetail":
        sets = (SetScore(away, home, extra and extra[::-1]) for home, away, extra in self.sets)
        return self._replace(sets=tuple(sets), shoot_out=self.shoot_out and self.shoot_out[::-1])


NO_DETAIL = ScoreDetail()


@dataclass(frozen=True, slots=True)
class Game:
    """A game or a match.

    The points are the result as played: 1, ½ or 0 for a game whatever the scoring system,
    and the game points of a match. `Tournament.awarded` gives what goes into the table.
    """

    round: int
    home: int
    away: int
    home_points: float = 0.0
    away_points: float = 0.0
    status: GameStatus = GameStatus.PLAYED
    sides_known: bool = True  # false where the source does not say who was White
    rated: bool = True
    board: int | None = None
    awarded: tuple[float, float] | None = None  # table points that depart from the scoring
    winner: int | None = None  # who goes through although the tie is level, as on penalties
    detail: ScoreDetail = NO_DETAIL

    @property
    def played(self) -> bool:
        return self.status is GameStatus.PLAYED

    @property
    def is_open(self) -> bool:
        return self.status is GameStatus.OPEN

    @property
    def is_drawn(self) -> bool:
        return self.played and self.home_points == self.away_points

    @property
    def entrants(self) -> frozenset[int]:
        """Who met, whichever side each had."""
        return frozenset((self.home, self.away))

    def opponent(self, entrant: int) -> int:
        return self.away if entrant == self.home else self.home

    def points_of(self, entrant: int) -> float:
        return self.home_points if entrant == self.home else self.away_points

    def with_home(self, entrant: int) -> "Game":
        """The same game, with this one of its entrants known to have been at home."""
        away = self.opponent(entrant)
        return replace(
            self,
            home=entrant,
            away=away,
            home_points=self.points_of(entrant),
            away_points=self.points_of(away),
            sides_known=True,
            detail=self.detail if away == self.away else self.detail.mirrored(),
            awarded=self.awarded and (self.awarded if away == self.away else self.awarded[::-1]),
        )


def has_half_points(games: Iterable[Game]) -> bool:
    """Whether any score is like ½ or 2½, which is taken to mean chess."""
    return any(game.home_points % 1 == 0.5 for game in games)


@dataclass(frozen=True, slots=True)
class Bye:
    """A round without an opponent. One in a round not yet paired is a request, and unscored."""

    round: int
    entrant: int
    kind: ByeKind = ByeKind.PAIRING
    points: float | None = None  # table points that depart from the scoring
    game_points: float | None = None  # in an event of matches


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A bonus or penalty. Round 0 means that it holds from the start."""

    entrant: int
    points: float
    game_points: float = 0.0
    round: int = 0


@dataclass(frozen=True, slots=True)
class Scoring:
    """Table points. A value left unset follows the win, draw or loss."""

    win: float = 1.0
    draw: float = 0.5
    loss: float = 0.0
    forfeit_win: float | None = None
    forfeit_loss: float | None = None
    byes: Mapping[ByeKind, float] = field(default_factory=dict)

    def of_bye(self, kind: ByeKind) -> float:
        usual = {ByeKind.PAIRING: self.win, ByeKind.FULL: self.win, ByeKind.HALF: self.draw}
        return self.byes.get(kind, usual.get(kind, 0.0))

    def of_result(self, outcome: float, forfeit: bool) -> float:
        """Score an outcome of 1, ½ or 0."""
        if outcome == 1:
            return self.forfeit_win if forfeit and self.forfeit_win is not None else self.win
        if outcome == 0:
            return (self.forfeit_loss or 0.0) if forfeit else self.loss
        return self.draw


MATCH_SCORING = Scoring(win=2.0, draw=1.0)
