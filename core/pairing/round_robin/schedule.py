"""Every game of a round robin, from the files where they have it and else from the tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from pairwatch.core.errors import InputError
from pairwatch.core.model import MAX_ROUNDS, Game, GameStatus, Side, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.round_robin import berger
from pairwatch.core.pairing.round_robin.berger import REST, Pair, Table
from pairwatch.core.pairing.round_robin.completion import in_rounds
from pairwatch.core.pairing.round_robin.groups import Groups, cycles_of, draw_order, groups_of
from pairwatch.core.wording import counted


class Fixture(NamedTuple):
    game: Game  # open until it has a result
    group: str
    listed: bool  # the files have it
    void: bool  # it has no result, and one side has withdrawn

    @property
    def awaited(self) -> bool:
        return self.game.is_open and not self.void


@dataclass(frozen=True)
class Schedule:
    groups: Groups
    cycles: int
    fixtures: tuple[Fixture, ...]  # by round, and within it as the files have them
    numbers: dict[int, int]  # in the Berger table, for those whose group follows one
    irregular: bool  # some games to come follow no table, so their rounds may yet change

    @cached_property
    def rounds(self) -> dict[int, list[Fixture]]:
        rounds = defaultdict(list)
        for fixture in self.fixtures:
            rounds[fixture.game.round].append(fixture)
        return dict(rounds)

    @property
    def length(self) -> int:
        return max(self.rounds, default=0)

    @cached_property
    def reached(self) -> int:
        """The latest round with at least half of its results. Any others may be postponed."""
        for number, fixtures in reversed(self.rounds.items()):
            results = sum(not fixture.game.is_open for fixture in fixtures)
            if results and results >= sum(fixture.awaited for fixture in fixtures):
                return number
        return 0

    @cached_property
    def awaited(self) -> list[Game]:
        return [fixture.game for fixture in self.fixtures if fixture.awaited]

    @property
    def due(self) -> int | None:
        """The round to play next, if any is left."""
        return next((game.round for game in self.awaited if game.round > self.reached), None)


def schedule_of(event: Tournament, options: Options) -> Schedule:
    groups = groups_of(event, options)
    cycles = cycles_of(event, options, groups)
    largest = max(map(len, groups.values()))
    if (length := cycles * berger.cycle_length(largest)) > MAX_ROUNDS:
        raise InputError(
            f"A round robin of {largest} with {counted(cycles, 'cycle')} takes {length} rounds, "
            f"and the limit is {MAX_ROUNDS}.",
            'Divide the field with "groups", or pair it as a Swiss.',
        )
    games = _group_games(event, groups, cycles if options.top_cut else MAX_ROUNDS)
    orders = _orders(event, options)
    declared = event.origin.declared
    reverse = options.reverse_last_rounds or bool(declared and "FIDE_DOUBLE" in declared.evidence)
    fixtures, numbers, irregular = [], dict[int, int](), False
    for name, ids in groups.items():
        group = _Group(event, ids, games[name], cycles)
        if found := group.by_table(
            [sorted(ids, key=order.__getitem__) for order in orders], reverse
        ):
            order, in_order = found
            numbers |= {id_: number for number, id_ in enumerate(order, 1)}
        else:
            in_order = group.completed()
            irregular |= len(in_order) > len(games[name])
        listed = set(map(id, games[name]))
        fixtures += [
            Fixture(game, name, id(game) in listed, game.is_open and _has_left(event, game))
            for game in in_order
        ]
    in_file = {id(game): place for place, game in enumerate(event.games)}
    fixtures.sort(key=lambda row: (row.game.round, in_file.get(id(row.game), len(in_file))))
    return Schedule(groups, cycles, tuple(fixtures), numbers, irregular)


def _has_left(event: Tournament, game: Game) -> bool:
    """Whether a side has withdrawn. A postponed game is not played after that either."""
    number = max(game.round, event.last_round)
    home, away = event.by_id[game.home].withdrawn_from, event.by_id[game.away].withdrawn_from
    return (home or number + 1) <= number or (away or number + 1) <= number


def _group_games(event: Tournament, groups: Groups, most: int) -> defaultdict[str, list[Game]]:
    """The games within each group. Any beyond `most` of one pair belong to the knockout."""
    name_of = {id_: name for name, ids in groups.items() for id_ in ids}
    games, meetings = defaultdict(list), Counter[frozenset[int]]()
    for game in sorted(event.games, key=lambda game: game.round):
        meetings[pair := game.entrants] += 1
        if name_of[game.home] == name_of[game.away] and meetings[pair] <= most:
            games[name_of[game.home]].append(game)
    return games


def _orders(event: Tournament, options: Options) -> list[dict[int, int]]:
    """Each entrant's place by start number and by seeding, the likelier numbering first."""
    orders = [draw_order(event, options), sorted(event.by_id)]
    if event.origin.numbered and not (options.seeding or any(who.seed for who in event.entrants)):
        orders.reverse()
    return [{id_: place for place, id_ in enumerate(order)} for order in orders]


class _Group:
    def __init__(self, event: Tournament, ids: list[int], games: list[Game], cycles: int) -> None:
        self._event, self._ids, self._games, self._cycles = event, ids, games, cycles
        self._length = berger.cycle_length(len(ids))
        self._boards: defaultdict[int, list[Pair]] = defaultdict(list)
        for game in sorted(games, key=lambda game: game.board or 0):
            self._boards[game.round].append((game.home, game.away))

    def by_table(
        self, orders: list[list[int]], reverse: bool
    ) -> tuple[list[int], list[Game]] | None:
        """The first numbering whose table has the games so far, and all that table's games."""
        for order, table in self._tables(orders):
            for reversing in (reverse, not reverse):
                rounds = berger.in_cycles(table, self._cycles, reversing)
                if (games := self._placed(rounds)) is not None:
                    return order, games
        return None

    def _tables(self, orders: list[list[int]]) -> Iterator[tuple[list[int], Table]]:
        # A late entrant of an odd field takes the last number, which had been the bye.
        opening = {id_ for pair in self._boards[1] for id_ in pair}
        late = [
            [*(other for other in order if other != id_), id_]
            for order in orders
            for id_ in order
            if id_ not in opening and len(order) == len(opening) + 2
        ]
        by_lot = berger.numberings(self._ids, self._boards[1], self._boards[2])
        for order in chain(orders, late, by_lot):
            table = berger.berger_table(order)
            if self._opens_like(table):
                yield order, self._with_sides_as_played(table)
        own = [self._boards[number] for number in range(1, self._length + 1)]
        if sum(map(len, own)) == len(set(map(frozenset, chain(*own)))) == len(list(self._pairs())):
            yield [], own

    def _opens_like(self, table: Table) -> bool:
        """A quick test that spares most numberings the full one."""
        return all(
            set(map(frozenset, self._boards[number])) <= set(map(frozenset, boards))
            for number, boards in enumerate(table[:-2][:3], 1)
        )

    def _pairs(self) -> Iterator[Pair]:
        return combinations(self._ids, 2)

    def _with_sides_as_played(self, table: Table) -> Table:
        hosts = set(chain(*table))
        first = (game for game in self._games if game.sides_known and game.round <= self._length)
        lead = sum(1 if (game.home, game.away) in hosts else -1 for game in first)
        other_way = lead < 0 if lead else self._event.rules.first_side is Side.AWAY
        return berger.exchanged(table) if other_way else table

    def _placed(self, rounds: Table) -> list[Game] | None:
        """The table's games, or None if one in the files is neither in its round nor after all."""
        known = {(game.round, game.entrants): game for game in self._games}
        made_up = defaultdict(list)
        for (number, pair), game in known.items():
            if number > len(rounds):
                made_up[pair].append(game)
        games, used = [], 0
        before: dict[frozenset[int], Game] = {}
        for number, boards in enumerate(rounds, 1):
            for home, away in boards:
                if REST in (pair := frozenset((home, away))):
                    continue
                found = known.get((number, pair)) or (made_up[pair] and made_up[pair].pop(0))
                used += bool(found)
                if not found and pair in before and before[pair].sides_known:
                    home, away = before[pair].away, before[pair].home
                before[pair] = found or Game(number, home, away, status=GameStatus.OPEN)
                games.append(before[pair])
        play_offs = list(chain(*made_up.values()))
        return games + play_offs if used + len(play_offs) == len(self._games) else None

    def completed(self) -> list[Game]:
        """The games so far, then the others cycle by cycle, with home and away kept level."""
        games, number = list(self._games), max((game.round for game in self._games), default=0)
        latest = {game.entrants: game for game in games}
        meetings = Counter(game.entrants for game in games)
        surplus = Counter(game.home for game in games)
        surplus.subtract(game.away for game in games)
        for cycle in range(self._cycles):
            lacking = [pair for pair in self._pairs() if meetings[frozenset(pair)] <= cycle]
            for boards in in_rounds(self._playable(lacking, number + 1)):
                number += 1
                for pair in boards:
                    last = latest.get(frozenset(pair))
                    home, away = (last.away, last.home) if last else _hosts(pair, surplus)
                    games.append(Game(number, home, away, status=GameStatus.OPEN))
                    latest[frozenset(pair)] = games[-1]
                    surplus.update({home: 1, away: -1})
        return games

    def _playable(self, pairs: Sequence[Pair], number: int) -> list[Pair]:
        return [pair for pair in pairs if not _has_left(self._event, Game(number, *pair))]


def _hosts(pair: Pair, surplus: Counter[int]) -> Pair:
    return pair if surplus[pair[0]] <= surplus[pair[1]] else (pair[1], pair[0])
