"""The Thurstone-Mosteller model on arrays. Entrants are numbered from 0."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pairwatch.api.arrays import checked_prior, event_of_games
from pairwatch.api.checks import checked_options
from pairwatch.api.conversion import typed
from pairwatch.core.arrays import Floats
from pairwatch.core.options import DEFAULTS, Options
from pairwatch.core.strength.evidence import evidence_of
from pairwatch.core.strength.outcomes import cdf
from pairwatch.core.strength.posterior import fit


class Normal(NamedTuple):
    mu: Floats
    covariance: Floats


def posterior(
    mu: ArrayLike,
    covariance: ArrayLike,
    games: ArrayLike,
    *,
    matches: bool = False,
    home_advantage: float = 0.0,
    draw_threshold: float | None = None,
) -> Normal:
    """The strengths' distribution after the games, by Laplace's approximation.

    The prior is N(mu, covariance), and a side that leads by d wins with the chance
    Φ(d - draw_threshold): the model of Glickman (2008, Section 2), with draws. The threshold is
    by default 0.35 if any game is drawn, and else 0. `games` are as in `llsm`, and the home
    advantage counts only in rows of four.
    """
    prior = checked_prior(mu, covariance)
    event = event_of_games(len(prior.mean), games, matches)
    evidence = evidence_of(event, _model(home_advantage, draw_threshold=0.0))
    if draw_threshold is None:
        draw_threshold = DEFAULTS.draw_threshold if evidence.draws.any() else 0.0
    fitted = fit(prior, evidence, _model(home_advantage, draw_threshold).draw_threshold)
    return Normal(fitted.mean, fitted.covariance())


def win_probabilities(
    mu: ArrayLike,
    covariance: ArrayLike,
    *,
    home_advantage: float = 0.0,
    draw_threshold: float = 0.0,
) -> Floats:
    """[i, j] is the chance that i, at home, beats j in one game (Glickman 2008, Section 2).

    It is Φ(θ[i] - θ[j] + home_advantage - draw_threshold), averaged over θ ~ N(mu, covariance).
    """
    prior, options = checked_prior(mu, covariance), _model(home_advantage, draw_threshold)
    shared = 0.0 if prior.covariance is None else prior.covariance
    variance = np.maximum(prior.variance[:, None] + prior.variance - 2 * shared, 0)
    np.fill_diagonal(variance, 0)
    lead = prior.mean[:, None] - prior.mean + (options.home_advantage or 0.0)
    return cdf((lead - options.draw_threshold) / np.sqrt(1 + variance))


def _model(home_advantage: float, draw_threshold: float) -> Options:
    advantage = typed(home_advantage, float, "home_advantage")
    threshold = typed(draw_threshold, float, "draw_threshold")
    return checked_options(Options(home_advantage=advantage, draw_threshold=threshold))
