"""The posterior under a prior with a full covariance, by Laplace's approximation."""

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.strength.evidence import Evidence
from pairwatch.core.strength.graph import GameGraph
from pairwatch.core.strength.posterior import MOST_STEPS, TOLERANCE, log_likelihood
from pairwatch.core.strength.priors import Prior


def fit_correlated(prior: Prior, evidence: Evidence, threshold: float) -> tuple[Floats, Floats]:
    """The mean and covariance, by dense Newton steps in the prior's independent coordinates."""
    root, size = prior.root, len(prior.mean)

    def evaluate(shift: Floats) -> tuple[float, Floats, Floats]:
        games = log_likelihood(prior.mean + shift @ root, evidence, threshold)
        graph = GameGraph(np.ones(size), evidence.home, evidence.away, games.curvature)
        laplacian = np.diag(graph.degree())
        np.subtract.at(laplacian, (evidence.home, evidence.away), games.curvature)
        np.subtract.at(laplacian, (evidence.away, evidence.home), games.curvature)
        precision = np.eye(size) + root @ laplacian @ root.T
        step = np.linalg.solve(precision, root @ graph.net(games.slope) - shift).astype(np.float64)
        return float(games.value.sum() - shift @ shift / 2), step, precision

    shift = np.zeros(size)
    height, step, precision = evaluate(shift)
    for _ in range(MOST_STEPS):
        if np.all(np.abs(step) <= TOLERANCE * (1 + np.abs(shift))):
            covariance = root.T @ np.linalg.solve(precision, root)
            return prior.mean + (shift + step) @ root, (covariance + covariance.T) / 2
        trial = evaluate(shift + step)
        if trial[0] >= height - 1e-11 * (1 + abs(height)):
            shift = shift + step
            height, step, precision = trial
        else:
            step = step / 2
    raise InputError(
        "The strengths could not be estimated: the calculation did not converge.",
        "Look for a mean or a variance that is far out of range.",
    )
