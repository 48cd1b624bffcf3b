"""How far an event's own games bear out its ratings."""

from typing import NamedTuple

import numpy as np

from pairwatch.core.strength.evidence import Evidence
from pairwatch.core.strength.posterior import Posterior, fit, log_likelihood
from pairwatch.core.strength.priors import Prior

LOWER_BELIEFS = (0.5, 0.0)
LOG_ODDS_FOR_RATINGS = 1.5  # before any game, so that a few upsets do not overturn sound ratings


class BelievedFit(NamedTuple):
    belief: float  # the share of each difference in rating that is taken to be real
    prior: Prior
    posterior: Posterior


def believed_fit(prior: Prior, evidence: Evidence, draw_threshold: float) -> BelievedFit:
    """Believe the ratings fully, by half or not at all, whichever the games make most likely.

    The spread that is taken from the ratings goes to each entrant's variance. Correlations
    are left out, since form judges each rating on its own.
    """
    prior = Prior(prior.mean, prior.variance)
    best = BelievedFit(1.0, prior, fit(prior, evidence, draw_threshold))
    centre, spread = float(prior.mean.mean()), float(prior.mean.var())
    if spread < 1e-12:
        return best
    height = _log_evidence(best, evidence, draw_threshold)
    to_beat = height + LOG_ODDS_FOR_RATINGS
    for belief in LOWER_BELIEFS:
        doubted = Prior(
            centre + belief * (prior.mean - centre), prior.variance + (1 - belief**2) * spread
        )
        found = BelievedFit(belief, doubted, fit(doubted, evidence, draw_threshold))
        height, previous = _log_evidence(found, evidence, draw_threshold), height
        if height < previous:
            break
        if height > to_beat:
            best, to_beat = found, height
    return best


def _log_evidence(found: BelievedFit, evidence: Evidence, draw_threshold: float) -> float:
    """Laplace's approximation, with the precision's determinant taken from its diagonal."""
    mean, graph = found.posterior.mean, found.posterior.graph
    variance = graph.deviation**2
    misfit = (mean - found.prior.mean) ** 2 / np.maximum(variance, 1e-12)
    games = log_likelihood(mean, evidence, draw_threshold).value
    return float(games.sum() - (misfit + np.log1p(variance * graph.degree())).sum() / 2)
