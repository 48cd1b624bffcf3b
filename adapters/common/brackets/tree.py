"""Build the one fixed tree that a knockout's results imply, however its rounds were paired.

Each match is put above the matches that its two sides came from, so the tree cannot contradict
the results. Only the rounds not yet paired are free to be laid out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

from pairwatch.adapters.common.brackets.matches import (
    AWAY_WIN,
    BOTH_OUT,
    HOME_WIN,
    Empty,
    Match,
    Result,
    Slot,
    games_won,
)
from pairwatch.core.model import MAX_ENTRANTS, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.state import ADVANCING_BYES, progress_of
from pairwatch.core.pairing.knockout.ties import Tie
from pairwatch.core.seeding import bracket_order

_MOST_ROUNDS = MAX_ENTRANTS.bit_length() + 1  # each further round doubles the file


@dataclass(frozen=True)
class Tree:
    rounds: list[list[Match]]  # top to bottom: matches 2k and 2k + 1 feed the next round's k
    third_place: Match | None

    @property
    def slots(self) -> list[Slot]:
        return [slot for match in self.rounds[0] for slot in match.slots]


@dataclass(frozen=True, slots=True)
class _Node:
    match: Match
    feeders: tuple["_Node | Slot", "_Node | Slot"]


_Branch = _Node | Slot


class _NoTree(Exception):
    pass


def tree_of(event: Tournament, seeds: Sequence[int], layout: Sequence[Slot]) -> Tree | None:
    """Return the tree, or None if the results are not those of a knockout.

    The rounds to come follow `layout`, a bracket from top to bottom, as far as it fits the
    results. Otherwise they follow `seeds`, the entrants from the strongest down.
    """
    try:
        return _Builder(event, seeds).tree(layout)
    except _NoTree:
        return None


def _winner(branch: _Branch) -> Slot:
    return branch.match.winner if isinstance(branch, _Node) else branch


def _joined(number: int, home: _Branch, away: _Branch, result: Result | None = None) -> _Node:
    return _Node(Match(number, _winner(home), _winner(away), result), (home, away))


def _members(branch: _Branch) -> tuple[int, ...]:
    if isinstance(branch, _Node):
        return branch.match.entrants
    return (branch,) if isinstance(branch, int) else ()


class _Builder:
    def __init__(self, event: Tournament, seeds: Sequence[int]) -> None:
        states = progress_of(event, Options()).ties
        self.event, self.ties = event, [state.tie for state in states]
        self.states = {id(state.tie): state for state in states}
        self.seed = {entrant: seed for seed, entrant in enumerate(seeds)}
        self.last_seen = {entrant: tie.round for tie in self.ties for entrant in tie.pair}
        self.byes = {(bye.round, bye.entrant) for bye in event.byes if bye.kind in ADVANCING_BYES}
        for number, entrant in self.byes:
            self.last_seen[entrant] = max(number, self.last_seen.get(entrant, 0))
        self.third_place = next((state.tie for state in states if state.for_third), None)
        self.depth = 0

    def tree(self, layout: Sequence[Slot]) -> Tree:
        gone = self._out_from(self.ties[0].round if self.ties else 1)
        branches: list[_Branch] = [entrant for entrant in self.seed if entrant not in gone]
        for number, stage in groupby(self.ties, key=lambda tie: tie.round):
            if ties := [tie for tie in stage if tie is not self.third_place]:
                self.depth += 1
                branches = list(self._stage(number, ties, branches))
        branches = self._laid_out(branches, layout)
        while len(branches) > 1:
            self.depth += 1
            pairs = zip(branches[::2], branches[1::2], strict=True)
            branches = [_joined(self.depth, home, away) for home, away in pairs]
        if not 0 < self.depth <= _MOST_ROUNDS:
            raise _NoTree
        rounds = self._rounds(branches)
        return Tree(rounds, self._third_place(rounds))

    def _out_from(self, number: int) -> set[int]:
        """Those who take no part from a round on."""
        absent = self.event.ids_sitting_out(number)
        any_open = any(tie.is_open for tie in self.ties if tie.round < self.ties[-1].round)
        overtaken = bool(self.ties) and self.ties[-1].round > number and not any_open
        return {
            entrant
            for entrant in self.seed
            if self.last_seen.get(entrant, 0) < number and (entrant in absent or overtaken)
        }

    def _stage(self, number: int, ties: list[Tie], branches: list[_Branch]) -> Iterator[_Branch]:
        """The matches of one round: first those of the byes, then the boards."""
        alive = {slot: branch for branch in branches if isinstance(slot := _winner(branch), int)}
        boards = []
        for tie in ties:
            if not all(entrant in alive for entrant in tie.pair):
                raise _NoTree
            match = self._match(tie)
            boards.append(_Node(match, (alive.pop(tie.pair[0]), alive.pop(tie.pair[1]))))
        undecided = [branch for branch in branches if _winner(branch) is Empty.UNKNOWN]
        empty = [branch for branch in branches if _winner(branch) is Empty.BYE]
        gone = self._out_from(number)
        leavers = [alive.pop(entrant) for entrant in list(alive) if entrant in gone]
        for entrant in sorted(alive, key=self.seed.__getitem__):
            if undecided and (number, entrant) not in self.byes:
                yield _joined(self.depth, alive[entrant], undecided.pop(0))
            elif leavers:
                forfeit = Result(HOME_WIN, forfeit=True)
                yield _joined(self.depth, alive[entrant], leavers.pop(), forfeit)
            else:
                yield _joined(self.depth, alive[entrant], empty.pop() if empty else Empty.BYE)
        yield from boards
        yield from self._paired_off(undecided)
        yield from self._paired_off([*leavers, *empty], Result(BOTH_OUT, forfeit=True))

    def _paired_off(self, branches: list[_Branch], result: Result | None = None) -> Iterator[_Node]:
        for home, away in zip_longest(branches[::2], branches[1::2], fillvalue=Empty.BYE):
            yield _joined(
                self.depth, home, away, result if _winner(home) is not Empty.BYE else None
            )

    def _match(self, tie: Tie) -> Match:
        home, away = tie.pair
        done = ((game, Result.of_game(self.event, game)) for game in tie.games if not game.is_open)
        series = tuple(result if game.home == home else result.mirrored() for game, result in done)
        state = self.states[id(tie)]
        outcome = {(away,): HOME_WIN, (home,): AWAY_WIN, (home, away): BOTH_OUT}.get(state.losers)
        if (state.as_one_score or len(tie.games) == state.games == 1) and outcome and series:
            return Match(self.depth, home, away, replace(series[0], outcome=outcome))
        forfeit = all(game.forfeit for game in series)
        result = Result(outcome, games_won(series), forfeit) if outcome else None
        return Match(self.depth, home, away, result, series)

    def _laid_out(self, branches: list[_Branch], layout: Sequence[Slot]) -> list[_Branch]:
        width = 1 << max(len(branches) - 1, 0).bit_length()
        position = {slot: at * width // len(layout) for at, slot in enumerate(layout)}
        places = {
            position[member]: branch
            for branch in branches
            for member in _members(branch)[:1]
            if member in position
        }
        if len(places) < len(branches):
            seeded = dict(enumerate(branches))
            return [seeded.get(seed, Empty.BYE) for seed in bracket_order(width)]
        return [places.get(at, Empty.BYE) for at in range(width)]

    def _rounds(self, level: list[_Branch]) -> list[list[Match]]:
        rounds = []
        for number in range(self.depth, 0, -1):
            empty = _joined(number, Empty.BYE, Empty.BYE)
            nodes = [branch if isinstance(branch, _Node) else empty for branch in level]
            rounds.append([node.match for node in nodes])
            level = [feeder for node in nodes for feeder in node.feeders]
        return rounds[::-1]

    def _third_place(self, rounds: list[list[Match]]) -> Match | None:
        home, away = (match.loser for match in rounds[-2]) if self.depth > 1 else (None, None)
        if self.third_place:
            match = self._match(self.third_place)
            if {home, away} != set(match.slots):
                raise _NoTree
            return replace(match if match.home == home else match.mirrored(), third_place=True)
        if home is None or away is None or not self.event.rules.third_place:
            return None
        return Match(self.depth, home, away, third_place=True)
