"""The joint fit of strengths and home advantage against a general optimiser."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_ndtr, ndtr

from pairwatch.core.model import Game
from pairwatch.core.options import Options
from pairwatch.core.strength.fitted import ADVANTAGE_SPREAD, fit_earlier
from support.knockouts import with_priors


def season(size, count, eta):
    random = np.random.default_rng(size)
    strength, games = random.normal(0, 0.5, size), []
    for number in range(count):
        home, away = random.choice(size, 2, replace=False).tolist()
        sided = number % 4 > 0
        won = float(random.random() < ndtr(strength[home] - strength[away] + eta * sided))
        games.append(Game(1, home + 1, away + 1, won, 1 - won, sides_known=sided))
    return with_priors([0] * size, [0.25] * size, games=tuple(games))


def test_it_is_the_mode_and_curvature_of_the_joint_posterior():
    event, unit = season(6, 60, 0.4), np.eye(7)
    design = np.array(
        [
            (unit[game.home - 1] - unit[game.away - 1] + game.sides_known * unit[6])
            * (game.home_points - game.away_points)
            for game in event.games
        ]
    )
    variance = np.array([0.25] * 6 + [ADVANTAGE_SPREAD**2])

    def depth(point):
        return (point**2 / variance).sum() / 2 - log_ndtr(design @ point).sum()

    mode, steps = minimize(depth, np.zeros(7)).x, 1e-3 * unit
    hessian = [
        [
            depth(mode + a + b) - depth(mode + a - b) - depth(mode - a + b) + depth(mode - a - b)
            for b in steps
        ]
        for a in steps
    ]
    covariance = np.linalg.inv(np.array(hessian) / 4e-6)
    fitted = fit_earlier(event, Options(), event.entrants)
    assert fitted.prior.mean == pytest.approx(mode[:6], abs=1e-4)
    assert fitted.prior.covariance == pytest.approx(covariance[:6, :6], abs=1e-5)
    assert fitted.advantage == pytest.approx((mode[6], covariance[6, 6]), abs=1e-4)


def test_a_few_of_many_get_their_part_of_the_whole_fit():
    event = season(100, 3000, 0.3)
    whole = fit_earlier(event, Options(), event.entrants)
    part = fit_earlier(event, Options(), [event.entrants[7], event.entrants[2]])
    assert part.prior.covariance == pytest.approx(whole.prior.among([7, 2]).covariance, abs=1e-6)
    assert whole.advantage[0] == pytest.approx(0.3, abs=3 * whole.advantage[1] ** 0.5)


def test_no_advantage_is_fitted_to_neutral_games_or_against_the_setting():
    event = season(6, 30, 0.4)
    assert fit_earlier(event, Options(home_advantage=0.2), event.entrants).advantage is None
    neutral = replace(event, games=tuple(replace(one, sides_known=False) for one in event.games))
    assert fit_earlier(neutral, Options(), event.entrants).advantage is None
