"""The solver against brute force and networkx, through its public functions."""

import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

from pairwatch.core.matching import Obstacle, best_matching, graph, obstacle, optimum, tiers


def symmetric(matrix):
    upper = np.triu(matrix, 1)
    return upper + upper.T


def random_graph(rng, size, density):
    return symmetric(rng.random((size, size)) < density)


def random_tier(rng, size, scale):
    """Noise, distances (rich in blossoms), a product (long paths) or gaps between groups."""
    points = rng.random((size, 2))
    x, groups = points[:, 0], rng.integers(0, 5, size)
    shapes = [
        rng.random((size, size)),
        np.linalg.norm(points[:, None] - points, axis=2) / 1.5,
        np.outer(x, x),
        (groups[:, None] - groups) ** 2 / 17,
    ]
    costs = symmetric((shapes[rng.integers(4)] * scale).astype(np.uint64))
    return costs.astype(np.min_scalar_type(costs.max()))


def random_instance(rng, size, scales, most_tiers):
    allowed = random_graph(rng, size, rng.choice([3 / size, 6 / size, 0.5, 0.9, 1]))
    chosen = rng.integers(len(scales), size=rng.integers(most_tiers + 1))
    return allowed, [random_tier(rng, size, scales[index]) for index in chosen]


def totals(pairs, costs):
    return [sum(int(tier[pair]) for pair in pairs) for tier in costs]


def all_matchings(allowed, left):
    if not left:
        yield []
    for other in left[1:]:
        if allowed[left[0], other]:
            for rest in all_matchings(allowed, [v for v in left[1:] if v != other]):
                yield [(left[0], other), *rest]


def brute_force(allowed, costs):
    matchings = all_matchings(allowed, list(range(len(allowed))))
    return min((totals(pairs, costs) for pairs in matchings), default=None)


def by_networkx(allowed, costs):
    network = nx.Graph()
    for i, j in np.argwhere(np.triu(allowed, 1)).tolist():
        cost = sum(int(tier[i, j]) << 80 * rank for rank, tier in enumerate(reversed(costs)))
        network.add_edge(i, j, weight=(1 << 80 * len(costs)) - cost)
    pairs = nx.max_weight_matching(network, maxcardinality=True)
    return totals(pairs, costs) if 2 * len(pairs) == len(allowed) else None


def solved_totals(allowed, costs):
    pairs = best_matching(allowed, costs)
    if pairs is None:
        return None
    assert pairs == sorted(pairs)
    assert sorted(v for pair in pairs for v in pair) == list(range(len(allowed)))
    assert all(type(i) is type(j) is int and i < j and allowed[i, j] for i, j in pairs)
    return totals(pairs, costs)


SCALES = {
    "ties": [2, 3, 18],
    "mixed": [2, 18, 1000, 2**30, 2**40],
    "near the limit of 64 bits": [3, 2**46, 2**49, 2**51],
    "huge": [2, 2**62, 2**64 - 2**12],
}


@pytest.mark.parametrize("kind", SCALES)
def test_agrees_with_brute_force(kind):
    rng = np.random.default_rng(1)
    for _ in range(200):
        instance = random_instance(rng, 2 * rng.integers(1, 6), SCALES[kind], 8)
        assert solved_totals(*instance) == brute_force(*instance)


@pytest.mark.parametrize("kind", SCALES)
@pytest.mark.parametrize(("size", "runs"), [(18, 60), (40, 20), (90, 5)])
def test_agrees_with_networkx(kind, size, runs):
    rng = np.random.default_rng(size)
    for _ in range(runs):
        instance = random_instance(rng, size, SCALES[kind], 6)
        assert solved_totals(*instance) == by_networkx(*instance)


@pytest.mark.parametrize("kind", SCALES)
@pytest.mark.parametrize(
    ("size", "runs", "oracle"), [(10, 40, brute_force), (30, 20, by_networkx), (70, 6, by_networkx)]
)
def test_saving_memory_changes_neither_the_cost_nor_the_ties(monkeypatch, kind, size, runs, oracle):
    """Small fields are cut into strips, sampled and recomputed here, like large ones."""
    monkeypatch.setattr(optimum, "_FEW_EXPOSED", 4)
    rng, line = np.random.default_rng(size), np.arange(size)
    narrowed = 0
    for _ in range(runs):
        _, costs = random_instance(rng, size, SCALES[kind], 6)
        near = np.abs(line[:, None] - line) <= rng.integers(2, size // 2)
        allowed = near & random_graph(rng, size, rng.choice([0.6, 1]))
        whole = best_matching(allowed, costs)
        with monkeypatch.context() as patch:
            patch.setattr(graph, "_STRIP_CELLS", size * int(rng.integers(1, 4)))
            patch.setattr(graph, "_ALWAYS_STORED_CELLS", 0)
            patch.setattr(graph, "_STORED_SHARE", rng.random())
            patch.setattr(graph, "_CACHED_CELLS", 3 * size)
            narrowed += any(strip.shape[1] < size / 2 for strip in graph.strips_of(allowed))
            assert best_matching(allowed, costs) == whole
            assert solved_totals(allowed, costs) == oracle(allowed, costs)
    assert narrowed


def test_a_later_tier_cannot_buy_extra_floaters(monkeypatch):
    """Every edge between two odd groups is tight, yet only one of them may be used."""
    monkeypatch.setattr(tiers, "largest_fast_cost", lambda size: 1010)  # a toll too low to work
    group = np.arange(10) < 5
    across = (group[:, None] != group).astype(int)
    assert solved_totals(~np.eye(10, dtype=bool), [across, 1000 * (1 - across)]) == [1, 4000]


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_large_product_pairs_first_with_last(shuffled):
    """The rearrangement inequality gives the optimum at a size beyond the other oracles."""
    values = np.random.default_rng(2).permutation(600) if shuffled else np.arange(600)
    pairs = best_matching(np.ones((600, 600), dtype=bool), [np.outer(values, values)])
    assert [values[i] + values[j] for i, j in pairs] == [599] * 300


@pytest.mark.parametrize("bits", range(46, 64))
def test_duals_that_add_up_along_a_chain_do_not_overflow(bits):
    """A path has one perfect matching. Here it takes every dear edge and none of the free ones."""
    size = 64
    path = np.eye(size, k=1, dtype=bool)
    dear = (path & (np.arange(size) % 2 == 0)[:, None]) * np.uint64(2**bits)
    pairs = best_matching(symmetric(path), [symmetric(dear)])
    assert pairs == [(v, v + 1) for v in range(0, size, 2)]


def test_nobody_to_pair():
    nobody = np.zeros((0, 0), dtype=bool)
    assert best_matching(nobody, [nobody.astype(int)]) == []
    assert obstacle(nobody) == Obstacle((), ())


def test_input_is_left_as_it_was():
    allowed = np.ones((20, 20), dtype=bool)
    costs = [random_tier(np.random.default_rng(seed), 20, 2**40) for seed in range(3)]
    for array in (allowed, *costs):
        array.flags.writeable = False
    assert len(best_matching(allowed, costs)) == 10
    assert len(costs) == 3


def test_obstacle_is_a_tutte_witness_exactly_when_there_is_no_matching():
    rng = np.random.default_rng(3)
    with_outlets = 0
    for _ in range(400):
        size = 2 * rng.integers(1, 20)
        allowed = random_graph(rng, size, rng.uniform(1, 4) / size)
        if rng.random() < 0.7:  # lone vertices would make it too easy
            for lone in np.flatnonzero(~allowed.any(axis=0)):
                allowed[lone, lone - 1] = allowed[lone - 1, lone] = True
        found = obstacle(allowed)
        if by_networkx(allowed, []) is not None:
            assert found == Obstacle((), ())
            continue
        rest = nx.from_numpy_array(allowed)
        rest.remove_nodes_from(found.outlets)
        odd = {tuple(sorted(part)) for part in nx.connected_components(rest) if len(part) % 2}
        assert set(found.groups) <= odd
        assert len(set(found.groups)) == len(found.outlets) + 1
        with_outlets += bool(found.outlets)
    assert with_outlets > 50


def test_obstacle_names_the_few_who_block_and_not_the_rest():
    allowed = ~np.eye(100, dtype=bool)
    allowed[[40, 70]] = allowed[:, [40, 70]] = False
    allowed[5, [40, 70]] = allowed[[40, 70], 5] = True
    assert obstacle(allowed) == Obstacle(groups=((40,), (70,)), outlets=(5,))


TIED = """
import sys
import numpy as np
from pairwatch.core.matching import best_matching
rng = np.random.default_rng(4)
for size in [8, 16, 30, 80, 200] * 5:
    costs = rng.integers(0, 3, (2, size, size))
    print(best_matching(np.ones((size, size), dtype=bool), [c + c.T for c in costs]))
assert "scipy" not in sys.modules
"""


def test_ties_fall_the_same_way_in_every_process():
    answers = {subprocess.check_output([sys.executable, "-c", TIED]) for _ in range(3)}
    assert len(answers) == 1
