"""Correlated priors against Genz's integral and the exact independent table."""

import numpy as np
import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout import pair_knockout
from pairwatch.core.pairing.knockout.chances import Chances, chances_of
from pairwatch.core.pairing.knockout.series import TieFormat
from pairwatch.core.strength.priors import Prior
from support.knockouts import genz, with_priors


def correlated(mean, covariance):
    return Prior(np.array(mean, dtype=float), np.diag(covariance).copy(), np.array(covariance))


@pytest.mark.parametrize(("size", "rank"), [(3, 3), (4, 1), (4, 2), (5, 4), (6, 9), (8, 8)])
def test_the_table_agrees_with_genz(size, rank):
    random = np.random.default_rng(size * rank)
    mean, root = random.normal(0, 0.3, size), random.normal(0, rank**-0.5, (size, rank))
    covariance, eta = root @ root.T, 0.2 * (rank % 2)
    chances = chances_of(correlated(mean, covariance))
    table = chances.advance(TieFormat(advantage=eta))
    for i in np.argsort(-chances.best)[:3]:
        j = (i + 1) % size
        assert table[i, j] == pytest.approx(genz(mean, covariance, eta, i, j), abs=5e-4)


@pytest.mark.parametrize("size", [16, 64])
@pytest.mark.parametrize("tie", [TieFormat(advantage=0.2), TieFormat(3, 0.35, 0.2, 0.01)])
def test_measuring_from_the_average_changes_nothing(size, tie):
    random = np.random.default_rng(size)
    mean, variance = random.normal(0, 0.5, size), np.exp(random.uniform(np.log(0.01), 0, size))
    centring = np.eye(size) - 1 / size
    sampled = chances_of(correlated(mean, centring @ np.diag(variance) @ centring))
    exact, others = Chances(mean, variance), ~np.eye(size, dtype=bool)
    assert sampled.advance(tie) == pytest.approx(exact.advance(tie), abs=5e-4)
    assert sampled.risk(tie)[others] == pytest.approx(exact.risk(tie)[others], abs=5e-4)


def test_identical_entrants_share_the_chance_of_being_best():
    twins = [[1.0, 1, 0], [1, 1, 0], [0, 0, 0]]
    assert chances_of(correlated([0, 0, 0], twins)).best == pytest.approx(
        [0.25, 0.25, 0.5], abs=5e-4
    )


def test_draws_have_the_covariance_given():
    covariance = np.array([[1.0, -1, 0.5], [-1, 1, -0.5], [0.5, -0.5, 2]])
    drawn = correlated([1, 2, 3], covariance).sample(100_000, np.random.default_rng(0))
    assert np.cov(drawn.T) == pytest.approx(covariance, abs=0.03)
    assert drawn.mean(axis=0) == pytest.approx([1, 2, 3], abs=0.02)


def test_correlation_changes_the_draw_and_the_draw_repeats():
    means, variances = [0.3, 0.2, 0.1, 0.0], [1] * 4
    rows = ((1, 0, 0, 0.95), (0, 1, 0.95, 0), (0, 0.95, 1, 0), (0.95, 0, 0, 1))
    event = with_priors(means, variances, covariance=rows)
    pairing = pair_knockout(event, Options())
    assert pairing.boards[0].away == 3
    assert pair_knockout(with_priors(means, variances), Options()).boards[0].away == 4
    assert pairing == pair_knockout(event, Options())


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (((1, 0), (0, 1)), "one row and one column"),
        (((1, 0, 0), (0, -1, 0), (0, 0, 1)), "variance of P2 is negative"),
        (((1, 0.5, 0), (0, 1, 0), (0, 0, 1)), "entries for P1 and P2 differ"),
        (((1, 0, 2), (0, 1, 0), (2, 0, 1)), "P1 and P3 is more than"),
        (((1, 0, 0), (0, np.nan, 0), (0, 0, 1)), "P2 is out of range"),
        (((1, 0.9, 0.9), (0.9, 1, -0.9), (0.9, -0.9, 1)), "contradict"),
    ],
)
def test_a_matrix_that_is_no_covariance_is_refused(rows, cause):
    with pytest.raises(InputError, match=f"not a covariance.*{cause}"):
        pair_knockout(with_priors([0] * 3, [1] * 3, covariance=rows), Options())
