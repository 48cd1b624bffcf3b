"""Nested odd sets of vertices, and what they charge the edges that leave them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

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


def leaves_each_once(pairs: Sequence[tuple[int, int]], family: Sequence[OddSet]) -> bool:
    """Whether a perfect matching has exactly one edge out of every set."""
    ends = np.array(pairs).T
    for odd_set in family:
        inside = np.zeros(ends.size, dtype=bool)
        inside[odd_set.members] = True
        if np.count_nonzero(inside[ends[0]] != inside[ends[1]]) != 1:
            return False
    return True
