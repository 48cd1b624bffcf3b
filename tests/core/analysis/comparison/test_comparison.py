"""Distances against SciPy, and the map against direct minimisation."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import pdist, squareform
from scipy.stats import rankdata, spearmanr

from pairwatch.core.analysis.comparison import compare
from pairwatch.core.analysis.comparison.distances import mid_ranks, spearman, tau
from pairwatch.core.analysis.comparison.scaling import interval_map
from pairwatch.core.errors import InputError
from pairwatch.core.options import Options
from support.ranked import event_of, shuffled_event


@pytest.mark.parametrize("seed", range(3))
def test_distances_with_ties(seed):
    given = np.random.default_rng(seed).integers(0, 8, (4, 20))
    ranks = np.array([mid_ranks(row) for row in given])
    assert ranks == pytest.approx(rankdata(given, axis=1))
    assert spearman(ranks) == pytest.approx(spearmanr(given, axis=1).statistic)
    assert tau(ranks) == pytest.approx(squareform(pdist(np.log(ranks))))


def test_the_greatest_tau_of_remark_3():
    ranks = np.arange(1.0, 150)
    assert tau(np.array([ranks, ranks[::-1]]))[0, 1] == pytest.approx(21.12, abs=0.005)


def test_distances_linear_in_those_of_a_plane_are_mapped_exactly():
    plane = pdist(np.random.default_rng(0).normal(size=(8, 2)))
    found = interval_map(squareform(1 + 3 * plane))
    shown = pdist(found.points)
    assert (found.stress, found.rsq) == pytest.approx((0, 1), abs=1e-5)
    assert shown / shown.sum() == pytest.approx(plane / plane.sum(), abs=1e-5)


def test_the_stress_is_kruskals_and_at_a_minimum():
    given = pdist(np.random.default_rng(4).normal(size=(7, 4)))

    def stress(flat):
        shown = pdist(flat.reshape(-1, 2))
        fitted = np.polyval(np.polyfit(given, shown, 1), given)
        return np.linalg.norm(shown - fitted) / np.linalg.norm(shown)

    found = interval_map(squareform(given))
    assert found.stress == pytest.approx(stress(np.ravel(found.points)))
    assert 0.01 < found.stress < minimize(stress, np.ravel(found.points)).fun + 1e-6


@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize(("size", "rounds"), [(2, 0), (2, 1), (3, 2), (8, 1), (9, 4)])
def test_the_usual_rankings_of_any_event(size, rounds, matches):
    found = compare(shuffled_event(size, rounds, matches=matches), Options())
    assert np.shape(found.tau) == (10 if matches else 6,) * 2
    assert np.isfinite([*np.ravel(found.map.points), found.map.stress, found.map.rsq]).all()
    for places in zip(*(row.ranks for row in found.rows), strict=True):
        assert sum(places) == size * (size + 1) / 2


def test_a_users_ranking_never_stands_in_for_a_method():
    event = shuffled_event(6, 4)
    own = {"llsm": {id_: 7 - id_ for id_ in event.by_id}}
    found = compare(event, Options(), ["llsm", "file:LLSM", "start"], own)
    assert found.rankings == ("LLSM", "file:llsm", "Start")
    assert found.spearman[1][2] == pytest.approx(-1)
    assert found.tau[0][1] > 0
    assert "differs" in found.notes[0]


@pytest.mark.parametrize(
    ("names", "message"), [(["em", "EM"], "two rankings"), (["em", "oficial"], '"Official"')]
)
def test_wrong_names(names, message):
    with pytest.raises(InputError, match=message):
        compare(event_of(3), Options(), names)
