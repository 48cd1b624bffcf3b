"""A knockout as played so far.

A draw that is made afresh each round has no tree in advance, so the tree is read backwards:
each tie stands beside the two from which its entrants came.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import inf
from typing import TYPE_CHECKING

from pairwatch.adapters.page.contents import Contents
from pairwatch.core.model import Entrant, Game, GameStatus, Pin, Tournament
from pairwatch.core.pairing.knockout.field import still_in
from pairwatch.core.pairing.knockout.state import (
    Progress,
    byes_owed,
    progress_of,
    without_needless_games,
)
from pairwatch.core.pairing.knockout.ties import TieState
from pairwatch.core.pairing.knockout.top_cut import knockout_stage
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.progress import open_games
from pairwatch.core.results import Board
from pairwatch.core.wording import points_text

if TYPE_CHECKING:
    from pairwatch.core.analysis.knockout.odds import Odds

_WIDEST_TREE = 5  # stages
_STAGES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}  # by the number of ties and byes
_REACHED = {1: "Title", 2: "Final", 4: "Semi-final"}  # by the number of entrants left
ROUGH_ODDS = "These are quick estimates, and a title chance can be about 3 points out."


@dataclass(frozen=True, slots=True)
class Line:
    entrant: Entrant
    score: str = ""
    outcome: str = ""  # "won" or "lost"


@dataclass(eq=False)
class Box:
    """A tie, or with one line a bye. It is centred on `rows` rows from row `top`."""

    lines: Sequence[Line]
    feeders: list["Box"] = field(default_factory=list)
    top: int = 0
    rows: int = 1
    feeds: bool = False

    @property
    def ids(self) -> list[int]:
        return [line.entrant.id for line in self.lines]

    @property
    def fork(self) -> tuple[float, float]:
        """How far the first feeder's middle is below the top, and the last's above the foot."""
        return self.feeders[0].rows / 2 / self.rows, self.feeders[-1].rows / 2 / self.rows


@dataclass(frozen=True)
class Stage:
    round: int
    boxes: list[Box]

    @property
    def name(self) -> str:
        """A name such as Final, by the number of boxes.

        While any box lacks an opponent, it is the round's number.
        """
        whole = all(len(box.lines) == 2 or box.lines[0].score for box in self.boxes)
        return _STAGES.get(len(self.boxes) * whole, f"Round {self.round}")


@dataclass(frozen=True)
class Bracket:
    trees: Sequence[Sequence[Stage]]  # the latest stages first; a short knockout has one tree
    third_place: Box | None
    winner: Entrant | None


class Knockout:
    """The knockout within an event: all of it, or what follows a top cut."""

    def __init__(self, contents: Contents) -> None:
        announced, event = contents.announced, contents.event
        self._options, self._system = contents.options, contents.knockout or "knockout"
        self._coming = announced.pairing if announced and not announced.playing else None
        self._tree = announced.pairing.tree if announced else ()
        if self._coming and self._coming.round <= event.last_round:
            event = event.after_round(self._coming.round - 1)
        event = knockout_stage(event, self._options) if self._options.top_cut else event
        progress = progress_of(event, self._options)
        self._round = max((state.tie.round for state in progress.ties), default=0)
        # A table of results has no row for a tie until it has a result.
        self._unplaced = frozenset(progress.unexplained)
        boards = announced.pairing.boards if announced else _forced_tie(progress, self._round)
        self._rowless = self._open_games(boards, sides_known=announced is not None)
        self._event = replace(event, games=(*event.games, *self._rowless))
        progress = progress_of(self._event, self._options) if self._rowless else progress
        self._unplaced = frozenset(progress.unexplained)
        self.alive, _ = still_in(self._event, self._options)
        open_ties = [state.tie for state in progress.ties if state.for_third and not state.losers]
        self.undecided = {id_ for tie in (*progress.undecided, *open_ties) for id_ in tie.pair}
        over = len(self.alive) == 1 and bool(progress.ties)
        self.winner = event.by_id[min(self.alive)] if over else None

    def _open_games(self, boards: Sequence[Board], sides_known: bool) -> tuple[Game, ...]:
        return tuple(
            Game(self._round, b.home, b.away, status=GameStatus.OPEN, sides_known=sides_known)
            for b in boards
            if self._unplaced.issuperset((b.home, b.away))
        )

    def as_it_stands(self, event: Tournament) -> Tournament:
        """The whole event with the ties that lack a row, and without games that are not needed."""
        listed = set(self._event.games)
        spare = listed - set(without_needless_games(self._event, self._options).games)
        games = (game for game in (*event.games, *self._rowless) if game not in spare)
        return replace(event, games=tuple(games))

    def odds(self) -> "Odds | None":
        from pairwatch.core.analysis.knockout.odds import NO_LOOKAHEAD, odds  # loads SciPy

        if len(self.alive) < 2:
            return None
        event = self._paired_in_full() if self._unplaced else self._event
        found = odds(event, self._options, self._system, self._coming, quick=True)
        notes = (ROUGH_ODDS if note == NO_LOOKAHEAD else note for note in found.notes)
        unknown = ("Ties with no result yet are taken to be as the draw would make them.",)
        return replace(found, notes=(*notes, *(unknown if self._unplaced else ())))

    def _paired_in_full(self) -> Tournament:
        """The event with the rest of its round paired around the ties that are known."""
        event, number = self._event, self._round
        ties = (state.tie for state in progress_of(event, self._options).ties)
        pins = tuple(Pin(number, *tie.pair) for tie in ties if tie.round == number)
        before = event.after_round(number - 1).with_constraints(pins=pins)
        boards = SYSTEMS[self._system].pair(before, self._options).boards
        return replace(event, games=(*event.games, *self._open_games(boards, sides_known=True)))

    def bracket(self) -> Bracket:
        event = self._coming.added_to(self._event) if self._coming else self._event
        states = progress_of(event, self._options).ties
        for_third = next((state for state in states if state.for_third), None)
        main = [state for state in states if not state.for_third]
        # The last round for which each entrant was still in.
        last_round_in = {id_: state.tie.round for state in main for id_ in state.tie.pair}
        last_round_in |= dict.fromkeys(self.alive, event.last_round + 1)
        stages = []
        for number, stage in groupby(main, key=lambda state: state.tie.round):
            unplaced = self._unplaced if number == self._round else frozenset()
            stages.append(Stage(number, _boxes(event, list(stage), last_round_in, unplaced)))
        return Bracket(
            trees=list(_trees(stages, self._tree)),
            third_place=_box(event, for_third) if for_third else None,
            winner=self.winner,
        )


def _forced_tie(progress: Progress, number: int) -> tuple[Board, ...]:
    """The tie between the last two who have no game, if the round has no byes."""
    beaten = sum(len(state.losers) for state in progress.ties if state.tie.round == number)
    if len(progress.unexplained) != 2 or byes_owed(len(progress.alive) + beaten):
        return ()
    return (Board(min(progress.unexplained), max(progress.unexplained)),)


def awaits_cut(contents: Contents) -> bool:
    """Say whether the Swiss before a top cut still has games to finish."""
    rounds = contents.event.planned_rounds or 0
    unfinished = any(game.round <= rounds for game in open_games(contents.event))
    return bool(contents.options.top_cut) and unfinished


def reached_name(entrants_left: int) -> str:
    return _REACHED.get(entrants_left, f"Last {entrants_left}")


def percent(chance: float) -> str:
    """A chance as a percentage. It is never 0, which a simulation cannot show."""
    return "<0.1%" if chance < 0.0005 else f"{chance:.1%}"


def _boxes(
    event: Tournament,
    states: Sequence[TieState],
    last_round_in: Mapping[int, int],
    unplaced: frozenset[int],
) -> list[Box]:
    """A stage's ties and byes. The `unplaced` have neither on record, and get a blank box."""
    playing, number = {id_ for state in states for id_ in state.tie.pair}, states[0].tie.round
    resting = (id_ for id_, last in last_round_in.items() if last > number and id_ not in playing)
    byes = [Box([Line(event.by_id[id_], "bye" * (id_ not in unplaced))]) for id_ in sorted(resting)]
    return [*(_box(event, state) for state in states), *byes]


def _box(event: Tournament, state: TieState) -> Box:
    lines = []
    for id_ in state.tie.pair:
        outcome = ("lost" if id_ in state.losers else "won") if state.losers else ""
        lines.append(Line(event.by_id[id_], _score(event, state, id_), outcome))
    return Box(lines)


def _score(event: Tournament, state: TieState, id_: int) -> str:
    """One side's score in each leg or the games that it won, and how the tie ended."""
    if not (done := state.tie.results):
        return ""
    last, lost = done[-1], id_ in state.losers
    if last.detail.walkover and len(done) == 1:
        return "" if lost else "w/o"
    points = [game.points_of(id_) for game in done]
    if len(done) > 1 and (not event.matches or (state.games > 2 and not event.chess)):
        points = [state.wins[state.tie.pair.index(id_)]]
    score = " ".join(map(points_text, points))
    if last.detail.shoot_out:
        score += f" ({last.detail.shoot_out[id_ == last.away]})"
    if last.detail.retired and lost:
        score += " ret."
    return score + ("" if any(game.played for game in done) else "f")


def _trees(stages: Sequence[Stage], order: Sequence[int | None]) -> Iterator[Sequence[Stage]]:
    """Cut a long knockout into several trees, since one would be mostly empty space."""
    while stages:
        cut = 0 if len(stages) <= _WIDEST_TREE else len(stages) - _WIDEST_TREE + 1
        stages, tree = stages[:cut], stages[cut:]
        _arrange([stage.boxes for stage in tree], order)
        order = [id_ for box in tree[0].boxes for id_ in box.ids]
        yield tree


def _arrange(columns: Sequence[list[Box]], order: Sequence[int | None]) -> None:
    """Link each box to its feeders, give it rows, and sort each column from the top."""
    latest: dict[int, Box] = {}
    for boxes in columns:
        for box in boxes:
            for id_ in box.ids:
                if (feeder := latest.get(id_)) and not feeder.feeds:
                    feeder.feeds = True
                    box.feeders.append(feeder)
                latest[id_] = box
            box.rows = sum(feeder.rows for feeder in box.feeders) or 1
    place = {id_: at for at, id_ in enumerate(order)}
    roots = [box for boxes in reversed(columns) for box in boxes if not box.feeds]
    _stack(sorted(roots, key=lambda box: min(place.get(id_, inf) for id_ in box.ids)), 0)
    for boxes in columns:
        boxes.sort(key=lambda box: box.top)


def _stack(boxes: Sequence[Box], top: int) -> None:
    for box in boxes:
        box.top = top
        _stack(box.feeders, top)
        top += box.rows
