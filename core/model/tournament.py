"""The whole event, and the totals that follow from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, wraps
from typing import Any, TypeVar

from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.model.entrants import Entrant, Priors
from pairwatch.core.model.games import (
    Adjustment,
    Bye,
    ByeKind,
    Game,
    GameStatus,
    Scoring,
    has_half_points,
)
from pairwatch.core.model.origin import Origin
from pairwatch.core.model.rules import MAX_ROUNDS, Constraints, Regulations


@dataclass(frozen=True)
class Tournament:
    name: str = ""
    entrants: tuple[Entrant, ...] = ()
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    scoring: Scoring = field(default_factory=Scoring)
    matches: bool = False  # results are match scores, and table points are match points
    players: "Tournament | None" = None  # the individual games under a team event
    chess: bool = False  # sides are colours, so White's advantage applies
    planned_rounds: int | None = None
    rules: Regulations = field(default=Regulations())
    constraints: Constraints = field(default=Constraints())
    priors: Priors = field(default=Priors())
    origin: Origin = field(default=Origin())

    def with_rules(self, **changes: Any) -> "Tournament":
        return replace(self, rules=replace(self.rules, **changes))

    def with_constraints(self, **changes: Any) -> "Tournament":
        names = [item.name for item in fields(Constraints)]
        if unknown := min(changes.keys() - set(names), default=""):
            remedy = did_you_mean(unknown, names) or f"Give {', '.join(names)}."
            raise InputError(f'with_constraints has no keyword "{unknown}".', remedy)
        return replace(self, constraints=replace(self.constraints, **changes))

    def with_priors(self, **changes: Any) -> "Tournament":
        return replace(self, priors=replace(self.priors, **changes))

    def with_priors_of(self, ids: Iterable[int]) -> "Tournament":
        """The covariances cut or reordered, ready for these entrants to replace the present."""
        if not (table := self.priors.covariance):
            return self
        rows = [self.position[id_] for id_ in ids]
        return self.with_priors(covariance=tuple(tuple(table[i][j] for j in rows) for i in rows))

    def with_origin(self, **changes: Any) -> "Tournament":
        return replace(self, origin=replace(self.origin, **changes))

    @cached_property
    def by_id(self) -> Mapping[int, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @cached_property
    def position(self) -> Mapping[int, int]:
        """Each id's index in `entrants`, which is also its index in every array."""
        return {entrant.id: index for index, entrant in enumerate(self.entrants)}

    @cached_property
    def last_round(self) -> int:
        """The latest round that has been paired, or 0."""
        last = max((game.round for game in self.games), default=0)
        # A round has no games if its one entrant got the bye.
        with_bye = {bye.round for bye in self.allocated_byes if bye.round <= MAX_ROUNDS}
        while last + 1 in with_bye and len(self.sitting_out(last + 1)) == len(self.entrants) - 1:
            last += 1
        return last

    @cached_property
    def points(self) -> Mapping[int, float]:
        """Table points: match points in an event of matches."""
        total = dict.fromkeys(self.by_id, 0.0)
        for game in self.games:
            home, away = self.awarded(game)
            total[game.home] += home
            total[game.away] += away
        for bye in self.byes:
            if bye.round <= self.last_round:
                total[bye.entrant] += self.bye_points(bye)
        for adjustment in self.adjustments:
            total[adjustment.entrant] += adjustment.points
        return {entrant: round(points, 6) for entrant, points in total.items()}

    @cached_property
    def game_points(self) -> Mapping[int, float]:
        """The results as played, added up: board points in a team event."""
        total = dict.fromkeys(self.by_id, 0.0)
        for game in self.games:
            total[game.home] += game.home_points
            total[game.away] += game.away_points
        for bye in self.byes:
            if bye.round <= self.last_round:
                total[bye.entrant] += bye.game_points or 0.0
        for adjustment in self.adjustments:
            total[adjustment.entrant] += adjustment.game_points
        return {entrant: round(points, 6) for entrant, points in total.items()}

    @property
    def scores(self) -> Mapping[int, float]:
        """The points that pair and rank the event."""
        return self.game_points if self.rules.game_points_first else self.points

    @property
    def allocated_byes(self) -> list[Bye]:
        return [bye for bye in self.byes if bye.kind is ByeKind.PAIRING]

    def games_in(self, number: int) -> list[Game]:
        return [game for game in self.games if game.round == number]

    def outcomes(self, game: Game) -> tuple[float, float]:
        """Each side's 1, ½ or 0. They need not add up to 1: both sides can lose."""
        home, away = game.home_points, game.away_points
        if not self.matches:
            return home, away
        if home != away:
            return (1.0, 0.0) if home > away else (0.0, 1.0)
        return (0.5, 0.5) if game.played or home else (0.0, 0.0)

    def awarded(self, game: Game) -> tuple[float, float]:
        """The table points that each side takes from a game."""
        if game.is_open:
            return 0.0, 0.0
        if game.awarded is not None:
            return game.awarded
        home, away = self.outcomes(game)
        forfeit = game.status is GameStatus.FORFEIT
        return self.scoring.of_result(home, forfeit), self.scoring.of_result(away, forfeit)

    def bye_points(self, bye: Bye) -> float:
        return self.scoring.of_bye(bye.kind) if bye.points is None else bye.points

    def after_round(self, number: int) -> "Tournament":
        """The event as it stood after a round, with the byes asked for in the next one."""
        return replace(
            self,
            games=tuple(game for game in self.games if game.round <= number),
            byes=tuple(
                bye
                for bye in self.byes
                if bye.round <= number
                or (bye.round == number + 1 and bye.kind is not ByeKind.PAIRING)
            ),
            adjustments=tuple(item for item in self.adjustments if item.round <= number),
            players=self.players and self.players.after_round(number),
        )

    def sitting_out(self, number: int) -> tuple[Bye, ...]:
        """Those who are not to be paired in a round: by request, absent or withdrawn."""
        out = {
            entrant.id: Bye(number, entrant.id, ByeKind.ABSENT)
            for entrant in self.entrants
            if entrant.withdrawn_from is not None and entrant.withdrawn_from <= number
        }
        for bye in self.byes:
            if bye.round == number and bye.kind is not ByeKind.PAIRING:
                out[bye.entrant] = bye
        return tuple(out[entrant] for entrant in sorted(out))

    def ids_sitting_out(self, number: int) -> set[int]:
        return {bye.entrant for bye in self.sitting_out(number)}


_Found = TypeVar("_Found")


def once_per_event(compute: Callable[[Tournament], _Found]) -> Callable[[Tournament], _Found]:
    """`cached_property`, for a function of an event that is defined outside the class."""
    key = f"{compute.__module__}.{compute.__name__}"

    @wraps(compute)
    def cached(event: Tournament) -> _Found:
        known: dict[str, _Found] = vars(event)
        if key not in known:
            known[key] = compute(event)
        return known[key]

    return cached


@once_per_event
def is_chess(event: Tournament) -> bool:
    """Whether the files say so, or the results have the half points of chess."""
    return event.chess or has_half_points(event.games)
