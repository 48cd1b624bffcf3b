"""An event's regulations, and the arbiter's rulings on particular entrants."""

from dataclasses import dataclass

from pairwatch.core.model.games import Side

MAX_ROUNDS = 100


@dataclass(frozen=True, slots=True)
class Regulations:
    """How the event is played and ranked, beyond its scoring."""

    boards: int | None = None  # games in a match, where that is fixed
    game_points_first: bool = False  # an event of matches that is ranked by game points
    tiebreaks: tuple[str, ...] = ()  # FIDE's codes, in order
    first_side: Side = Side.HOME  # the top seed's side in round 1
    games_per_tie: int | None = None  # in a knockout
    games_by_round: tuple[tuple[str, int], ...] = ()  # other lengths, such as ("final", 5)
    series_scores: bool | None = None  # a tie's only result, such as 3-1, counts its games
    third_place: bool = False  # the beaten semi-finalists meet
    fixed_tree: bool = False  # the host plays out the tree that it is given in round 1
    cycles: int | None = None  # how often each pair of a round robin meets
    top_cut: int | None = None  # a knockout of this many follows the Swiss or the groups

    @property
    def plans_ties(self) -> bool:
        return self.games_per_tie is not None or bool(self.games_by_round)


@dataclass(frozen=True, slots=True)
class Ban:
    """No two of these entrants meet. A soft ban gives way where it would split score groups."""

    entrants: frozenset[int]
    rounds: range = range(1, MAX_ROUNDS + 1)
    hard: bool = True


@dataclass(frozen=True, slots=True)
class Acceleration:
    """Points added to an entrant's score for pairing only."""

    entrant: int
    round: int
    points: float


@dataclass(frozen=True, slots=True)
class ForcedSide:
    entrant: int
    side: Side
    rounds: range = range(1, MAX_ROUNDS + 1)


@dataclass(frozen=True, slots=True)
class Pin:
    """A board, or with no `away` a bye, that is settled before the rest are paired."""

    round: int
    home: int
    away: int | None
    why: str = "the arbiter fixed it"  # completes "because ..."


@dataclass(frozen=True, slots=True)
class Constraints:
    """What the arbiter has ruled for particular entrants, which a pairing must respect."""

    bans: tuple[Ban, ...] = ()
    accelerations: tuple[Acceleration, ...] = ()
    forced_sides: tuple[ForcedSide, ...] = ()
    pins: tuple[Pin, ...] = ()

    def banned(self, number: int, hard: bool = True) -> list[frozenset[int]]:
        """The groups whose members are kept apart in a round."""
        return [ban.entrants for ban in self.bans if ban.hard == hard and number in ban.rounds]
