"""The least-cost perfect matching for one cost matrix, with the duals that prove it."""

from dataclasses import dataclass

import numpy as np

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.matching.blossoms import Edge, Matching
from pairwatch.core.matching.graph import UNIT, Graph, row_blocks
from pairwatch.core.matching.odd_sets import OddSet, shared_sums, sums_around
from pairwatch.core.matching.search import Search

_FEW_EXPOSED = 32
_SPARSE_DEGREE = 8


@dataclass(frozen=True)
class Optimum:
    """A matching is optimal exactly if its edges are tight and it leaves each odd set once."""

    pairs: list[Edge]
    prices: Ints
    odd_sets: list[OddSet]

    def tight_edges(self, graph: Graph) -> Bools:
        tight = np.empty(graph.costs.shape, dtype=bool)
        for rows, shared in shared_sums(graph, self.odd_sets):
            tight[rows] = graph.costs[rows] - (self.prices - 2 * shared) == self.prices[rows, None]
        return tight


def solve(graph: Graph) -> Optimum | None:
    """The optimum, or None if the graph has no perfect matching."""
    matching = _greedy_matching(graph, graph.filled(0))
    if np.count_nonzero(matching.exposed) > _FEW_EXPOSED and not _is_sparse(graph):
        matching = _greedy_matching(graph, _duals_from_sample(graph))
    for root in range(len(graph)):
        if matching.exposed[root] and not Search(matching, root).augment():
            return None
    pairs, odd_sets = matching.unwrap()
    return Optimum(pairs, matching.prices, odd_sets)


def _greedy_matching(graph: Graph, guess: Ints) -> Matching:
    """Make any guess at the duals feasible, then match what can be matched along tight edges."""
    # Each end of an edge takes at most half of its slack, rounded down to an even number.
    prices = (guess + _feasible_duals(graph, graph.costs, guess)) // UNIT * 2
    matching = Matching(graph, prices)
    offers = prices + 1  # as in the search, an exposed vertex wins a tie
    for vertex, row in enumerate(graph.costs):
        if matching.exposed[vertex]:
            other = int((row - offers).argmin())
            if row[other] == graph.never:
                continue
            prices[vertex] = price = row[other] - prices[other]
            offers[vertex] = price + 1
            if matching.exposed[other]:
                matching.join(vertex, other)
                matching.exposed[vertex] = matching.exposed[other] = 0
                offers[vertex], offers[other] = price, prices[other]
    return matching


def _feasible_duals(graph: Graph, costs: Ints, duals: Ints) -> Ints:
    """The highest dual that each row can have beside the columns' duals, kept within bounds."""
    replies = [(costs[rows] - duals).min(axis=1) for rows in row_blocks(*costs.shape)]
    return np.concatenate(replies).clip(max=graph.max_cost)


def _is_sparse(graph: Graph) -> bool:
    return int(np.count_nonzero(graph.costs != graph.never)) < _SPARSE_DEGREE * len(graph)


def _duals_from_sample(graph: Graph) -> Ints:
    """Guess the duals from those of every other vertex. A poor guess only costs time."""
    half = slice(0, len(graph) // 4 * 4, 2)
    sample = Graph(np.minimum(graph.costs[half, half], graph.max_cost), graph.max_cost, graph.never)
    np.fill_diagonal(sample.costs, graph.never)
    optimum = solve(sample)
    assert optimum is not None  # the sample is a complete graph
    duals = optimum.prices - sums_around(sample, optimum.odd_sets)
    duals = duals.clip(-graph.max_cost, graph.max_cost)
    return _feasible_duals(graph, graph.costs[:, half], duals)
