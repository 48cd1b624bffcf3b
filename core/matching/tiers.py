"""Costs in strict order of priority: each tier chooses among the optima of those before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.matching.blossoms import Edge
from pairwatch.core.matching.graph import (
    UNIT,
    Graph,
    Strip,
    largest_fast_cost,
    missing_cost,
    strips_of,
)
from pairwatch.core.matching.odd_sets import Crossings
from pairwatch.core.matching.optimum import Optimum, solve

# Tiers are merged only while a toll of this many times the dearest edge still fits in 64 bits.
_TOLL_ROOM = 16


class Costs(Protocol):
    """A matrix, or anything else that gives the block with these rows and columns."""

    def __getitem__(self, block: tuple[slice, slice], /) -> NDArray[np.integer[Any]]: ...


def best_matching(allowed: Bools, costs: Sequence[Costs]) -> list[Edge] | None:
    """The perfect matching with the lexicographically least totals, or None if there is none.

    `allowed` and the non-negative `costs` are symmetric. The pairs (i < j) come sorted, and equal
    input gives equal output however many matchings tie.
    """
    size = len(allowed)
    if size == 0:
        return []
    candidates = _Candidates(allowed)
    del allowed  # unless the caller holds it, its memory is now free
    waiting = list(costs)
    while True:
        graph, optimum = candidates.best(candidates.take_stage(waiting))
        if optimum is None:
            return None
        if not waiting:
            return optimum.pairs
        candidates.narrow(graph, optimum)
        del graph  # the next stage needs the memory
        if np.count_nonzero(candidates.edges) == size:
            return optimum.pairs


@dataclass(frozen=True)
class _Stage:
    """Tiers solved as one cost, as (costs, weight), and the most that an edge can then cost."""

    terms: list[tuple[Costs, int]]
    largest: int


class _Candidates:
    """The matchings optimal so far: on these edges, with one edge out of each odd set."""

    def __init__(self, allowed: Bools) -> None:
        self.edges = allowed.copy()
        np.fill_diagonal(self.edges, False)
        self.strips = strips_of(self.edges)
        self.families: list[Crossings] = []

    @property
    def crossings(self) -> int:
        """A bound on the number of odd sets that one edge leaves."""
        return sum(family.most for family in self.families)

    def narrow(self, graph: Graph, optimum: Optimum) -> None:
        optimum.keep_tight(graph, self.edges)
        self.strips = strips_of(self.edges)
        if optimum.odd_sets:
            self.families.append(Crossings(graph, optimum.odd_sets))

    def take_stage(self, waiting: list[Costs]) -> _Stage:
        """Take the next tier off the list, and as many more as fit with it in 64 bits."""
        size = len(self.edges)
        limit = largest_fast_cost(size) // (1 + _TOLL_ROOM * self.crossings)
        stage = _Stage([], 0)
        while waiting:
            if largest := max(int((waiting[0][at] * self.edges[at]).max()) for at in self.strips):
                # One point of an earlier tier outweighs this tier's greatest possible total.
                radix = largest * size // 2 + 1
                terms = [(costs, weight * radix) for costs, weight in stage.terms]
                merged = _Stage([*terms, (waiting[0], 1)], stage.largest * radix + largest)
                if terms and merged.largest > limit:
                    break
                stage = merged
            del waiting[0]
        return stage

    def best(self, stage: _Stage) -> tuple[Graph, Optimum | None]:
        """Enforce the odd sets by a penalty on each edge out, of which a matching has 1, 3, 5...

        The penalty that always suffices may not fit in 64 bits, so a lower one is tried first.
        """
        size = len(self.edges)
        sufficient = stage.largest * size // 4 + 1
        affordable = (largest_fast_cost(size) - stage.largest) // max(self.crossings, 1)
        if self.families and 0 < affordable < sufficient:
            graph = self._graph(stage, affordable)
            optimum = solve(graph)
            if optimum and all(family.each_once(optimum.pairs) for family in self.families):
                return graph, optimum
            del graph
        graph = self._graph(stage, sufficient)
        return graph, solve(graph)

    def _graph(self, stage: _Stage, penalty: int) -> Graph:
        edges = self.edges
        max_cost = UNIT * (stage.largest + penalty * self.crossings)
        never = missing_cost(len(edges), max_cost)

        terms = [*stage.terms, *((family, penalty) for family in self.families)]

        def fill(strip: Strip, block: Ints) -> None:
            block.fill(0)
            for costs, weight in terms:
                term = costs[strip].astype(block.dtype)
                term *= UNIT * weight
                block += term
            np.putmask(block, ~edges[strip], never)

        return Graph(self.strips, max_cost, never, fill)
