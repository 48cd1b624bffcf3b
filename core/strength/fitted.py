"""Priors fitted to earlier results, such as a regular season (Glickman 2008, Section 2).

The strengths and the home advantage are fitted together, by Laplace's approximation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pairwatch.core.advice import under_settings
from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.options import Options
from pairwatch.core.strength.evidence import Evidence, evidence_of
from pairwatch.core.strength.graph import GameGraph
from pairwatch.core.strength.posterior import Posterior, fit, log_likelihood
from pairwatch.core.strength.priors import Prior, home_advantage, prior_of

ADVANTAGE_SPREAD = 0.25  # before any game, around the usual advantage
MOST_CORRELATED = 1024  # a larger field keeps only its variances
_MOST_STEPS = 50
_TOLERANCE = 1e-6
_FEW_WANTED = 0.05  # of the field: for so few, single columns are cheaper than the whole inverse


@dataclass(frozen=True, slots=True)
class Fitted:
    prior: Prior
    advantage: tuple[float, float] | None  # mean and variance, unless it was set or never seen

    def given_to(self, event: Tournament) -> Tournament:
        """The event with these priors, which are in the order of its entrants."""
        prior = self.prior
        entrants = tuple(
            replace(entrant, mu=float(mu), variance=float(variance))
            for entrant, mu, variance in zip(
                event.entrants, prior.mean, prior.variance, strict=True
            )
        )
        rows = () if prior.covariance is None else tuple(map(tuple, prior.covariance.tolist()))
        return replace(event, entrants=entrants).with_priors(
            covariance=rows, advantage=self.advantage
        )


def fit_earlier(earlier: Tournament, options: Options, wanted: Sequence[Entrant]) -> Fitted:
    """The posterior of some of an event's entrants, in the order given."""
    prior, evidence = prior_of(earlier, options), evidence_of(earlier, options)
    threshold = options.draw_threshold if earlier.chess or evidence.draws.any() else 0.0
    sided = np.array([game.sides_known for game in earlier.games if game.played], dtype=float)
    if options.home_advantage is None and sided.any():
        usual = home_advantage(earlier, options)
        posterior, advantage, leaning = _fit_with_advantage(
            prior, evidence, threshold, sided, usual
        )
    else:
        posterior, advantage, leaning = fit(prior, evidence, threshold), None, 0 * prior.mean
    places = [earlier.position[entrant.id] for entrant in wanted]
    covariance = _covariance_among(posterior, places)
    variance = covariance.diagonal() + leaning[places] ** 2
    if len(places) > MOST_CORRELATED:
        return Fitted(Prior(posterior.mean[places], variance), advantage)
    covariance = (covariance + covariance.T) / 2 + np.outer(leaning[places], leaning[places])
    return Fitted(Prior(posterior.mean[places], variance, covariance), advantage)


def _fit_with_advantage(
    prior: Prior, evidence: Evidence, threshold: float, sided: Floats, usual: float
) -> tuple[Posterior, tuple[float, float], Floats]:
    """Newton steps in the advantage, with the strengths refitted at each.

    The last value is how far each strength moves with one standard deviation of the advantage.
    """
    eta = usual
    for _ in range(_MOST_STEPS):
        evidence = evidence._replace(advantage=eta * sided)
        posterior = fit(prior, evidence, threshold)
        games = log_likelihood(posterior.mean, evidence, threshold)
        coupling = posterior.graph.net(games.curvature * sided)
        leaning = _times_covariance(posterior.graph, coupling)
        variance = float(1 / (ADVANTAGE_SPREAD**-2 + games.curvature @ sided - coupling @ leaning))
        step = variance * float(games.slope @ sided - (eta - usual) / ADVANTAGE_SPREAD**2)
        if abs(step) < _TOLERANCE:
            return posterior, (eta, variance), leaning * np.sqrt(variance)
        eta += min(max(step, -ADVANTAGE_SPREAD), ADVANTAGE_SPREAD)
    raise InputError(
        "The home advantage could not be estimated from the earlier results.",
        under_settings('Set it, as in "home_advantage: 0.1".', 'Set "Home advantage"'),
    )


def _times_covariance(graph: GameGraph, vector: Floats) -> Floats:
    return graph.to_strengths(graph.solve(graph.to_deviations(vector)))


def _covariance_among(posterior: Posterior, places: Sequence[int]) -> Floats:
    everyone = np.arange(len(posterior.mean))
    if len(places) > _FEW_WANTED * len(everyone):
        return posterior.covariance()[np.ix_(places, places)]
    units = ((everyone == place).astype(float) for place in places)
    return np.array([_times_covariance(posterior.graph, unit)[list(places)] for unit in units])
