"""The functions on arrays, against the papers, SciPy and plain sampling."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_ndtr, ndtr

from pairwatch import api
from support.draws import EXAMPLE_2, matchings, title_chances
from support.knockouts import genz

ROOT = Path(__file__).parents[2]
GAMES = [(0, 1), (1, 2), (2, 0), (0, 3), (4, 3), (1, 4)]


def correlated(size):
    rng = np.random.default_rng(size)
    root = rng.normal(0, 0.35, (size, size))
    return rng.normal(0, 0.5, size), root @ root.T


def test_the_example_reproduces_both_papers(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setattr(sys, "argv", ["papers.py", str(tmp_path / "papers.png")])
    found = runpy.run_path("examples/papers.py")
    printed = [[0, 200, 201, 155], [284, 0, 310, 300], [262, 284, 0, 276], [14, 20, 20, 0]]
    assert found["table"] == pytest.approx(np.array(printed) / 1000, abs=0.001)
    assert found["first_round"].pairs == [(0, 2), (1, 3)]
    assert found["first_round"].utility == pytest.approx(0.783, abs=0.001)
    assert found["ranks"].tolist() == found["printed"].a_llsm.tolist()
    assert (tmp_path / "papers.png").read_bytes().startswith(b"\x89PNG")


def test_importing_the_api_loads_no_numerical_library():
    code = "import sys, pairwatch.api; print({'numpy', 'scipy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_llsm_is_the_least_squares_solution_and_counts_every_game():
    games = [*GAMES, (0, 1)]
    design = np.array([np.eye(5)[winner] - np.eye(5)[loser] for winner, loser in games])
    weights = np.exp(np.linalg.lstsq(design, np.full(7, np.log(3)))[0])
    assert api.llsm(5, games, win_ratio=3) == pytest.approx(weights / weights.sum())


def test_em_minimises_the_eigenvalue_over_the_missing_entries():
    matrix = api.ratio_matrix(5, GAMES)
    rows, columns = np.nonzero(np.triu(matrix == 0))

    def perron(logs):
        full = matrix.copy()
        full[rows, columns], full[columns, rows] = np.exp(logs), np.exp(-logs)
        values, vectors = np.linalg.eig(full)
        vector = vectors[:, values.real.argmax()].real
        return values.real.max(), vector / vector.sum()

    value, vector = perron(minimize(lambda logs: perron(logs)[0], np.zeros(len(rows))).x)
    for found in (api.em(5, GAMES), api.em_from_matrix(matrix)):
        assert found.weights == pytest.approx(vector, abs=1e-4)
        assert found.lambda_max == pytest.approx(value)


def test_a_missing_ratio_is_zero_none_or_masked_and_one_triangle_is_enough():
    matrix = api.ratio_matrix(5, GAMES)
    with_none = [[ratio or None for ratio in row] for row in matrix.tolist()]
    masked = np.ma.masked_invalid(np.where(matrix == 0, np.nan, matrix))
    for given in (matrix, with_none, np.array(with_none), masked, np.tril(matrix)):
        assert api.llsm_from_matrix(given) == pytest.approx(api.llsm(5, GAMES))


def test_a_margin_is_read_on_the_scale():
    games = [(0, 1, 3, 1), (2, 1, 0, 4)]
    assert api.ratio_matrix(3, games, matches=True, scale="B")[[0, 1], [1, 2]] == pytest.approx(
        [4, 8]
    )
    own = api.ratio_matrix(3, games, matches=True, scale=np.array([2, 7, 8, 9]))
    assert own[[0, 1], [1, 2]] == pytest.approx([7, 9])


@pytest.mark.parametrize("independent", [True, False])
def test_the_posterior_is_the_mode_and_its_curvature(independent):
    mu, covariance = correlated(5)
    covariance = np.diag(covariance.diagonal()) if independent else covariance + 0.05 * np.eye(5)
    design = np.array([np.eye(5)[winner] - np.eye(5)[loser] for winner, loser in GAMES])
    precision = np.linalg.inv(covariance)
    mode = minimize(
        lambda x: (x - mu) @ precision @ (x - mu) / 2 - log_ndtr(design @ x + 0.2).sum(), mu
    ).x
    lead, step = design @ mode + 0.2, 1e-3
    bend = (2 * log_ndtr(lead) - log_ndtr(lead + step) - log_ndtr(lead - step)) / step**2
    found = api.posterior(mu, covariance, [(*game, 1, 0) for game in GAMES], home_advantage=0.2)
    assert found.mu == pytest.approx(mode, abs=1e-4)
    expected = np.linalg.inv(precision + design.T * bend @ design)
    assert found.covariance == pytest.approx(expected, abs=1e-4)
    assert api.posterior(mu, covariance, []).covariance == pytest.approx(covariance)


def test_probabilities_agree_with_sampling():
    mu, covariance = correlated(4)
    drawn = np.random.default_rng(0).multivariate_normal(mu, covariance, 200_000)
    wins = ndtr(drawn[:, :, None] - drawn[:, None] + 0.1 - 0.3).mean(axis=0)
    found = api.win_probabilities(mu, covariance, home_advantage=0.1, draw_threshold=0.3)
    assert found == pytest.approx(wins, abs=0.003)
    best = np.bincount(drawn.argmax(axis=1)) / len(drawn)
    assert api.best_probabilities(mu, covariance) == pytest.approx(best, abs=0.004)
    table = api.glickman_table(mu, covariance, home_advantage=0.1)
    assert table[1, 2] == pytest.approx(genz(mu, covariance, 0.1, 1, 2), abs=0.001)


def test_the_pairing_is_the_best_permitted_matching_in_the_callers_numbers():
    mu, variance = correlated(8)[0], np.linspace(0.05, 1, 8)
    table, free = api.glickman_table(mu, variance), api.glickman_pairing(mu, variance)
    banned = api.glickman_pairing(mu, variance, forbidden=free.pairs[:1])
    worth = {
        frozenset(map(frozenset, pairs)): sum((table + table.T)[pair] for pair in pairs)
        for pairs in matchings(list(range(8)))
    }
    permitted = {key: value for key, value in worth.items() if frozenset(free.pairs[0]) not in key}
    for found, choices in ((free, worth), (banned, permitted)):
        assert frozenset(map(frozenset, found.pairs)) == max(choices, key=choices.get)
        assert found.utility == pytest.approx(max(choices.values()))
    assert api.glickman_pairing([0, 1, 0.5], 0.1).byes == [1]


def test_odds_and_simulation_on_arrays():
    mu, variance = np.array([-0.3, 0.4, 0.0, 0.2]), np.array([0.2, 0.1, 1.0, 0.5])
    drawn = np.random.default_rng(0).normal(mu, np.sqrt(variance), (200_000, 4))
    titles = title_chances(drawn, [1, 0, 3, 2])
    found = api.knockout_odds(mu, variance, "standard")
    assert found[:, -1] == pytest.approx([titles[one].mean() for one in range(4)], abs=0.005)
    study = api.simulate_knockout(*EXAMPLE_2, ["knockout", "standard"], 100_000)
    assert study.shares("standard")[0] == pytest.approx(0.592, abs=0.005)


def test_distances_between_rankings():
    spearman, tau = api.rank_distances([[1, 2, 3], [30, 20, 10]])
    assert (spearman[0, 1], tau[0, 1]) == pytest.approx((-1, np.sqrt(2) * np.log(3)))
