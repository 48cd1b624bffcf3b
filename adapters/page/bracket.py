"""A knockout as played so far.

A draw that is made afresh each round has no tree in advance, so the tree is read backwards:
each tie stands beside the two from which its entrants came.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import inf

from pairwatch.adapters.page.contents import Contents
from pairwatch.core.analysis.knockout.odds import Odds, odds
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.pairing.knockout.length import rows_per_tie
from pairwatch.core.pairing.knockout.state import still_in
from pairwatch.core.pairing.knockout.ties import Tie, losers_of, ties_of
from pairwatch.core.pairing.knockout.top_cut import knockout_stage
from pairwatch.core.progress import open_games
from pairwatch.core.wording import points_text

_WIDEST_TREE = 5  # stages
_STAGES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}  # by the number of ties and byes
_REACHED = {1: "Title", 2: "Final", 4: "Semi-final"}  # by the number of entrants left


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
        return _STAGES.get(len(self.boxes), f"Round {self.round}")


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
        self._event = knockout_stage(event, self._options) if self._options.top_cut else event
        self.alive, _ = still_in(self._event, self._options)

    def odds(self) -> Odds | None:
        if len(self.alive) < 2:
            return None
        return odds(self._event, self._options, self._system, self._coming)

    def bracket(self) -> Bracket:
        event = self._coming.added_to(self._event) if self._coming else self._event
        ties = ties_of(event)
        ties_by_entrant: defaultdict[int, list[Tie]] = defaultdict(list)
        for tie in ties:
            for id_ in tie.pair:
                ties_by_entrant[id_].append(tie)
        for_third = next(
            (tie for tie in ties[-2:] if self._is_for_third(tie, ties_by_entrant)), None
        )
        for id_ in for_third.pair if for_third else ():
            ties_by_entrant[id_].pop()
        # The last round for which each entrant was still in.
        last_round_in = {
            id_: own_ties[-1].round for id_, own_ties in ties_by_entrant.items() if own_ties
        }
        last_round_in |= dict.fromkeys(self.alive, event.last_round + 1)
        planned = rows_per_tie(self._event, self._options)
        main = (tie for tie in ties if tie is not for_third)
        stages = [
            Stage(number, _boxes(event, list(stage), planned, last_round_in))
            for number, stage in groupby(main, key=lambda tie: tie.round)
        ]
        over = len(self.alive) == 1 and bool(ties)
        return Bracket(
            trees=list(_trees(stages, self._tree)),
            third_place=_box(event, for_third, planned, {}) if for_third else None,
            winner=event.by_id[min(self.alive)] if over else None,
        )

    def _is_for_third(self, tie: Tie, ties_by_entrant: Mapping[int, Sequence[Tie]]) -> bool:
        """Both sides are out, and whoever met each of them last has gone on."""

        def was_beaten(id_: int) -> bool:
            if id_ in self.alive or len(ties_by_entrant[id_]) < 2:
                return False
            before = ties_by_entrant[id_][-2]
            rival = before.games[0].opponent(id_)
            return rival in self.alive or ties_by_entrant[rival][-1] is not before

        return all(map(was_beaten, tie.pair))


def awaits_cut(contents: Contents) -> bool:
    """Say whether the Swiss before a top cut still has games to finish."""
    rounds = contents.event.planned_rounds or 0
    unfinished = any(game.round <= rounds for game in open_games(contents.event))
    return bool(contents.options.top_cut) and unfinished


def reached_name(entrants_left: int) -> str:
    return _REACHED.get(entrants_left, f"Last {entrants_left}")


def percent(chance: float) -> str:
    """A simulation cannot tell a tiny chance from none."""
    return "<0.1%" if chance < 0.0005 else f"{chance:.1%}"


def _boxes(
    event: Tournament, ties: Sequence[Tie], planned: int, last_round_in: Mapping[int, int]
) -> list[Box]:
    playing = {id_ for tie in ties for id_ in tie.pair}
    with_bye = (
        id_ for id_, last in last_round_in.items() if last > ties[0].round and id_ not in playing
    )
    byes = [Box([Line(event.by_id[id_], "bye")]) for id_ in sorted(with_bye)]
    return [*(_box(event, tie, planned, last_round_in) for tie in ties), *byes]


def _box(event: Tournament, tie: Tie, planned: int, last_round_in: Mapping[int, int]) -> Box:
    losers: Collection[int] = losers_of(event, tie, planned)
    if not losers and not tie.is_open:
        # A decider may go unrecorded. Then the loser is the one who went no further.
        stopped = [id_ for id_ in tie.pair if last_round_in.get(id_) == tie.round]
        decided = tie.games[-1].winner
        losers = [tie.games[-1].opponent(decided)] if decided else stopped * (len(stopped) == 1)
    return Box(list(_lines(event, tie, losers)))


def _lines(event: Tournament, tie: Tie, losers: Collection[int]) -> Iterator[Line]:
    done = [game for game in tie.games if not game.is_open]
    for id_ in tie.pair:
        points = [game.points_of(id_) for game in done]
        score = " ".join(map(points_text, points if event.matches else [sum(points)]))
        forfeit = "" if any(game.played for game in done) else "f"
        outcome = ("lost" if id_ in losers else "won") if losers else ""
        yield Line(event.by_id[id_], score + forfeit if done else "", outcome)


def _trees(stages: Sequence[Stage], order: Sequence[int | None]) -> Iterator[Sequence[Stage]]:
    """One tree of a long knockout would be mostly empty space, so it is cut into several."""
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
