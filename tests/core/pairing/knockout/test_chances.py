"""The quadrature against the paper, Genz's integral and closed forms."""

import numpy as np
import pytest
from scipy.special import ndtr

from pairwatch.core.pairing.knockout.chances import Chances
from pairwatch.core.pairing.knockout.series import TieFormat
from support.knockouts import genz

MEANS = np.array([0.09, 0.03, -0.03, -0.09])


def advance_table(mean, variance, eta=0.0):
    return Chances(mean, variance).advance(TieFormat(advantage=eta))


def test_example_1():
    printed = [
        [0, 0.230, 0.233, 0.236],
        [0.196, 0, 0.201, 0.204],
        [0.168, 0.170, 0, 0.174],
        [0.143, 0.145, 0.147, 0],
    ]
    assert advance_table(MEANS, np.full(4, 0.3)) == pytest.approx(np.array(printed), abs=1e-3)


def test_example_2():
    printed = [
        [0, 0.200, 0.201, 0.155],
        [0.284, 0, 0.310, 0.300],
        [0.262, 0.284, 0, 0.276],
        [0.014, 0.020, 0.020, 0],
    ]
    chances = Chances(MEANS, np.array([0.01, 1, 1, 0.01]))
    assert chances.advance() == pytest.approx(np.array(printed), abs=1e-3)
    assert chances.best == pytest.approx([0.264, 0.368, 0.341, 0.027], abs=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_the_table_agrees_with_genz(seed):
    random = np.random.default_rng(seed)
    size, eta = 3 + seed % 3, (0, 0.1, -0.4, 0)[seed % 4]
    mean = random.normal(0, 0.3, size)
    variance = np.exp(random.uniform(np.log(1e-6), np.log(4), size))
    variance[:2] = (1e-6, 4) if seed % 2 else variance[:2]
    table = advance_table(mean, variance, eta)
    for i in range(size):
        j = (i + 1) % size
        assert table[i, j] == pytest.approx(genz(mean, np.diag(variance), eta, i, j), abs=1e-4)


def test_known_strengths_share_the_chance_of_being_best():
    table = advance_table(np.array([7.0, 7.0, 7.0, 6.0]), np.zeros(4), 0.1)
    assert table[0] == pytest.approx([0, ndtr(0.1) / 3, ndtr(0.1) / 3, ndtr(1.1) / 3], abs=1e-7)
    assert table[3] == pytest.approx(0)


@pytest.mark.parametrize("variances", [[0.18], [0], [0, 1e-12, 1e-6, 1, 1e4]])
def test_somebody_is_the_best_in_a_large_field(variances):
    assert Chances(np.zeros(2000), np.resize(variances, 2000)).best.sum() == pytest.approx(1, 1e-8)


def test_risk_is_what_the_two_advances_leave():
    chances = Chances(MEANS, np.array([0.01, 1, 0, 0.3]))
    kept = (
        chances.advance(TieFormat(advantage=0.2))[0, 1]
        + chances.advance(TieFormat(advantage=-0.2))[1, 0]
    )
    assert chances.risk(TieFormat(advantage=0.2))[0, 1] == pytest.approx(
        chances.best[:2].sum() - kept
    )


def test_an_uncertain_advantage_is_inside_the_integral():
    variance = np.array([0.01, 1, 1, 0.3])
    table = Chances(MEANS, variance).advance(TieFormat(advantage=0.4, advantage_variance=0.5))
    assert table[1, 2] == pytest.approx(genz(MEANS, np.diag(variance), 0.4, 1, 2, 0.5), abs=1e-4)
