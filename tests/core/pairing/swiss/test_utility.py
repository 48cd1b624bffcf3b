from functools import partial
from itertools import combinations

import numpy as np
import pytest
from scipy.special import expit, ndtr, ndtri
from scipy.stats.qmc import Sobol

from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss.information import LadderUtility, information
from pairwatch.core.pairing.swiss.utility import (
    BayesSteering,
    Steering,
    first_steered_round,
    least_squares,
    shortfall,
    steering_for,
)
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.standings.bayes import estimate
from pairwatch.core.standings.weights import weigh
from pairwatch.core.strength.evidence import evidence_of
from pairwatch.core.strength.outcomes import chances
from support.swiss_events import written_event

ALL = slice(None)


def test_steering_is_half_the_expected_fall_in_the_squared_gap_less_a_constant():
    strength, wins = np.array([1.0, 0.4, 0.1, -0.3, -2]), np.array([1, 2, 0.5, 1, 0])
    gap = shortfall(strength, wins, trust=1)
    utility = Steering(strength, gap, np.zeros(5), 0)
    for i, j in combinations(range(5), 2):
        chance = ndtr(strength[i] - strength[j])
        after = sum(
            p * ((gap[i] - s) ** 2 + (gap[j] + s) ** 2)
            for p, s in [(chance, 0.5), (1 - chance, -0.5)]
        )
        fall = gap[i] ** 2 + gap[j] ** 2 - after
        assert utility(ALL, ALL)[i, j] == pytest.approx(fall / 2 + 0.25, abs=1e-4)


def test_the_steered_least_squares_are_the_llsm_tables():
    event = written_event(6, "1>4 2>3 5=6", "6<1 5<2 3=4", "1=2 3>5 4<6")
    found = least_squares(event, Options(), evidence_of(event, Options()))
    logs = np.array(list(weigh(event, Options(), "llsm").log_weight.values()))
    assert found == pytest.approx(logs / (2 * np.log(2)), abs=0.01)


@pytest.mark.parametrize("method", ["llsm", "em"])
def test_steering_for_weights_gains_by_a_result_that_they_do_not_expect(method):
    event = written_event(6, "1>4 2>3 5=6", "6<1 5<2 3=4", planned_rounds=3)
    steering = steering_for(event, Options(method=method))
    standing, gap = steering.standing, steering.shortfall
    assert standing == pytest.approx(least_squares(event, Options(), evidence_of(event, Options())))
    for i, j in combinations(range(6), 2):
        move = 1e-6 * (steering.expected_score(i, j) - 0.5 - (standing[i] - standing[j]))
        fall = gap[i] ** 2 + gap[j] ** 2 - (gap[i] - move) ** 2 - (gap[j] + move) ** 2
        assert steering(ALL, ALL)[i, j] == pytest.approx(fall / 2e-6, abs=1e-5)


def information_by_differences(lead, threshold):
    def results(d):
        return np.diff(ndtr(np.array([-np.inf, -threshold, threshold, np.inf]) - d))

    slopes = (results(lead + 1e-5) - results(lead - 1e-5)) / 2e-5
    return sum(slope**2 / p for slope, p in zip(slopes, results(lead), strict=True) if p)


@pytest.mark.parametrize("threshold", [0, 0.35])
def test_steering_for_bayes_is_the_fall_in_squared_error_in_simulated_games(threshold):
    random = np.random.default_rng(4)
    table, gap = random.normal(size=5), random.normal(0, 0.4, 5)
    variance = random.uniform(0.05, 0.6, 5)
    utility = BayesSteering(table, gap, table, threshold, variance=variance, unit=1)(ALL, ALL)
    normals = ndtri(Sobol(6, seed=4).random(1 << 14))
    errors = gap + np.sqrt(variance) * normals[:, :5]
    for i, j in combinations(range(5), 2):
        game = np.eye(5)[i] - np.eye(5)[j]
        weight = information_by_differences(game @ table, threshold)
        seen = errors @ game + normals[:, 5] / np.sqrt(weight)
        precision = np.diag(1 / variance) + weight * np.outer(game, game)
        left = errors - np.outer(seen, np.linalg.solve(precision, weight * game))
        fall = (errors**2 - left**2).sum(axis=1).mean()
        assert (utility[i, j], utility[j, i]) == pytest.approx((fall, fall), abs=1e-3)


@pytest.mark.parametrize("use_ratings", [True, False])
def test_steering_for_bayes_starts_from_the_table_that_is_published(use_ratings):
    event = written_event(6, "1>4 2>3 5=6", "6<1 5<2 3=4", planned_rounds=3)
    options = Options(method="bayes", use_ratings=use_ratings)
    steering = steering_for(event, options)
    published = list(estimate(event, options).elo.values())
    assert steering.standing * ELO_PER_UNIT == pytest.approx(published)
    assert np.ptp(steering(ALL, ALL)[np.triu_indices(6, 1)]) > 0.01


def test_exact_ratings_leave_bayes_nothing_to_gain():
    event = written_event(6, "1>4 2>3 5=6", planned_rounds=2)
    assert not steering_for(event, Options(method="bayes", rating_uncertainty=0))(ALL, ALL).any()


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
