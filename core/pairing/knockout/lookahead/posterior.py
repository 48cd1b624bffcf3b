"""The posterior of the strengths given the decided ties, by importance sampling.

A normal distribution is fitted to the results round by round, by matching moments (Minka 2001).
Weights then correct its samples to the true posterior. Samples from the prior would need no
fitting, but after a dozen results a handful of them would hold all the weight.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results
from pairwatch.core.pairing.knockout.series import TieFormat
from pairwatch.core.strength.priors import Prior

MOST_ENTRANTS = 2048  # the fit keeps a full covariance
_STANDARD = np.linspace(-8, 8, 129)
_TINY = 1e-300
_LEAST_VARIANCE = 1e-12
_LEAST_VARIANCE_LEFT = 0.01  # as a share, after one tie
_WIDEST_LOG_WEIGHTS = 1.5  # a wider spread is scaled down to this: a small bias for much less noise


class Meetings(NamedTuple):
    """Ties, with the log chance of what each has shown given a column of leads for each."""

    first: Ints
    second: Ints
    log_likelihood: Callable[[Floats], Floats]


class _Fit(NamedTuple):
    """For each tie, the parabola that stands in for the log of its likelihood."""

    meetings: Meetings
    centre: Floats
    slope: Floats
    curvature: Floats


class TiePosterior:
    def __init__(
        self, model: KnockoutModel, history: Sequence[Results], undecided: Meetings | None = None
    ) -> None:
        self._normal = model.prior
        self._fits = []
        for results, tie in zip(history, chain(model.earlier, repeat(model.tie)), strict=False):
            winners, losers, sides = _in_order(results, model.bye)
            likelihood = partial(_log_likelihood, tie, sides=sides)
            self._fits.append(self._absorb(Meetings(winners, losers, likelihood)))
        if undecided:
            self._fits.append(self._absorb(undecided))

    def samples(self, normals: Floats) -> tuple[Floats, Floats]:
        """Strengths, a row to each row of standard normal numbers, and weights that sum to 1."""
        strengths = self._normal.from_normals(normals)
        logs = np.zeros(len(strengths))
        for meetings, centre, slope, curvature in self._fits:
            leads = strengths[:, meetings.first] - strengths[:, meetings.second]
            logs += meetings.log_likelihood(leads).sum(axis=1)
            leads -= centre
            logs -= leads @ slope - leads**2 @ curvature / 2
        weights = np.exp((logs - logs.max()) / max(1.0, logs.std() / _WIDEST_LOG_WEIGHTS))
        return strengths, weights / weights.sum()

    def _absorb(self, meetings: Meetings) -> _Fit:
        winners, losers, likelihood = meetings
        mean, covariance = self._normal.mean, self._normal.covariance
        if covariance is None:
            covariance = np.diag(self._normal.variance)
        with_leads = covariance[:, winners] - covariance[:, losers]
        among_leads = with_leads[winners] - with_leads[losers]
        centre = mean[winners] - mean[losers]
        slope, curvature = self._parabolas(centre, among_leads.diagonal(), likelihood)
        damping = np.eye(len(winners)) + among_leads * curvature
        gain = np.linalg.solve(damping, with_leads.T).T
        covariance = covariance - (gain * curvature) @ with_leads.T
        self._normal = Prior(mean + gain @ slope, covariance.diagonal(), covariance)
        return _Fit(meetings, centre, slope, curvature)

    def _parabolas(
        self, centre: Floats, variance: Floats, likelihood: Callable[[Floats], Floats]
    ) -> tuple[Floats, Floats]:
        """The slopes and curvatures that give each lead its true mean and variance."""
        variance = np.maximum(variance, _LEAST_VARIANCE)
        offsets = _STANDARD[:, None] * np.sqrt(variance)
        logs = likelihood(centre + offsets) - _STANDARD[:, None] ** 2 / 2
        weights = np.exp(logs - logs.max(axis=0))
        shift = np.average(offsets, axis=0, weights=weights)
        left = np.average((offsets - shift) ** 2, axis=0, weights=weights)
        left = np.clip(left, _LEAST_VARIANCE_LEFT * variance, variance)
        return shift / left, 1 / left - 1 / variance


def _in_order(results: Results, bye: int) -> Results:
    """The ties by their winners' seeds, so that the order of the boards cannot change a digit."""
    order = np.argsort(results.winners)
    order = order[results.losers[order] != bye]
    return Results(*(column[order] for column in results))


def _log_likelihood(tie: TieFormat, leads: Floats, sides: Ints) -> Floats:
    """The log chance that each column's winner wins, given these leads."""
    if not tie.has_better_side:
        return np.log(tie.win_chance(leads) + _TINY)
    chances = np.empty_like(leads)
    for side, seen in ((1, tie), (-1, tie.reversed()), (0, tie.neutral())):
        chances[:, sides == side] = seen.win_chance(leads[:, sides == side])
    return np.log(chances + _TINY)


def exchangeable_groups(
    model: KnockoutModel, history: Sequence[Results], survivors: Ints
) -> list[list[int]]:
    """Groups of survivors with equal independent priors and wins over exchangeable opponents.

    Such survivors, as the unrated often are, are placed by seed and not by the samples' noise.
    """
    prior = model.prior
    if prior.covariance is not None:
        return []
    kinds: list[Hashable] = list(zip(prior.mean.tolist(), prior.variance.tolist(), strict=True))
    for results in history:
        for winner, loser, side in zip(*(column.tolist() for column in results), strict=True):
            if loser != model.bye:
                kinds[winner] = kinds[winner], kinds[loser], side * model.tie.has_better_side
    groups = defaultdict(list)
    for number, seed in enumerate(survivors):
        groups[kinds[seed]].append(number)
    return [group for group in groups.values() if len(group) > 1]


def by_seed(line: Ints, groups: Sequence[list[int]], bye: int) -> Ints:
    """The same line, with each group's byes and then its earlier places given in order of seed."""
    ordered, best_first = line.copy(), np.argsort(line[::-1] != bye, kind="stable")
    for group in groups:
        ordered[best_first[np.isin(line[best_first], group)]] = group
    return ordered
