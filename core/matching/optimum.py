"""The least-cost perfect matching for one cost matrix, with the duals that prove it."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.matching.blossoms import Edge, Matching
from pairwatch.core.matching.graph import UNIT, Graph, Strip, whole_strips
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

    def keep_tight(self, graph: Graph, edges: Bools) -> None:
        """Strike from the graph's `edges` all that are not tight."""
        for rows, shared in shared_sums(graph, self.odd_sets):
            others = self.prices - 2 * shared
            for vertex in rows:
                band = graph.bands[vertex]
                edges[vertex, band] = graph.costs(vertex) - others[band] == self.prices[vertex]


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
    prices = (guess + _feasible_duals(graph, guess)) // UNIT * 2
    matching = Matching(graph, prices)
    offers = prices + 1  # as in the search, an exposed vertex wins a tie
    for vertex, band in enumerate(graph.bands):
        if matching.exposed[vertex]:
            row = graph.costs(vertex)
            nearest = int((row - offers[band]).argmin())
            if row[nearest] == graph.never:
                continue
            other = band.start + nearest
            prices[vertex] = price = row[nearest] - prices[other]
            offers[vertex] = price + 1
            if matching.exposed[other]:
                matching.join(vertex, other)
                matching.exposed[vertex] = matching.exposed[other] = 0
                offers[vertex], offers[other] = price, prices[other]
    return matching


def _feasible_duals(graph: Graph, duals: Ints) -> Ints:
    """The highest dual that each row can have beside the columns' duals, kept within bounds."""
    replies = [(block - duals[strip.band]).min(axis=1) for strip, block in graph.blocks()]
    return np.concatenate(replies).clip(max=graph.max_cost)


def _is_sparse(graph: Graph) -> bool:
    edges = accumulate(np.count_nonzero(block != graph.never) for _, block in graph.blocks())
    return all(so_far < _SPARSE_DEGREE * len(graph) for so_far in edges)


def _duals_from_sample(graph: Graph) -> Ints:
    """Guess the duals from those of every other vertex. A poor guess only costs time."""
    sample = _every_other_vertex(graph)
    optimum = solve(sample)
    assert optimum is not None  # the sample is a complete graph
    known = optimum.prices - sums_around(sample, optimum.odd_sets)
    duals = graph.filled(-graph.never)
    duals[: 2 * len(sample) : 2] = known.clip(-graph.max_cost, graph.max_cost)
    return _feasible_duals(graph, duals)


def _every_other_vertex(graph: Graph) -> Graph:
    """An even number of them, with each missing edge put in at the highest cost."""

    def fill(strip: Strip, block: Ints) -> None:
        block.fill(graph.max_cost)
        for vertex, row in enumerate(block, strip.rows.start):
            start = graph.bands[2 * vertex].start
            within = row[(start + 1) // 2 :]
            costs = graph.costs(2 * vertex)[start % 2 :: 2][: len(within)]
            np.minimum(costs, graph.max_cost, out=within[: len(costs)])
            row[vertex] = graph.never

    return Graph(whole_strips(len(graph) // 4 * 2), graph.max_cost, graph.never, fill)
