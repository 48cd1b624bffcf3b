"""A real knockout, translated into the seed numbers and lines that a `Draw` works on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import groupby

import numpy as np

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.model import ByeKind, Tournament, name_key
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import Pairs, line_of, opponents, padded, pairs_of
from pairwatch.core.pairing.knockout.glickman import GlickmanRound
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results, hosts_by
from pairwatch.core.pairing.knockout.round import RoundPairer
from pairwatch.core.pairing.knockout.series import tie_format
from pairwatch.core.pairing.knockout.state import Field, absent, byes_owed, progress_of, still_in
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
        started |= {bye.entrant for bye in event.byes if bye.kind is ByeKind.PAIRING}
        playing = {entrant for tie in self.undecided for entrant in tie.pair}
        leaving = absent(event, event.last_round + 1) - playing if len(alive) > 1 else set()
        self.alive = alive - leaving
        prior = prior_of(event, options)
        seeds = strength_order(event, prior.mean)
        self.ids = [id_ for id_ in seeds if id_ in started or id_ in self.alive]
        self.seed_of = {id_: seed for seed, id_ in enumerate(self.ids)}
        by_seed = prior.among([event.position[id_] for id_ in self.ids])
        tie = tie_format(event, options)
        self.model = KnockoutModel(by_seed, tie, options.seed or 0, options.effort)

    @property
    def lot_seed(self) -> int:
        """The arbiter's seed, or one made of the names so that every round finds the same."""
        if self.options.seed is not None:
            return self.options.seed
        names = "\n".join(sorted(name_key(entrant.name) for entrant in self.event.entrants))
        return int.from_bytes(sha256(names.encode(errors="replace")).digest()[:3])

    @cached_property
    def history(self) -> list[Results]:
        """Who won each tie. A tie with no game played says nothing about strength."""
        rounds = groupby(self._decided(), key=lambda row: row[0])
        return [Results(*np.array(list(rows)).T[1:]) for _, rows in rounds]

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
        departed from the bracket does no harm. Where places clash, only their order is kept.
        """
        places = np.argsort(tree, kind="stable")
        for tie in self._ties:
            pair = self.seeds(tie.pair)
            places[pair] = places[pair].min()
        count = len(groups)
        held = np.array([places[list(group)].min() for group in groups])
        line = np.full(count + byes_owed(count), count)
        folded = held % (2 * len(line))
        folded = np.minimum(folded, 2 * len(line) - 1 - folded)
        line[folded] = np.arange(count)
        if len(set(folded)) == count and (np.minimum(*opponents(line)) < count).all():
            return line
        return padded(np.lexsort((held, folded)), count)

    def _decided(self) -> Iterator[tuple[int, int, int, int]]:
        """Round, winner, loser and the winner's side."""
        for state in progress_of(self.event, self.options).ties:
            tie, losers = state.tie, state.losers
            if len(losers) == 1 and any(game.played for game in tie.games):
                first, loser = tie.games[0], losers[0]
                side = (-1 if first.home == loser else 1) if first.sides_known else 0
                yield tie.round, self.seed_of[first.opponent(loser)], self.seed_of[loser], side


class SeededRound:
    """The next round as a line, in the numbers of its `RoundPairer`. Granted byes come last."""

    def __init__(self, knockout: SeededKnockout, pairer: RoundPairer) -> None:
        self._pairer = pairer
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
