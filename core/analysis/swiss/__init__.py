"""Play an entry list many times under each Swiss system, and see how true the tables come out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pairwatch.core.analysis.parallel import Progress, map_batches
from pairwatch.core.analysis.swiss.estimates import Figures, Summary, summary_of, table_figures
from pairwatch.core.analysis.swiss.metrics import (
    Metrics,
    TableMetrics,
    metrics_of,
    metrics_of_ratings,
)
from pairwatch.core.analysis.swiss.trial import Trial, before_round_one
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.pairing.swiss.rules import expected_rounds

_ENTRANTS_A_BATCH = 200


@dataclass(frozen=True, slots=True)
class Study:
    rounds: int
    ratings: Figures  # of the table by ratings alone
    systems: Mapping[str, Summary]


def simulate(
    event: Tournament,
    options: Options,
    systems: Sequence[str],
    runs: int,
    seed: int,
    progress: Progress | None = None,
    workers: int | None = None,
) -> Study:
    """Every system plays the same trials, from round 1, through its real pairing function."""
    event = before_round_one(event)
    plans = {system: replace(options, system=system, top_cut=None) for system in systems}
    for plan in plans.values():
        pair(event, plan)  # an event that cannot start is refused, not counted as ending early
    work = partial(_play, event, options, list(plans.values()))
    batch_size = max(1, _ENTRANTS_A_BATCH // len(event.entrants))
    batches = map_batches(work, runs, batch_size, seed, progress, workers)
    ratings, metrics = zip(*(run for batch in batches for run in batch), strict=True)
    summaries = map(summary_of, zip(*metrics, strict=True))
    return Study(
        expected_rounds(event), table_figures(ratings), dict(zip(plans, summaries, strict=True))
    )


def _play(
    event: Tournament,
    options: Options,
    plans: Sequence[Options],
    seeds: np.random.SeedSequence,
    runs: int,
) -> list[tuple[TableMetrics, list[Metrics]]]:
    random = np.random.default_rng(seeds)
    trials = (Trial.drawn(event, options, random) for _ in range(runs))
    return [
        (
            metrics_of_ratings(trial, options),
            [metrics_of(trial, trial.played(plan), plan) for plan in plans],
        )
        for trial in trials
    ]
