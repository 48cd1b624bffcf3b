"""Each entrant's strength after the games so far, by Laplace's approximation.

The model is Thurstone-Mosteller, as in Glickman (2008), with draws and a home advantage.
"""

from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.strength.evidence import Evidence, evidence_of
from pairwatch.core.strength.graph import GameGraph
from pairwatch.core.strength.outcomes import LogChance, log_draw, log_win
from pairwatch.core.strength.priors import Prior, prior_of

FLAT_VARIANCE = 1e4  # a wider prior says no less, and makes the precision singular
MOST_STEPS = 200
TOLERANCE = 1e-8  # of the last step, in prior deviations; the error left is about its square


class Posterior(NamedTuple):
    """A normal distribution in model units, in the prior's order."""

    mean: Floats
    graph: GameGraph

    def covariance(self) -> Floats:
        """The full matrix. Unlike the mean, it takes cubic time."""
        return self.graph.covariance()


def posterior_of(event: Tournament, options: Options) -> Posterior:
    return fit(prior_of(event, options), evidence_of(event, options), options.draw_threshold)


def fit(prior: Prior, evidence: Evidence, draw_threshold: float) -> Posterior:
    """Climb the concave log posterior by Newton steps, halving any that overshoot."""
    deviation = np.sqrt(np.minimum(prior.variance, FLAT_VARIANCE))
    root = None if prior.covariance is None else prior.root
    start = GameGraph(deviation, evidence.home, evidence.away, np.zeros_like(evidence.lead), root)

    def evaluate(shift: Floats) -> tuple[float, Floats, GameGraph]:
        games = log_likelihood(prior.mean + start.to_strengths(shift), evidence, draw_threshold)
        graph = start._replace(weight=games.curvature)
        height = float(games.value.sum() - shift @ shift / 2)
        return height, graph.to_deviations(graph.net(games.slope)) - shift, graph

    shift = np.zeros_like(deviation)
    height, gradient, graph = evaluate(shift)
    step = graph.solve(gradient)
    for _ in range(MOST_STEPS):
        if np.all(np.abs(step) <= TOLERANCE * (1 + np.abs(shift))):
            return Posterior(prior.mean + graph.to_strengths(shift + step), graph)
        new_height, gradient, new_graph = evaluate(shift + step)
        if new_height >= height - 1e-11 * (1 + abs(height)):
            shift, height, graph = shift + step, new_height, new_graph
            step = graph.solve(gradient)
        else:
            step = step / 2
    raise InputError(
        "The entrants' strengths could not be estimated: the calculation did not converge.",
        "Look for a rating, an uncertainty or a result that is far out of range.",
    )


def log_likelihood(strength: Floats, evidence: Evidence, threshold: float) -> LogChance:
    lead = strength[evidence.home] - strength[evidence.away] + evidence.advantage
    wins, draws = np.abs(evidence.lead), evidence.draws
    won = log_win(np.sign(evidence.lead) * lead, threshold)
    drawn = log_draw(lead, threshold)
    return LogChance(
        value=wins * won.value + draws * drawn.value,
        slope=evidence.lead * won.slope + draws * drawn.slope,
        curvature=wins * won.curvature + draws * drawn.curvature,
    )
