"""Each entrant's chances in a knockout, beside those under the standard draw.

The effort is bounded and seeded, so that this can be called after every result.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from pairwatch.core.analysis.knockout.play import Games, with_ties_broken
from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.errors import InputError, TooLarge
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import hosts_first, opponents, padded, top_to_bottom
from pairwatch.core.pairing.knockout.by_draw import bracket_of
from pairwatch.core.pairing.knockout.draw import Draw, Standard, draw_of
from pairwatch.core.pairing.knockout.glickman import Glickman, unique_rows
from pairwatch.core.pairing.knockout.lookahead.posterior import MOST_ENTRANTS, TiePosterior
from pairwatch.core.pairing.knockout.model import Results
from pairwatch.core.pairing.knockout.seeded import SeededKnockout
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.results import Pairing

_MOST_RUNS = 100_000
_MOST_NUMBERS = 1 << 22  # runs times entrants
_MOST_PAIRED = 2048  # survivors, over all their different sets, that one round pairs exactly
_MOST_PAIRED_CORRELATED = 512
_REACH = 0.4  # standard deviations above the mean, for each doubling of the field
_STREAM = 7  # none of the look-ahead's
_APPROXIMATED = (
    "Rounds with too many possible fields are paired by a quick likeness of Glickman's draw."
)
_NO_LOOKAHEAD = "The rounds after this one are paired by Glickman's draw, without looking ahead."


@dataclass(frozen=True, slots=True)
class EntrantOdds:
    id: int
    name: str
    best: float  # of being the best of the original field
    reaches: tuple[float, ...]  # each of `Odds.fields`; the last is the title
    standard_reaches: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Odds:
    system: str
    runs: int
    fields: tuple[int, ...]  # how many are left after each round to come: 4, 2, 1
    rows: tuple[EntrantOdds, ...]  # the likeliest winner first
    best_wins: float
    standard_best_wins: float
    notes: tuple[str, ...]


def odds(
    event: Tournament, options: Options, system: str = "knockout", pairing: Pairing | None = None
) -> Odds:
    """The odds before, during or after a round. Pass the next `pairing` if it has been made.

    The results so far count for both draws, and so does a round that is being played.
    """
    if not 2 <= len(event.entrants) <= MOST_ENTRANTS:
        raise (InputError if len(event.entrants) < 2 else TooLarge)(
            f"Odds need from 2 to {MOST_ENTRANTS:,} entrants, not {len(event.entrants):,}."
        )
    knockout = SeededKnockout(event, options)
    if knockout.undecided or len(knockout.alive) == 1:
        pairing = None
    elif pairing is None or pairing.round <= event.last_round:
        pairing = SYSTEMS[system].pair(event, options)
    simulator, boards = _Simulator(knockout), _boards(knockout, pairing)
    draw = _QuickGlickman(knockout.model) if system in ("knockout", "lookahead") else None
    tree = _tree(system, knockout, pairing)
    ours, best_wins = simulator.chances(draw or draw_of(system, knockout.model), boards, tree)
    standard = bracket_of("standard", knockout)
    usual_boards = _standard_boards(knockout, standard, boards) if pairing else boards
    usual, usual_best_wins = simulator.chances(Standard(knockout.model), usual_boards, standard)
    rows = [
        EntrantOdds(id_, event.by_id[id_].name, best, tuple(reaches), tuple(standard_reaches))
        for id_, best, reaches, standard_reaches in zip(
            knockout.ids, simulator.best().tolist(), ours.T.tolist(), usual.T.tolist(), strict=True
        )
    ]
    notes = {
        _APPROXIMATED: draw is not None and draw.approximated,
        _NO_LOOKAHEAD: system == "lookahead" and len(boards) > 2,
    }
    return Odds(
        system,
        simulator.runs,
        fields=tuple(round(total) for total in ours.sum(axis=1)),
        rows=tuple(sorted(rows, key=lambda row: (-row.reaches[-1], row.id not in knockout.alive))),
        best_wins=best_wins,
        standard_best_wins=usual_best_wins,
        notes=tuple(note for note, applies in notes.items() if applies),
    )


class _Simulator:
    """Strengths that fit the results so far, and the luck of the games to come."""

    def __init__(self, knockout: SeededKnockout) -> None:
        self._knockout, model = knockout, knockout.model
        self.runs = min(_MOST_RUNS, _MOST_NUMBERS // model.size)
        rng = np.random.default_rng([model.seed, _STREAM])
        normals = rng.standard_normal((self.runs, model.size))
        strengths, self._weights = TiePosterior(model, knockout.history).samples(normals)
        # One run's luck in the next round is the next run's in this one, which saves drawing it.
        rounds = model.size.bit_length() + 1
        luck = rng.standard_normal((self.runs + rounds, model.size + 1))
        self._best = with_ties_broken(strengths, rng).argmax(axis=1)
        self._games = Games(model, strengths, [luck[k : k + self.runs] for k in range(rounds)])

    def best(self) -> Floats:
        return self._shares(self._best[:, None])

    def chances(self, draw: Draw, boards: Ints, tree: Ints | None) -> tuple[Floats, float]:
        """Everyone's chance of coming through each round, and the best's of winning."""
        hosts, visitors = np.tile(boards.T[:, None], (1, self.runs, 1))
        through = [self._games.round(0, hosts, visitors, np.ones_like(hosts, dtype=bool)).winners]
        if len(boards) > 1:
            lots = np.random.default_rng([self._knockout.model.seed, _STREAM, 1])
            lines = draw.redraw(self._lines(through[0], boards, tree), (), lots)
            through += [results.winners for results in self._games.rounds(draw, lines, lots, 1)]
        best_wins = float(self._weights @ (through[-1][:, 0] == self._best))
        return np.array([self._shares(winners) for winners in through]), min(best_wins, 1.0)

    def _lines(self, winners: Ints, boards: Ints, tree: Ints | None) -> Ints:
        bye = self._knockout.model.bye
        if tree is None:
            return padded(winners, bye)
        places = self._knockout.in_bracket(tree, [board[board != bye].tolist() for board in boards])
        return np.pad(winners, ((0, 0), (0, 1)), constant_values=bye)[:, places]

    def _shares(self, entrants: Ints) -> Floats:
        weights = np.repeat(self._weights, entrants.shape[1])
        shares = np.bincount(entrants.ravel(), weights, self._knockout.model.size)
        return np.asarray(shares.round(9), dtype=np.float64)


class _QuickGlickman(Glickman):
    """Exact while few sets of survivors are possible, and approximate beyond that.

    In the approximation, the half with the highest upper bounds meets the rest, weakest first.
    """

    approximated = False

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        model, size = self.model, lines.shape[1]
        most = _MOST_PAIRED if model.prior.covariance is None else _MOST_PAIRED_CORRELATED
        if len(unique_rows(np.sort(lines, axis=1))[0]) * size <= most:
            return super().redraw(lines, history, lots)
        self.approximated |= size > 2
        spread = np.sqrt(model.prior.variance)
        reach = np.append(model.prior.mean + _REACH * np.log2(size / 2) * spread, -np.inf)
        order = np.argsort(-reach, kind="stable")
        lines = order[np.sort(np.argsort(order)[lines], axis=1)]
        lines[:, size // 2 :].sort(axis=1)
        return hosts_first(lines, model.hosts)


def _boards(knockout: SeededKnockout, pairing: Pairing | None) -> Ints:
    """Rows of host and visitor for the round at hand. Whoever is already through meets a bye."""
    ties = [(board.home, board.away) for board in pairing.boards] if pairing else []
    ties = ties or [tie.pair for tie in knockout.undecided]
    boards = [knockout.seeds(pair).tolist() for pair in ties if knockout.alive.issuperset(pair)]
    resting = sorted(set(knockout.seeds(knockout.alive).tolist()).difference(*boards))
    return np.array(boards + [[seed, knockout.model.bye] for seed in resting], dtype=np.int64)


def _standard_boards(knockout: SeededKnockout, tree: Ints, ours: Ints) -> Ints:
    """The standard draw's next round, unless the arbiter's byes give ours another shape."""
    alive = np.sort(knockout.seeds(knockout.alive))
    line = np.append(alive, knockout.model.bye)[knockout.in_bracket(tree, alive[:, None].tolist())]
    boards = np.stack(opponents(hosts_first(line, knockout.model.hosts)), axis=1)
    return boards if len(boards) == len(ours) else ours


def _tree(system: str, knockout: SeededKnockout, pairing: Pairing | None) -> Ints | None:
    if pairing and pairing.tree:
        seeds = [
            knockout.model.bye if id_ is None else knockout.seed_of[id_] for id_ in pairing.tree
        ]
        return np.array(seeds)[np.argsort(top_to_bottom(len(seeds)))]
    return bracket_of(system, knockout) if draw_of(system, knockout.model).keeps_bracket else None
