"""A change to Glickman's round is kept only if its gain exceeds its standard error."""

import numpy as np
import pytest

from pairwatch.core.pairing.knockout.glickman import Glickman
from pairwatch.core.pairing.knockout.lookahead.rollouts import Plan
from pairwatch.core.pairing.knockout.lookahead.search import RoundSearch
from pairwatch.core.pairing.knockout.model import KnockoutModel
from pairwatch.core.strength.priors import Prior
from support.draws import EXAMPLE_2


def search(seed):
    model = KnockoutModel(Prior(*map(np.array, EXAMPLE_2)), seed=seed)
    return RoundSearch(model, (), Glickman(model).round_of(np.arange(4)))


def test_the_standard_error_is_the_spread_of_the_gain_over_seeds():
    plans = Plan(np.arange(4)), Plan(np.array([0, 1, 3, 2]))
    _, gains, errors = np.array([search(seed)._check_profiles(*plans) for seed in range(60)]).T
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(gains.std(ddof=1), rel=0.3)


@pytest.mark.parametrize(("error", "kept"), [(0.009, True), (0.011, False)])
def test_a_gain_within_its_standard_error_is_dropped(monkeypatch, error, kept):
    monkeypatch.setattr(RoundSearch, "_check_profiles", lambda *_: (0.6, 0.01, error))
    assert bool(search(0).best_round().gain) == kept
