from functools import partial
from itertools import combinations

import numpy as np
import pytest
from scipy.special import expit, ndtr

from pairwatch.core.pairing.swiss.information import LadderUtility, information
from pairwatch.core.pairing.swiss.utility import Precision, SwissUtility, shortfall
from pairwatch.core.strength.outcomes import chances

ALL = slice(None)
GAMES = [(0, 1), (2, 3), (1, 2), (4, 0), (2, 1)]


def test_precision_is_the_fall_in_total_variance():
    def total_variance(games):
        rows = np.array([np.eye(6)[i] - np.eye(6)[j] for i, j in games])
        return np.trace(np.linalg.inv(rows.T @ rows + 0.5 * np.eye(6)))

    precision = Precision(6, *np.array(GAMES).T, ridge=0.5)
    for pair in combinations(range(6), 2):
        fall = total_variance(GAMES) - total_variance([*GAMES, pair])
        assert precision(ALL, ALL)[pair] == pytest.approx(fall)
    assert precision(slice(1, 3), slice(2, 5)) == pytest.approx(precision(ALL, ALL)[1:3, 2:5])


def test_steering_is_half_the_expected_fall_in_the_squared_gap_less_a_constant():
    strength, wins = np.array([1.0, 0.4, 0.1, -0.3, -2]), np.array([1, 2, 0.5, 1, 0])
    gap = shortfall(strength, wins)
    utility = SwissUtility(Precision(5, *np.array(GAMES).T), strength, gap, 0, trust=1)
    for i, j in combinations(range(5), 2):
        chance = ndtr(strength[i] - strength[j])
        after = sum(
            p * ((gap[i] - s) ** 2 + (gap[j] + s) ** 2)
            for p, s in [(chance, 0.5), (1 - chance, -0.5)]
        )
        fall = gap[i] ** 2 + gap[j] ** 2 - after
        assert utility(ALL, ALL)[i, j] == pytest.approx(fall / 2 + 0.25, abs=1e-4)


def test_information_gives_the_logistic_reference_values():
    means, deviations = np.array([0.0, 1, 2, 0, 1]), np.array([1, 1, 1, 0.5, 0.5])
    found = information(means, deviations, lambda lead: (expit(lead), expit(-lead)))
    assert found == pytest.approx([0.093709, 0.081427, 0.054164, 0.028665, 0.023420], abs=1e-6)


def test_the_ladder_interpolates_the_integral_closely():
    random = np.random.default_rng(1)
    strength, factor = random.normal(size=30), random.normal(size=(30, 4)) / 3
    deviation = np.linalg.norm(factor[:, None] - factor, axis=2)
    exact = information(strength[:, None] - strength, deviation, partial(chances, threshold=0.35))
    found = LadderUtility(strength, factor @ factor.T, 0.35)(ALL, ALL)
    assert found == pytest.approx(exact, abs=1e-3)
