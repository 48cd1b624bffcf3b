"""Posterior strength on the Elo scale, with credible intervals."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import ceil, sqrt

import numpy as np

from pairwatch.core.arrays import Floats, Ints, totals
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.options import Options
from pairwatch.core.results import Row
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.standings.weights import shared_ranks
from pairwatch.core.strength.evidence import Evidence, evidence_of
from pairwatch.core.strength.graph import GameGraph
from pairwatch.core.strength.posterior import Posterior, fit
from pairwatch.core.strength.priors import Prior, prior_of

MOST_CORRELATED = 1500  # in a larger field the covariance costs seconds, and hardly matters
_TAIL = 0.05
_DEVIATIONS = 1.6448536269514722  # of a normal distribution, to leave `_TAIL` beyond
_FEWEST_DRAWS, _MOST_DRAWS, _DRAWN_STRENGTHS = 1000, 20_000, 3_000_000
_BATCH = 250
_PASSES = 30
# The usual spread counts as much as this many entrants of known strength.
_DEFAULT_SPREAD_WEIGHT = 5
_MOST_SPREAD_STEPS, _SPREAD_TOLERANCE = 12, 0.02


@dataclass(frozen=True, slots=True)
class Strengths:
    """The mappings are by id, and hold those who have played, or all before the first game."""

    rank: Mapping[int, int]
    elo: Mapping[int, float]
    ranked: Ints  # where those entrants are in the arrays below
    prior: Prior
    evidence: Evidence
    posterior: Posterior
    field_spread: float | None  # in Elo, where it was estimated for want of any rating


def estimate(event: Tournament, options: Options) -> Strengths:
    if not options.use_ratings:
        unrated = tuple(Entrant(entrant.id, entrant.name) for entrant in event.entrants)
        event = replace(event, entrants=unrated).with_priors(covariance=())
    prior, evidence = prior_of(event, options), evidence_of(event, options)
    prior = Prior(prior.mean, prior.variance)  # so that one's own games explain each strength
    blank = not any(
        entrant.rating or {entrant.seed, entrant.mu, entrant.rd, entrant.variance} != {None}
        for entrant in event.entrants
    )
    fitting = blank and evidence.home.size > 0 and options.unrated_uncertainty != 0
    if fitting:
        prior = _with_fitted_spread(prior, evidence, options.draw_threshold)
    posterior = fit(prior, evidence, options.draw_threshold)
    ranked = np.union1d(evidence.home, evidence.away)
    if not ranked.size:
        ranked = np.arange(len(event.entrants))
    ids = [event.entrants[index].id for index in ranked.tolist()]
    ranks, means = shared_ranks(posterior.mean[ranked])
    return Strengths(
        rank=dict(zip(ids, ranks.tolist(), strict=True)),
        elo=dict(zip(ids, (means * ELO_PER_UNIT).tolist(), strict=True)),
        ranked=ranked,
        prior=prior,
        evidence=evidence,
        posterior=posterior,
        field_spread=sqrt(prior.variance[0]) * ELO_PER_UNIT if fitting else None,
    )


def _with_fitted_spread(usual: Prior, evidence: Evidence, draw_threshold: float) -> Prior:
    """Estimate an unrated field's prior variance from the games, by MacKay's evidence update.

    Under a fixed spread an Olympiad's strengths would be squeezed, and their intervals wrong.
    It is only ever widened: a host that pairs by rating makes a wide field look level.
    """
    prior = usual
    for _ in range(_MOST_SPREAD_STEPS):
        posterior, variance = fit(prior, evidence, draw_threshold), prior.variance[0]
        measured = np.sum(1 - _local_variances(posterior.graph) / variance)
        squares = np.sum((posterior.mean - usual.mean) ** 2)
        fitted = (squares + _DEFAULT_SPREAD_WEIGHT * usual.variance[0]) / (
            measured + _DEFAULT_SPREAD_WEIGHT
        )
        prior = replace(prior, variance=np.maximum(usual.variance, fitted))
        if abs(prior.variance[0] / variance - 1) < _SPREAD_TOLERANCE:
            break
    return prior


def with_uncertainties(rows: tuple[Row, ...], strengths: Strengths, seed: int) -> tuple[Row, ...]:
    """Add central 90% intervals and the chance of being best, from seeded posterior draws."""
    if not strengths.elo:
        return rows
    mean = np.array(list(strengths.elo.values()))
    deviation, root = _deviation_and_root(strengths)
    ranks = np.concatenate(list(_drawn_ranks(mean, deviation, root, seed)), axis=1)
    ranks = np.sort(ranks.astype(np.int16, order="C"), kind="stable")  # in linear time
    best, worst = (ranks[:, ceil(share * ranks.shape[1]) - 1] for share in (_TAIL, 1 - _TAIL))
    columns = (*_ends(mean, deviation), best, worst, (ranks == 1).mean(axis=1))
    by_id = {row.id: row for row in rows}
    for id_, low, high, top, bottom, chance in zip(
        strengths.elo, *(column.tolist() for column in columns), strict=True
    ):
        places = int(top), int(bottom)
        by_id[id_] = replace(
            by_id[id_], value_interval=(low, high), rank_interval=places, chance_best=chance
        )
    return tuple(by_id.values())


def intervals(strengths: Strengths) -> dict[int, tuple[float, float]]:
    """The strengths' intervals alone, which need no draws."""
    low, high = _ends(np.array(list(strengths.elo.values())), _deviation_and_root(strengths)[0])
    return dict(zip(strengths.elo, zip(low.tolist(), high.tolist(), strict=True), strict=True))


def _ends(mean: Floats, deviation: Floats) -> tuple[Floats, Floats]:
    return mean - _DEVIATIONS * deviation, mean + _DEVIATIONS * deviation


def _local_variances(graph: GameGraph) -> Floats:
    """Each strength's variance by Gaussian belief propagation, in time linear in the games.

    It is exact on a graph without cycles, and close on a large event, whose cycles are long.
    """
    to = np.concatenate([graph.home, graph.away])
    weight, prior = np.tile(graph.weight, 2), graph.deviation**2
    messages = np.zeros_like(weight)
    for _ in range(_PASSES):
        by_others = totals(to, messages, len(prior))[to] - messages
        opponents_variance = np.roll(prior[to] / (1 + prior[to] * by_others), len(graph.home))
        messages = weight / (1 + weight * opponents_variance)
    return prior / (1 + prior * totals(to, messages, len(prior)))


def _deviation_and_root(strengths: Strengths) -> tuple[Floats, Floats | None]:
    """The deviations in Elo and, unless the field is large, a square root of the correlations."""
    posterior, ranked = strengths.posterior, strengths.ranked
    if len(posterior.mean) > MOST_CORRELATED:
        return np.sqrt(_local_variances(posterior.graph)[ranked]) * ELO_PER_UNIT, None
    covariance = posterior.covariance()[np.ix_(ranked, ranked)]
    deviation = np.sqrt(covariance.diagonal())
    unit = np.where(deviation > 0, deviation, 1.0)
    correlation = covariance / np.outer(unit, unit)
    np.fill_diagonal(correlation, 1 + 1e-9)
    return deviation * ELO_PER_UNIT, np.linalg.cholesky(correlation).astype(np.float64)


def _drawn_ranks(mean: Floats, deviation: Floats, root: Floats | None, seed: int) -> Iterator[Ints]:
    """Batches of ranks, with a row for each entrant and a column for each draw."""
    size, rng = len(mean), np.random.default_rng(seed)
    draws = min(max(_DRAWN_STRENGTHS // size, _FEWEST_DRAWS), _MOST_DRAWS)
    # A tiny deviation lets entrants known to be equal take each other's places.
    deviation = np.maximum(deviation, 1e-6)
    for _ in range(draws // _BATCH):
        noise = rng.standard_normal((_BATCH, size))
        drawn = mean + deviation * (noise if root is None else noise @ root.T)
        ranks = np.empty((_BATCH, size), dtype=np.int64)
        np.put_along_axis(ranks, np.argsort(-drawn), np.arange(1, size + 1), axis=1)
        yield ranks.T
