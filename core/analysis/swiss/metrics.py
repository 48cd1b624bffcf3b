"""The accuracy of one simulated event's standings, and the quality of its pairings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pairwatch.core.analysis.swiss.trial import Trial
from pairwatch.core.arrays import Floats
from pairwatch.core.model import Side, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss.rules import records_for
from pairwatch.core.standings.table import Ranker
from pairwatch.core.strength.graph import strips
from pairwatch.core.strength.priors import prior_of


class TableMetrics(NamedTuple):
    tau: float
    best_wins: float  # the true best's share of first place
    moments: Floats  # sums of centred products of strength, unearned rating and the table's value


class RoundMetrics(NamedTuple):
    score_gap: float  # a board's mean
    squared_score_gap: float
    colours_met: float  # the share of colour preferences
    finished: bool  # every round had a legal pairing


@dataclass(frozen=True, slots=True)
class Metrics:
    tables: Mapping[str, TableMetrics]
    rounds: RoundMetrics


def metrics_of(trial: Trial, finished: Tournament, options: Options) -> Metrics:
    tables = {"points": _by_points(finished), "llsm": _by_llsm(finished, options)}
    return Metrics(
        {name: table_metrics(trial, options, *table) for name, table in tables.items()},
        _round_metrics(finished),
    )


def metrics_of_ratings(trial: Trial, options: Options) -> TableMetrics:
    """The baseline: a table ordered by rating alone."""
    rating = prior_of(trial.event, options).mean
    return table_metrics(trial, options, rating, rating)


def kendall_tau(first: Floats, second: Floats) -> float:
    """Pairs in the same order less pairs in opposite orders, over all pairs.

    A tied pair counts as neither, which is what drawing lots would give on average.
    """
    agreement = sum(
        float((np.sign(first[rows, None] - first) * np.sign(second[rows, None] - second)).sum())
        for rows in strips(len(first))
    )
    return agreement / (len(first) * (len(first) - 1))


def _by_points(event: Tournament) -> tuple[Floats, Floats]:
    """Each entrant's place from the bottom by points and then Buchholz, and the points."""
    points = np.array([event.scores[entrant.id] for entrant in event.entrants], dtype=float)
    buchholz = np.zeros_like(points)
    for game in event.games:
        buchholz[event.position[game.home]] += event.scores[game.away]
        buchholz[event.position[game.away]] += event.scores[game.home]
    keys = np.column_stack([points, buchholz.round(6)])
    return np.unique(keys, axis=0, return_inverse=True)[1].ravel().astype(float), points


def _by_llsm(event: Tournament, options: Options) -> tuple[Floats, Floats | None]:
    """The negated ranks and the log weights, which exist only if the games link everyone."""
    table = Ranker(event, replace(options, method="llsm")).table
    rows = sorted(table.rows, key=lambda row: event.position[row.id])
    weights = np.array([row.value or 0.0 for row in rows])
    return -np.array([row.rank for row in rows], float), np.log(weights) if weights.all() else None


def table_metrics(
    trial: Trial, options: Options, order: Floats, value: Floats | None
) -> TableMetrics:
    strength, moments = trial.strength, np.zeros((3, 3))
    if value is not None:
        unearned = prior_of(trial.event, options).mean - strength
        moments = np.cov([strength, unearned, value])
    first = order == order.max()
    return TableMetrics(
        kendall_tau(order, strength), float(first[strength.argmax()] / first.sum()), moments
    )


def _round_metrics(event: Tournament) -> RoundMetrics:
    gaps, met = [], []
    for number in range(event.last_round):
        records = {record.id: record for record in records_for(event.after_round(number))}
        for game in event.games:
            if game.round == number + 1:
                home, away = records[game.home], records[game.away]
                gaps.append(abs(home.score - away.score))
                dues = (home.due, Side.HOME), (away.due, Side.AWAY)
                met += [due is side for due, side in dues if due]
    return RoundMetrics(
        score_gap=float(np.mean(gaps or [0])),
        squared_score_gap=float(np.mean(np.square(gaps or [0]))),
        colours_met=float(np.mean(met or [True])),
        finished=event.last_round == event.planned_rounds,
    )
