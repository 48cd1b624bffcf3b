"""Small knockout events."""

import numpy as np
from scipy.linalg import block_diag
from scipy.stats import multivariate_normal

from pairwatch.core.model import Entrant, Game, Tournament
from support.fields import with_fields


def rated(ratings, *games, **fields):
    entrants = tuple(Entrant(id_, f"P{id_}", rating) for id_, rating in enumerate(ratings, 1))
    return with_fields(Tournament(entrants=entrants, games=games), **fields)


def seeded(size, *games, **fields):
    """Entrants P1, P2 and so on, in falling order of rating."""
    return rated([2400 - 20 * seed for seed in range(size)], *games, **fields)


def with_priors(means, variances, **fields):
    entrants = tuple(
        Entrant(id_, f"P{id_}", mu=float(mu), variance=float(variance))
        for id_, (mu, variance) in enumerate(zip(means, variances, strict=True), 1)
    )
    return with_fields(Tournament(entrants=entrants), **fields)


def win(number, winner, loser):
    return Game(number, winner, loser, 1, 0)


def draw(number, home, away):
    return Game(number, home, away, 0.5, 0.5)


def genz(mean, covariance, eta, i, j, eta_variance=0.0):
    """Equation 14: i's lead over each rival, and over j with the luck of the game, is positive."""
    unit = np.eye(len(mean) + 1)
    leads = [unit[i] - unit[k] for k in range(len(mean)) if k != i]
    leads = np.array([*leads, unit[i] - unit[j] + unit[-1]])
    spread = leads @ block_diag(covariance, 1 + eta_variance) @ leads.T
    scale = np.sqrt(np.diag(spread))
    normal = multivariate_normal(cov=spread / np.outer(scale, scale), allow_singular=True, seed=0)
    return normal.cdf(leads @ [*mean, eta] / scale)
