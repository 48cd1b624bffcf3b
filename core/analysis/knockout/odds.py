"""Each entrant's chances in a knockout, beside those under the standard draw.

The rest of the event is played many times by its own system. The effort is bounded and seeded.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pairwatch.core.analysis.knockout.bounded import BoundedGlickman, BoundedLookahead, bounded_draw
from pairwatch.core.analysis.knockout.in_progress import TieInProgress
from pairwatch.core.analysis.knockout.play import Games, with_ties_broken
from pairwatch.core.analysis.knockout.ruled import Ruled, has_rules
from pairwatch.core.arrays import Floats, Ints, totals
from pairwatch.core.errors import InputError, TooLarge
from pairwatch.core.model import Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import hosts_first, opponents, padded
from pairwatch.core.pairing.knockout.by_draw import bracket_of, brackets_in_play
from pairwatch.core.pairing.knockout.draw import Draw, Standard
from pairwatch.core.pairing.knockout.drawn_bracket import line_of_printed
from pairwatch.core.pairing.knockout.glickman import Glickman
from pairwatch.core.pairing.knockout.lookahead.posterior import (
    MOST_ENTRANTS,
    Meetings,
    TiePosterior,
)
from pairwatch.core.pairing.knockout.seeded import SeededKnockout
from pairwatch.core.pairing.knockout.series import probit
from pairwatch.core.pairing.knockout.top_cut import knockout_stage
from pairwatch.core.pairing.systems import (
    SYSTEMS,
    WITH_BRACKET,
    SystemUnknown,
    choose_system,
    system_of_cut,
)
from pairwatch.core.results import Pairing

_MOST_RUNS = 100_000  # in one batch
_MOST_NUMBERS = 1 << 22  # runs times entrants, in one batch
_SMALL_FIELD = 16  # from so many survivors, every later round is paired as the real one would be
_SMALL_FIELD_BATCHES = 5
_STREAM = 7  # none of the look-ahead's
_APPROXIMATED = (
    "Rounds with too many possible fields are paired by a quick likeness of Glickman's draw, "
    "which can move a title chance by about half a point."
)
NO_LOOKAHEAD = (
    "Later rounds with too many possible positions are taken as Glickman's, without looking "
    "ahead. Expect the best entrant's chance to be up to 3 points too low, and a title chance "
    "to be out by about as much."
)
_NO_RULES = "Pins, forbidden pairs and forced sides count only in the round at hand."
_NO_MARGINS = "In a tie in progress a result counts as a win, draw or loss, whatever its margin."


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
    standard_error: float  # the most that the runs leave in any one chance


def event_odds(event: Tournament, options: Options, full_event: Tournament | None = None) -> Odds:
    """The odds of an event's knockout under its own system: all of it, or what follows its cut."""
    try:
        system = choose_system(event, options, full_event).system
    except SystemUnknown:
        system = "knockout"
    if SYSTEMS[system].structure is Structure.KNOCKOUT:
        return odds(event, options, system)
    if not options.top_cut:
        raise InputError(
            f"Odds are for knockouts, and this event is paired by {system}.",
            "Give --system knockout if it is one.",
        )
    return odds(knockout_stage(event, options), options, system_of_cut(options))


def odds(
    event: Tournament,
    options: Options,
    system: str = "knockout",
    pairing: Pairing | None = None,
    quick: bool = False,
) -> Odds:
    """The odds before, during or after a round. Pass the next `pairing` if it has been made.

    The results so far count for both draws, and so do the games of a tie in progress. `quick`
    keeps the work to a second or two, for a page that is drawn after every result.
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
    boards, tree = _boards(knockout, pairing), _tree(system, knockout, pairing)
    standard = (
        tree if system == "standard" and tree is not None else bracket_of("standard", knockout)
    )
    thorough = not quick and 2 * len(boards) <= _SMALL_FIELD
    draw = bounded_draw(system, knockout, boards, thorough, quick)
    usual_boards = _standard_boards(knockout, standard, boards) if pairing else boards
    plans = [
        _Plan(draw, boards, tree),
        _Plan(Standard(knockout.model), usual_boards, standard),
    ]
    keeps_rules = has_rules(event) and 2 * len(boards) <= (
        _SMALL_FIELD // 2 if quick else _SMALL_FIELD
    )
    if keeps_rules:
        plans = [plan._replace(draw=Ruled(plan.draw, knockout)) for plan in plans]
    simulator = _Simulator(knockout)
    batches = _SMALL_FIELD_BATCHES if thorough and isinstance(draw, Glickman) else 1
    parts = [simulator.batch(number, plans) for number in range(batches)]
    best, variance, ours, best_wins, usual, usual_best_wins = (
        np.mean(column, axis=0).round(9) for column in zip(*parts, strict=True)
    )
    rows = [
        EntrantOdds(id_, event.by_id[id_].name, chance, tuple(reaches), tuple(standard_reaches))
        for id_, chance, reaches, standard_reaches in zip(
            knockout.ids, best.tolist(), ours.T.tolist(), usual.T.tolist(), strict=True
        )
    ]
    notes = {
        _APPROXIMATED: isinstance(draw, BoundedGlickman) and draw.approximated,
        NO_LOOKAHEAD: isinstance(draw, BoundedLookahead) and draw.skipped,
        _NO_RULES: has_rules(event) and not keeps_rules,
        _NO_MARGINS: event.matches and simulator.begun,
    }
    return Odds(
        system,
        simulator.runs * batches,
        fields=tuple(round(total) for total in ours.sum(axis=1)),
        rows=tuple(sorted(rows, key=lambda row: (-row.reaches[-1], row.id not in knockout.alive))),
        best_wins=float(best_wins),
        standard_best_wins=float(usual_best_wins),
        notes=tuple(note for note, applies in notes.items() if applies),
        standard_error=round(sqrt(variance / batches), 6),
    )


class _Plan(NamedTuple):
    draw: Draw
    boards: Ints  # of the round at hand
    tree: Ints | None


class _Simulator:
    """Plays plans on strengths that fit the results so far, and on the same luck."""

    def __init__(self, knockout: SeededKnockout) -> None:
        self._knockout, model = knockout, knockout.model
        self.runs = min(_MOST_RUNS, _MOST_NUMBERS // model.size)
        self.begun = [
            TieInProgress.of(knockout.event, state, model.tie)
            for state in knockout.states
            if not state.losers and state.tie.results and knockout.alive.issuperset(state.tie.pair)
        ]
        self._pairs = [knockout.seeds(tie.pair) for tie in self.begun]
        first, second = np.array(self._pairs).reshape(-1, 2).T
        undecided = Meetings(first, second, self._log_likelihood) if self.begun else None
        self._posterior = TiePosterior(model, knockout.history, undecided)

    def batch(self, number: int, plans: Sequence[_Plan]) -> list[Floats]:
        """Who is best, the variance of an even chance, and two figures for each plan.

        They are everyone's chance of coming through each round, and the best's of winning.
        """
        model = self._knockout.model
        rng = np.random.default_rng([model.seed, _STREAM, number])
        strengths, weights = self._posterior.samples(rng.standard_normal((self.runs, model.size)))
        # One run's luck in the next round is the next run's in this one, which saves drawing it.
        rounds = model.size.bit_length() + 1
        luck = rng.standard_normal((self.runs + rounds, model.size + 1))
        best = with_ties_broken(strengths, rng).argmax(axis=1)
        games = Games(model, strengths, [luck[k : k + self.runs] for k in range(rounds)])

        def shares(entrants: Ints) -> Floats:
            return totals(entrants.ravel(), np.repeat(weights, entrants.shape[1]), model.size)

        found = [shares(best[:, None]), np.asarray(weights @ weights / 4)]
        for plan in plans:
            lots = np.random.default_rng([model.seed, _STREAM, number, 1])
            through = self._winners(games, plan, lots)
            found.append(np.array([shares(winners) for winners in through]))
            found.append(np.asarray(weights @ (through[-1][:, 0] == best)))
        return found

    def _winners(self, games: Games, plan: _Plan, lots: Generator) -> list[Ints]:
        draw, boards, tree = plan
        hosts, visitors = np.tile(boards.T[:, None], (1, self.runs, 1))
        at_home = np.ones_like(hosts, dtype=bool)
        probits = games.probits(0, hosts, visitors, at_home)
        for tie, pair in zip(self.begun, self._pairs, strict=True):
            board = (boards == pair).all(axis=1)
            leads = games.leads(hosts[:, board], visitors[:, board])
            probits[:, board] = probit(tie.win_chance(leads))
        history = [games.round(0, hosts, visitors, at_home, probits)]
        if len(boards) > 1:
            lines = draw.redraw(self._lines(history[0].winners, boards, tree), history, lots)
            history += list(games.rounds(draw, lines, lots, history))
        return [results.winners for results in history]

    def _lines(self, winners: Ints, boards: Ints, tree: Ints | None) -> Ints:
        bye = self._knockout.model.bye
        if tree is None:
            return padded(winners, bye)
        places = self._knockout.in_bracket(tree, [board[board != bye].tolist() for board in boards])
        return np.pad(winners, ((0, 0), (0, 1)), constant_values=bye)[:, places]

    def _log_likelihood(self, leads: Floats) -> Floats:
        columns = zip(self.begun, leads.T, strict=True)
        return np.column_stack([tie.log_likelihood(lead) for tie, lead in columns])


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
        return line_of_printed(seeds)
    return brackets_in_play(system, knockout)[0] if system in WITH_BRACKET else None
