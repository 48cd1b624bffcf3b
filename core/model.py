"""The one immutable tournament in which every format and method meets.

Home is White. Entrants are referred to by `Entrant.id`, and rounds count from 1.
"""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date
from enum import StrEnum
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

from pairwatch.core.errors import InputError, Notice, did_you_mean

MAX_ENTRANTS = 10_000
MAX_ROUNDS = 100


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


class Structure(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round robin"
    DOUBLE_ELIMINATION = "double elimination"


class RatingScale(StrEnum):
    ELO = "elo"
    UTR = "utr"
    TRUESKILL = "trueskill"
    POINTS = "points"  # ranking points
    RANK = "rank"  # 1 is the best


# Word processors and phones type these in place of the plain marks.
_PLAIN = str.maketrans("’‘`´‐‑–—,", "''''---- ")


def name_key(name: str) -> str:
    """Reduce a name to what identifies it: letter case, commas and spacing do not."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_PLAIN)).casefold().split())


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player or a team. The prior is `mu` and `variance`, else `rating` and `rd`.

    All four are as the file gave them. `Priors.scale` says what they measure.
    """

    id: int
    name: str
    rating: float | None = None
    rd: float | None = None
    mu: float | None = None
    variance: float | None = None
    club: str = ""
    federation: str = ""
    fide_id: str = ""
    title: str = ""
    sex: str = ""
    birth: str = ""
    members: tuple[int, ...] = ()  # a team's ids in `Tournament.players`, in board order
    withdrawn_from: int | None = None  # the first round that they no longer play
    seed: int | None = None  # a stated seed or pairing number; of a band such as 5-8, the first
    group: str = ""  # the name of their group in a group stage
    seed_to: int | None = None  # the last seed of their band
    # The entry list's other cells, each after its heading. They are private: never publish them.
    columns: tuple[tuple[str, str], ...] = ()

    @property
    def fide_key(self) -> str:
        """The FIDE id as it is compared: some programs pad it with zeros."""
        return self.fide_id.lstrip("0")

    def column(self, heading: str) -> str:
        """Their cell under one of the entry list's other headings, in any letter case, or ""."""
        wanted = name_key(heading)
        return next((cell for own, cell in self.columns if name_key(own) == wanted), "")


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
class Declaration:
    """What a file or its host says that the event is."""

    structure: Structure
    evidence: str  # completes "because ...", as in "record 192 says FIDE_DUTCH"
    fide_system: str = ""  # the coded type, where it names one of FIDE's Swiss systems
    assumed: bool = False  # only the host's custom, which the results may overrule
    from_settings: bool = False  # the arbiter's word, which says nothing of the start numbers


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
class Constraints:
    """What the arbiter has ruled for particular entrants, which a pairing must respect."""

    bans: tuple[Ban, ...] = ()
    accelerations: tuple[Acceleration, ...] = ()
    forced_sides: tuple[ForcedSide, ...] = ()
    pins: tuple[Pin, ...] = ()

    def banned(self, number: int, hard: bool = True) -> list[frozenset[int]]:
        """The groups whose members are kept apart in a round."""
        return [ban.entrants for ban in self.bans if ban.hard == hard and number in ban.rounds]


@dataclass(frozen=True, slots=True)
class Priors:
    """What is known of the strengths beyond each entrant's own rating."""

    covariance: tuple[tuple[float, ...], ...] = ()  # in the order of `Tournament.entrants`
    advantage: tuple[float, float] | None = None  # a fitted home advantage: mean and variance
    scale: RatingScale | None = None  # of the ratings; unset: Elo, with `mu` in model units


@dataclass(frozen=True, slots=True)
class PrintedRank:
    """The rank that a file prints for an entrant, and the points that they have in that file."""

    entrant: int
    rank: int
    points: float


@dataclass(frozen=True, slots=True)
class Ending:
    """What shows that an event ends with a round, in a file that need not plan any."""

    round: int
    evidence: str  # completes "because ..."


@dataclass(frozen=True, slots=True)
class Origin:
    """What the files say of the event, and how much of it they hold."""

    entrants_listed: bool = True  # false where entrants are known only from their games
    numbered: bool = True  # false where ids are not start numbers, and say nothing of seeding
    gaps: tuple[Notice, ...] = ()  # what the files lack: any stops the pairing, a `Gap` ranking too
    declared: Declaration | None = None
    start_date: date | None = None
    printed_ranks: tuple[PrintedRank, ...] = field(default=(), compare=False)
    ending: Ending | None = field(default=None, compare=False)

    @property
    def stated(self) -> Declaration | None:
        """The declaration, unless it is only the host's custom."""
        return self.declared if self.declared and not self.declared.assumed else None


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
    rules: Regulations = Regulations()
    constraints: Constraints = Constraints()
    priors: Priors = Priors()
    origin: Origin = Origin()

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
        for bye in sorted(
            (bye for bye in self.byes if bye.round > last and bye.kind is ByeKind.PAIRING),
            key=lambda bye: bye.round,
        )[:MAX_ROUNDS]:
            if bye.round == last + 1 and len(self.sitting_out(bye.round)) == len(self.entrants) - 1:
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


def is_chess(event: Tournament) -> bool:
    """Whether the files say so, or the results have the half points of chess."""
    return event.chess or any(game.home_points % 1 == 0.5 for game in event.games)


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
