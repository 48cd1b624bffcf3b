"""Compare knockout draws on simulated events (Glickman 2008, Section 3)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.random import SeedSequence
from scipy.special import bdtr

from pairwatch.core.analysis.knockout.play import Games, with_ties_broken
from pairwatch.core.analysis.knockout.ruled import Ruled, has_rules
from pairwatch.core.analysis.parallel import Progress, map_batches
from pairwatch.core.arrays import Ints
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.by_draw import bracket_of
from pairwatch.core.pairing.knockout.draw import Draw, draw_of
from pairwatch.core.pairing.knockout.length import TieLengths
from pairwatch.core.pairing.knockout.lookahead.draws import Fixed
from pairwatch.core.pairing.knockout.model import KnockoutModel
from pairwatch.core.pairing.knockout.seeded import SeededKnockout
from pairwatch.core.pairing.knockout.series import tie_format

RANKS = 4  # the true ranks of the winner that are counted
_SMALL_FIELD = 18  # up to here the same results come again and again, and are paired once
_NUMBERS_IN_BATCH = 1 << 16


class Difference(NamedTuple):
    """In how often the best entrant wins, between two systems on the same events."""

    gain: float
    standard_error: float
    p_value: float  # McNemar's (1947) test, exact and two-sided


@dataclass(frozen=True)
class Study:
    systems: tuple[str, ...]
    runs: int
    rank_counts: Ints  # [system, rank]
    both_right: Ints  # [system, system]: events in which the best won under both

    def shares(self, system: str) -> list[float]:
        """How often the winner was truly the best, the second best and so on."""
        return [int(count) / self.runs for count in self.rank_counts[self._place(system)]]

    def standard_errors(self, system: str) -> list[float]:
        return [sqrt(share * (1 - share) / self.runs) for share in self.shares(system)]

    def difference(self, system: str, baseline: str) -> Difference:
        ours, theirs = self._place(system), self._place(baseline)
        both = self.both_right[ours, theirs]
        won, lost = (int(self.both_right[index, index] - both) for index in (ours, theirs))
        gain = (won - lost) / self.runs
        error = sqrt(((won + lost) / self.runs - gain**2) / self.runs)
        return Difference(gain, error, min(1.0, 2 * float(bdtr(min(won, lost), won + lost, 0.5))))

    def _place(self, system: str) -> int:
        if (name := str(system).casefold()) not in self.systems:
            remedy = f"Choose from {', '.join(self.systems)}."
            raise InputError(f'The study has no system "{system}".', remedy)
        return self.systems.index(name)


def entry_list(event: Tournament, options: Options) -> SeededKnockout:
    """The whole field before the first game, with the ties that the results so far show."""
    if len(event.entrants) < 2:
        raise InputError("The event has fewer than two entrants.", "Add the entry list.")
    entrants = tuple(replace(entrant, withdrawn_from=None) for entrant in event.entrants)
    fresh = replace(event, entrants=entrants, games=(), byes=())
    knockout = SeededKnockout(
        fresh.with_rules(games_per_tie=TieLengths(event, options).default), options
    )
    model = knockout.model
    first, *later = (tie_format(event, options, tie.games) for tie in (model.tie, *model.later))
    knockout.model = replace(model, tie=first, later=tuple(later))
    return knockout


def model_of(event: Tournament, options: Options) -> KnockoutModel:
    return entry_list(event, options).model


def notes_on(event: Tournament) -> list[str]:
    """Sentences on how a simulation of the entry list treats the rest of the event."""
    notes = {
        "Each simulated event starts afresh: the results so far are not used.": event.games,
        "Pins, forbidden pairs and forced sides are kept. A later round that cannot keep them, "
        "such as a final of a forbidden pair, is played all the same.": has_rules(event),
    }
    return [note for note, applies in notes.items() if applies]


def simulate_event(
    event: Tournament,
    options: Options,
    systems: Sequence[str],
    runs: int,
    progress: Progress | None = None,
    workers: int | None = None,
) -> Study:
    """Simulate an event's entry list under its rules."""
    knockout = entry_list(event, options)
    ruled = knockout if has_rules(event) else None
    return simulate(knockout.model, systems, runs, knockout.model.seed, progress, workers, ruled)


def simulate(
    model: KnockoutModel,
    systems: Sequence[str],
    runs: int,
    seed: int,
    progress: Progress | None = None,
    workers: int | None = None,
    ruled: SeededKnockout | None = None,
) -> Study:
    """Play every system on the same strengths, drawn from the prior, and with the same luck."""
    draws = [_ruled_draw(system, ruled) if ruled else draw_of(system, model) for system in systems]
    batch = partial(_play_batch, model, draws)
    counts = map_batches(batch, runs, _batch_size(model, systems), seed, progress, workers)
    ranks, both = (np.sum(column, axis=0) for column in zip(*counts, strict=True))
    return Study(tuple(systems), runs, ranks, both)


def _ruled_draw(system: str, knockout: SeededKnockout) -> Draw:
    draw = draw_of(system, knockout.model)
    if isinstance(draw, Fixed):
        draw.line = bracket_of(system, knockout)  # the search itself keeps the first round legal
    return Ruled(draw, knockout)


def searches_in_every_run(model: KnockoutModel, systems: Sequence[str]) -> bool:
    """Whether the look-ahead must search afresh in every event, which takes seconds each."""
    return "lookahead" in systems and model.size > _SMALL_FIELD


def _batch_size(model: KnockoutModel, systems: Sequence[str]) -> int:
    """Batches stay short enough for the progress to move and for both cores to get some."""
    if searches_in_every_run(model, systems):
        return 1
    if model.size > _SMALL_FIELD and "knockout" in systems:
        return max(1, (1 << 12) // model.size)
    return max(1, _NUMBERS_IN_BATCH // model.size)


def _play_batch(
    model: KnockoutModel, draws: Sequence[Draw], seeds: SeedSequence, events: int
) -> tuple[Ints, Ints]:
    """Simulate one batch of events. The draws and their caches are kept between batches."""
    for_games, for_lots = seeds.spawn(2)
    rng = np.random.default_rng(for_games)
    strengths = model.prior.sample(events, rng)
    luck = rng.standard_normal(((model.size - 1).bit_length(), events, model.size + 1))
    strengths = with_ties_broken(strengths, rng)
    spare = rng.standard_normal(luck.shape[1:])  # pinned byes can add a round
    games = Games(model, strengths, [*luck, spare])
    ranks = np.empty((len(draws), events), dtype=np.int64)
    for row, draw in zip(ranks, draws, strict=True):
        lots = np.random.default_rng(for_lots)
        *_, final = games.rounds(draw, draw.opening(events, lots), lots)
        row[:] = (strengths > np.take_along_axis(strengths, final.winners, axis=1)).sum(axis=1)
    right = (ranks == 0).astype(np.int64)
    counts = (ranks[..., None] == np.arange(min(RANKS, model.size))).sum(axis=1)
    return counts, right @ right.T
