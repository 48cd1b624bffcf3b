"""LLSM and EM against dense least squares and direct minimisation."""

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import minimize

from pairwatch.core.standings import eigenvector
from pairwatch.core.standings.eigenvector import NoConvergence, em_log_weights
from pairwatch.core.standings.graph import count_groups
from pairwatch.core.standings.llsm import llsm_log_weights, normalised
from pairwatch.core.standings.ratios import Comparisons

GRAPHS = {
    "pair": nx.path_graph(2),
    "chain": nx.path_graph(7),
    "star": nx.star_graph(6),
    "triangle": nx.cycle_graph(3),
    "ring": nx.cycle_graph(7),
    "wheel": nx.wheel_graph(7),
    "lollipop": nx.lollipop_graph(4, 4),
    "complete": nx.complete_graph(5),
    "swiss": nx.random_regular_graph(3, 10, seed=1),
}


def results_on(graph, seed=0, ratios=(1 / 8, 1 / 2, 1, 4, 8)):
    first, second = np.array(graph.edges, dtype=np.int64).reshape(-1, 2).T
    chosen = np.random.default_rng(seed).choice(ratios, len(first))
    return Comparisons(len(graph), first, second, np.log(chosen))


def minimise_directly(met):
    """Search over every missing entry, as the method is defined."""
    logs = np.zeros((met.size, met.size))
    logs[met.first, met.second], logs[met.second, met.first] = met.log_ratio, -met.log_ratio
    known = np.eye(met.size, dtype=bool)
    known[met.first, met.second] = known[met.second, met.first] = True
    rows, columns = np.nonzero(np.triu(~known))

    def perron(missing):
        logs[rows, columns], logs[columns, rows] = missing, -missing
        values, vectors = np.linalg.eig(np.exp(logs))
        vector = vectors[:, values.real.argmax()].real
        return values.real.max(), vector / vector.sum()

    best = np.zeros(len(rows))
    if len(rows):
        best = minimize(lambda x: perron(x)[0], best, jac="3-point", tol=1e-8).x
    return perron(best)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("shape", GRAPHS)
def test_em_agrees_with_direct_minimisation(shape, seed):
    met = results_on(GRAPHS[shape], seed)
    least, weights = minimise_directly(met)
    log_weights, lambda_max = em_log_weights(met)
    assert lambda_max == pytest.approx(least, abs=1e-9)
    assert normalised(log_weights) == pytest.approx(weights, abs=1e-6)


@pytest.mark.parametrize("graph", [*GRAPHS.values(), nx.lollipop_graph(5, 500)])
def test_llsm_agrees_with_dense_least_squares(graph):
    met = results_on(graph)
    design = np.eye(met.size)[met.first] - np.eye(met.size)[met.second]
    assert llsm_log_weights(met) == pytest.approx(
        np.linalg.lstsq(design, met.log_ratio)[0], abs=1e-8
    )


def test_em_converges_on_lopsided_results():
    for seed in range(60):
        graph = nx.connected_watts_strogatz_graph(5 + seed % 9, 2 + seed % 3, 0.5, seed=seed)
        met = results_on(graph, seed, ratios=(1 / 100, 1, 100))
        assert em_log_weights(met)[1] >= met.size - 1e-9


def test_a_long_chain_of_wins_does_not_overflow():
    log_weights, lambda_max = em_log_weights(results_on(nx.path_graph(3000), ratios=(8,)))
    assert np.diff(log_weights) == pytest.approx(-np.log(8))
    assert lambda_max == pytest.approx(3000)
    assert normalised(log_weights)[0] == pytest.approx(7 / 8)


def test_failing_to_converge_is_an_error(monkeypatch):
    monkeypatch.setattr(eigenvector, "_MOST_NEWTON_STEPS", 1)
    with pytest.raises(NoConvergence, match="llsm"):
        em_log_weights(results_on(GRAPHS["swiss"]))


def test_groups_agree_with_networkx():
    for seed in range(50):
        graph = nx.gnm_random_graph(40, 2 * seed, seed=seed)
        assert count_groups(results_on(graph)) == nx.number_connected_components(graph)
