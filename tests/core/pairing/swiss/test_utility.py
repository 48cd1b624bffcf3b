from functools import partial
from itertools import combinations

import numpy as np
import pytest
from scipy.special import expit, ndtr

from pairwatch.core.pairing.swiss.information import LadderUtility, information
from pairwatch.core.pairing.swiss.utility import Steering, first_steered_round, shortfall
from pairwatch.core.strength.outcomes import chances

ALL = slice(None)


def test_steering_is_half_the_expected_fall_in_the_squared_gap_less_a_constant():
    strength, wins = np.array([1.0, 0.4, 0.1, -0.3, -2]), np.array([1, 2, 0.5, 1, 0])
    gap = shortfall(strength, wins, trust=1)
    utility = Steering(strength, gap, 0)
    for i, j in combinations(range(5), 2):
        chance = ndtr(strength[i] - strength[j])
        after = sum(
            p * ((gap[i] - s) ** 2 + (gap[j] + s) ** 2)
            for p, s in [(chance, 0.5), (1 - chance, -0.5)]
        )
        fall = gap[i] ** 2 + gap[j] ** 2 - after
        assert utility(ALL, ALL)[i, j] == pytest.approx(fall / 2 + 0.25, abs=1e-4)


def test_more_trust_steers_more_rounds_but_never_the_first():
    assert [first_steered_round(9, trust) for trust in (0, 0.25, 1)] == [8, 6, 2]
    assert [first_steered_round(rounds, 0.25) for rounds in (1, 2, 5, 7)] == [2, 2, 4, 5]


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
