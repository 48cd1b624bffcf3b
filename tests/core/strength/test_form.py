import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.stats import norm

from pairwatch.core.strength.form import VARIANCE_FACTORS, form, performance_gap
from pairwatch.core.strength.outcomes import log_draw, log_win


def moved(gap, trust, variance=0.18, information=3.0):
    return form(*np.broadcast_arrays(0.0, variance, np.atleast_1d(gap), information), trust)


@pytest.mark.parametrize("gap", [-3, -0.4, 0, 0.1, 1.2])
def test_at_full_trust_form_is_the_posterior_mean_by_quadrature(gap):
    error = np.linspace(-10, 10, 20_001)
    density = norm.pdf(error, 0, np.sqrt(0.18 * VARIANCE_FACTORS)).sum(0) * norm.pdf(
        gap, error, 3**-0.5
    )
    assert moved(gap, trust=1) == pytest.approx(np.average(error, weights=density), abs=1e-9)


@pytest.mark.parametrize("information", [0.5, 6])
def test_at_no_trust_a_wrong_rating_leaves_no_trace_on_average(information):
    random = np.random.default_rng(0)
    error = random.normal(0, np.sqrt(0.18 * random.choice(VARIANCE_FACTORS.ravel(), 200_000)))
    gap = random.normal(error, information**-0.5)
    recovered = [moved(gap, trust, 0.18, information) @ error / (error @ error) for trust in (0, 1)]
    assert recovered[0] == pytest.approx(1, abs=0.2)
    assert recovered[1] < 0.8


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("variance", "information"), [(0, 3), (1e4, 0), (0, 0), (1e4, 400)])
def test_a_better_performance_never_lowers_form(variance, information):
    assert (np.diff(moved(np.linspace(-50, 50, 999), 0.25, variance, information)) > 0).all()


def test_the_gap_is_close_to_the_most_likely_performance():
    def games(strength):
        won = log_win(strength - np.array([0.0, 0.5, 1]), 0.35)
        drawn = log_draw(strength - np.array([0.7, 1.5]), 0.35)
        return [a.sum(keepdims=True) + b.sum() for a, b in zip(won, drawn, strict=True)]

    best = minimize_scalar(lambda strength: -games(strength)[0][0]).x
    assert performance_gap(1.1, *games(1.1)[1:]) == pytest.approx(best, abs=0.05)
    assert performance_gap(*np.zeros((3, 1))) == 0
