"""Nested odd sets of vertices, and what they charge the edges that leave them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pairwatch.core.arrays import Ints
from pairwatch.core.matching.graph import Graph


class OddSet(NamedTuple):
    """One of a family listed depth first, where `depth` counts the sets around it."""

    members: Ints
    dual: int
    depth: int


def sums_around(graph: Graph, family: Sequence[OddSet]) -> Ints:
    """For each vertex, the total dual of the sets that hold it."""
    totals = graph.filled(0)
    for odd_set in family:
        totals[odd_set.members] += odd_set.dual
    return totals


def shared_sums(graph: Graph, family: Sequence[OddSet]) -> Iterator[tuple[list[int], Ints]]:
    """Rows in the same sets, and the total dual of those that they share with each column."""
    innermost = np.full(len(graph), -1)
    for index, odd_set in enumerate(family):
        innermost[odd_set.members] = index
    shared = [graph.filled(0)]
    for index in range(-1, len(family)):
        if index >= 0:
            members, dual, depth = family[index]
            shared[depth + 1 :] = [shared[depth].copy()]
            shared[-1][members] += dual
        if rows := (innermost == index).nonzero()[0].tolist():
            yield rows, shared[-1]


class Crossings:
    """For each pair, how many sets of a family its edge leaves. It is read like a tier."""

    def __init__(self, graph: Graph, odd_sets: Sequence[OddSet]) -> None:
        family = [odd_set._replace(dual=1) for odd_set in odd_sets]
        self.sets = len(family)
        self.most = 2 * max(odd_set.depth + 1 for odd_set in family)
        depths = sums_around(graph, family)
        self._row = np.empty(len(graph), np.intp)
        self._counts = np.empty((self.sets + 1, len(graph)), np.min_scalar_type(self.most))
        for index, (rows, shared) in enumerate(shared_sums(graph, family)):
            self._row[rows] = index
            self._counts[index] = depths[rows[0]] + depths - 2 * shared

    def __getitem__(self, block: tuple[slice, slice], /) -> NDArray[np.integer[Any]]:
        return self._counts[self._row[block[0]], block[1]]

    def each_once(self, pairs: Sequence[tuple[int, int]]) -> bool:
        """Whether a perfect matching has only the one edge that it must have out of every set."""
        first, second = np.array(pairs).T
        return int(self._counts[self._row[first], second].sum()) == self.sets
