"""What the methods return: a round's pairing and a table of standings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pairwatch.core.errors import InputError
from pairwatch.core.model import Bye, Game, GameStatus, Tournament
from pairwatch.core.wording import counted

ASKED_FOR = "it was asked for"  # why a system pairs the event, if the arbiter named it
WEIGHTED = ("llsm", "em")


@dataclass(frozen=True, slots=True)
class Board:
    home: int
    away: int
    reason: str = ""  # plain sentences that an arbiter can read out
    games: int = 1  # planned for a knockout tie

    @property
    def entrants(self) -> frozenset[int]:
        return frozenset((self.home, self.away))


@dataclass(frozen=True, slots=True)
class Pairing:
    round: int
    system: str
    boards: tuple[Board, ...]  # in board order
    byes: tuple[int, ...] = ()  # allocated by the pairing
    bye_reasons: Mapping[int, str] = field(default_factory=dict)
    sitting_out: tuple[Bye, ...] = ()  # requested byes and absences
    utility: float | None = None  # a knockout's chance that the best entrant advances
    seed: int | None = None  # of a draw that used random numbers
    tree: tuple[int | None, ...] = ()  # a whole fixed bracket, top to bottom; `None` is a bye
    why_system: str = ""  # completes "because ..."
    notes: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        usual = f", because {self.why_system}"
        because = {"": "", ASKED_FOR: ", as you chose"}.get(self.why_system, usual)
        return f"Round {self.round} is paired by {self.system}{because}."

    def with_legs(self, event: Tournament) -> Tournament:
        """As `added_to`, with each planned game of a tie, and sides that alternate."""
        paired, earlier = self.added_to(event), len(event.games)
        legs = (
            game.with_home(game.away) if leg % 2 else game
            for game, board in zip(paired.games[earlier:], self.boards, strict=True)
            for leg in range(board.games)
        )
        return replace(paired, games=(*event.games, *legs))

    def added_to(self, event: Tournament) -> Tournament:
        """The event with this round paired and its games open."""
        if not isinstance(event, Tournament):
            raise InputError("The argument of added_to is not a Tournament.", "Give job.event.")
        games = (
            Game(self.round, board.home, board.away, status=GameStatus.OPEN, board=number)
            for number, board in enumerate(self.boards, 1)
        )
        earlier = (bye for bye in event.byes if bye.round != self.round)
        allocated = (Bye(self.round, entrant) for entrant in self.byes)
        return replace(
            event, games=(*event.games, *games), byes=(*earlier, *allocated, *self.sitting_out)
        )


@dataclass(frozen=True, slots=True)
class Row:
    rank: int  # in the deciding order
    id: int
    name: str
    points: float
    value: float | None  # the method's own number, where it exists
    played: int = 0
    game_points: float | None = None  # in an event of matches
    tiebreaks: tuple[float | None, ...] = ()  # as named by `Standings.tiebreaks`
    few_games: bool = False  # played under half as many games as others
    value_interval: tuple[float, float] | None = None  # holds the true strength 9 times in 10
    rank_interval: tuple[int, int] | None = None  # the same for the rank by true strength
    chance_best: float | None = None
    # By "official", "llsm" and "em", and by the last two. None where there are no weights.
    ranks: Mapping[str, int | None] = field(default_factory=dict, hash=False)
    weights: Mapping[str, float | None] = field(default_factory=dict, hash=False)
    performance: int | None = None  # in chess, over the games against rated opponents
    group: str = ""
    group_rank: int | None = None
    won: int | None = None  # these three are given outside chess, and count forfeits too
    drawn: int | None = None
    lost: int | None = None


@dataclass(frozen=True, slots=True)
class Standings:
    method: str
    after_round: int
    rows: tuple[Row, ...]  # best first
    scale: str = ""
    lambda_max: float | None = None
    tiebreaks: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    home_ratio: float | None = None  # the fitted worth of White or home, as a ratio
    reached: int | None = None  # the latest round with a result, where later ones are paired
    missing_results: int = 0  # of that round
    groups: tuple["Standings", ...] = ()  # the table of each, from its own games
    group: str = ""  # the name, in such a table

    @property
    def in_group_stage(self) -> bool:
        """Whether the groups' tables hold every game, so that they are the standings."""
        played = sum(row.played for group in self.groups for row in group.rows)
        return bool(self.groups) and played == sum(row.played for row in self.rows)

    @property
    def during(self) -> str:
        """Words such as "During round 6: 67 results missing", or none once the round is whole."""
        if not self.missing_results:
            return ""
        missing = counted(self.missing_results, "result")
        return f"During round {self.reached or self.after_round}: {missing} missing"
