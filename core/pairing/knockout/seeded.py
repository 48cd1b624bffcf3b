"""A real knockout, translated into the seed numbers and lines that a `Draw` works on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import groupby

import numpy as np

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.identity import former_names
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import Pairs, in_places, line_of, opponents, pairs_of
from pairwatch.core.pairing.knockout.field import Field, still_in
from pairwatch.core.pairing.knockout.glickman import GlickmanRound
from pairwatch.core.pairing.knockout.length import TieLengths
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results, hosts_by
from pairwatch.core.pairing.knockout.round import RoundPairer
from pairwatch.core.pairing.knockout.series import TieFormat, tie_format
from pairwatch.core.pairing.knockout.state import absent, byes_owed, progress_of
from pairwatch.core.pairing.knockout.ties import ties_of
from pairwatch.core.seeding import strength_order
from pairwatch.core.strength.priors import prior_of


class SeededKnockout:
    """The original field is everyone who has played, had a bye or is still in."""

    def __init__(self, event: Tournament, options: Options) -> None:
        self.event, self.options = event, options
        self._ties = ties_of(event)
        alive, self.undecided = still_in(event, options)
        started = {entrant for tie in self._ties for entrant in tie.pair}
        started |= {bye.entrant for bye in event.allocated_byes}
        playing = {entrant for tie in self.undecided for entrant in tie.pair}
        leaving = absent(event, event.last_round + 1) - playing if len(alive) > 1 else set()
        self.alive = alive - leaving
        prior = prior_of(event, options)
        seeds = strength_order(event, prior.mean)
        self.ids = [id_ for id_ in seeds if id_ in started or id_ in self.alive]
        self.seed_of = {id_: seed for seed, id_ in enumerate(self.ids)}
        by_seed = prior.among([event.position[id_] for id_ in self.ids])
        self.states = progress_of(event, options).ties
        self.round = event.last_round + (not self.undecided)  # the one in play, or else the next
        tie = tie_format(event, options)
        self.model = KnockoutModel(
            by_seed,
            tie,
            options.seed or 0,
            options.effort,
            later=self._later_ties(tie, len(self.alive) - len(self.undecided)),
            earlier=tuple(replace(tie, games=games) for (_, games), _ in self._decided_rounds),
        )

    @property
    def lot_seed(self) -> int:
        """The seed of the first round's lots: the arbiter's, or one made of the names."""
        entered = ([*former_names(entrant), entrant.name][0] for entrant in self.event.entrants)
        return self._seed_from("\n".join(sorted(map(name_key, entered))))

    @property
    def round_lot_seed(self) -> int:
        """That of the next round's. The ties so far make it, so that no spelling matters."""
        met = sorted(sorted(self.seeds(tie.pair).tolist()) for tie in self._ties)
        return self._seed_from(str(met)) if met else self.lot_seed

    def _seed_from(self, text: str) -> int:
        if self.options.seed is not None:
            return self.options.seed
        return int.from_bytes(sha256(text.encode(errors="replace")).digest()[:3])

    @cached_property
    def history(self) -> list[Results]:
        """Who won each tie. A tie with no game played says nothing about strength."""
        return [results for _, results in self._decided_rounds]

    def seeds(self, ids: Iterable[int]) -> Ints:
        return np.array([self.seed_of[id_] for id_ in ids], dtype=np.int64)

    def first_pairer(self) -> RoundPairer:
        """The first round with its rules, as it was before any game."""
        if not self._ties:
            return RoundPairer(self.event, self.options)
        field = Field(self._ties[0].round, tuple(sorted(self.ids)), byes_owed(len(self.ids)))
        return RoundPairer(self.event, self.options, field)

    def in_bracket(self, tree: Ints, groups: Sequence[Sequence[int]]) -> Ints:
        """Where a fixed bracket puts entrants, or boards' winners, as a line of their indices.

        As in the paper, a tie's winner takes the better of its two places, so a round that
        departed from the bracket does no harm.
        """
        places = np.argsort(tree, kind="stable")
        for tie in self._ties:
            pair = self.seeds(tie.pair)
            places[pair] = places[pair].min()
        return in_places(np.array([places[list(group)].min() for group in groups]))

    def _later_ties(self, tie: TieFormat, fewest: int) -> tuple[TieFormat, ...]:
        """The formats of the rounds after the one at hand, unless they are all as its own."""
        lengths, rounds = TieLengths(self.event, self.options), (max(fewest, 1) - 1).bit_length()
        sizes = [1 << left for left in range(rounds - (not self.undecided), 0, -1)]
        games = [lengths.of(number, size) for number, size in enumerate(sizes, self.round + 1)]
        same = set(games) <= {tie.games}
        return () if same else tuple(replace(tie, games=count) for count in games)

    @cached_property
    def _decided_rounds(self) -> list[tuple[tuple[int, ...], Results]]:
        """The results by their round and the planned length of their ties."""
        rounds = groupby(self._decided(), key=lambda row: row[:2])
        return [(key, Results(*np.array(list(rows)).T[2:])) for key, rows in rounds]

    def _decided(self) -> Iterator[tuple[int, ...]]:
        """Round, planned games, winner, loser and the winner's side."""
        for state in self.states:
            tie, losers = state.tie, state.losers
            if len(losers) == 1 and any(game.played for game in tie.games):
                first, loser = tie.games[0], losers[0]
                side = (-1 if first.home == loser else 1) if first.sides_known else 0
                winner = self.seed_of[first.opponent(loser)]
                yield tie.round, state.games, winner, self.seed_of[loser], side


class SeededRound:
    """The next round as a line, in the numbers of its `RoundPairer`. Granted byes come last."""

    def __init__(
        self, knockout: SeededKnockout, pairer: RoundPairer, granted: Sequence[int] | None = None
    ) -> None:
        self._pairer = pairer
        if granted is None:
            granted = sorted(knockout.seeds(knockout.alive - set(pairer.ids)))
        self.survivors = np.array([*knockout.seeds(pairer.ids), *granted])
        self.bye = len(self.survivors)
        self.fills_bracket = pairer.byes + len(granted) == byes_owed(self.bye)

    @cached_property
    def glickman(self) -> GlickmanRound:
        line = line_of(self._pairer.glickman_pairs(), range(self.bye), self.bye)
        risk = np.pad(self._pairer.risk, (0, self.bye - len(self._pairer.ids)))
        return GlickmanRound(self.survivors, line, hosts_by(risk))

    def legal(self) -> Bools:
        """The boards that may be made. An unwanted one is allowed only if Glickman's has it."""
        pairer, count = self._pairer, len(self._pairer.ids)
        welcome = np.all([pairer.rules.allowed, *(~mask for mask in pairer.unwanted)], axis=0)
        legal = np.pad(welcome, (0, self.bye + 1 - count))
        legal[:count, -1] = legal[-1, :count] = True
        pinned = list(pairer.pins.of_seed)
        legal[pinned] = legal[:, pinned] = False
        first, second = opponents(self.glickman.line)
        legal[first, second] = legal[second, first] = True
        return legal

    def pairs(self, line: Ints) -> Pairs:
        """A line's boards. If granted byes leave gaps, the rest are paired in their order."""
        count, byes = len(self._pairer.ids), self._pairer.byes
        pairs = pairs_of(line, self.bye)
        if 2 * len(pairs) + byes == count and all(lower < count for _, lower in pairs):
            return pairs
        return pairs_of(np.append(line[line < count], np.full(byes, count)), count)
