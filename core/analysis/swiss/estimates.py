"""Means over simulated events, with standard errors for paired differences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from pairwatch.core.analysis.swiss.metrics import Metrics, TableMetrics
from pairwatch.core.arrays import Floats

_COLLINEAR = 1e-9


@dataclass(frozen=True, slots=True)
class Estimate:
    """The mean of one term for each event. Two that share their trials subtract term by term."""

    terms: Floats

    @property
    def value(self) -> float:
        return float(self.terms.mean())

    @property
    def error(self) -> float | None:
        count = len(self.terms)
        return float(self.terms.std(ddof=1)) / sqrt(count) if count > 1 else None

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.terms - other.terms)


Figures = Mapping[str, Estimate | None]


@dataclass(frozen=True, slots=True)
class Summary:
    tables: Mapping[str, Figures]
    rounds: Figures

    def __sub__(self, other: "Summary") -> "Summary":
        return Summary(
            {
                name: _difference(figures, other.tables[name])
                for name, figures in self.tables.items()
            },
            _difference(self.rounds, other.rounds),
        )


def summary_of(events: Sequence[Metrics]) -> Summary:
    columns = np.array([event.rounds for event in events], dtype=float).T
    return Summary(
        {
            name: table_figures([event.tables[name] for event in events])
            for name in events[0].tables
        },
        dict(zip(events[0].rounds._fields, map(Estimate, columns), strict=True)),
    )


def table_figures(events: Sequence[TableMetrics]) -> Figures:
    return {
        "tau": Estimate(np.array([event.tau for event in events])),
        "favour": favour(np.array([event.moments for event in events])),
        "best_wins": Estimate(np.array([event.best_wins for event in events])),
    }


def favour(moments: Floats) -> Estimate | None:
    """The effect of a rating's error on the table, relative to the effect of true strength.

    It is the ratio of two coefficients of one regression over all events. Each event's term is
    its influence on that ratio (the delta method), since entrants of one event are not
    independent. There is no such ratio where the ratings are all equal, or all exact.
    """
    design, products = moments[:, :2, :2], moments[:, :2, 2]
    pooled = design.mean(axis=0)
    if np.linalg.det(pooled) <= _COLLINEAR * pooled.trace() ** 2:
        return None
    coefficients = np.linalg.solve(pooled, products.mean(axis=0))
    if coefficients[0] <= 0:
        return None
    influence = np.linalg.solve(pooled, (products - design @ coefficients).T)
    share = coefficients[1] / coefficients[0]
    return Estimate(share + (influence[1] - share * influence[0]) / coefficients[0])


def _difference(ours: Figures, theirs: Figures) -> Figures:
    return {
        name: own - other if own and (other := theirs[name]) else None for name, own in ours.items()
    }
