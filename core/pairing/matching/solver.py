"""Least-cost perfect matching on the dense graph."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import rustworkx as rx
from numpy.typing import NDArray

from pairwatch.core.arrays import Bools


@dataclass(frozen=True)
class Obstacle:
    """Odd groups that can meet only within themselves or the outlets, which are too few."""

    groups: tuple[tuple[int, ...], ...]
    outlets: tuple[int, ...]


def best_matching(
    allowed: Bools, costs: Sequence[NDArray[np.integer]]
) -> list[tuple[int, int]] | None:
    """The perfect matching with the lexicographically least totals, or None if there is none."""
    pairs = _largest_matching(allowed, costs)
    return pairs if 2 * len(pairs) == len(allowed) else None


def obstacle(allowed: Bools) -> Obstacle:
    """Why the graph has no perfect matching."""
    size = len(_largest_matching(allowed, []))
    everyone = np.arange(len(allowed))
    spare = (
        np.array(
            [len(_largest_matching(allowed[everyone != v][:, everyone != v], [])) for v in everyone]
        )
        == size
    )
    graph = rx.PyGraph.from_adjacency_matrix((allowed & spare & spare[:, None]).astype(float))
    groups = sorted(tuple(sorted(part)) for part in rx.connected_components(graph))
    outlets = np.flatnonzero(allowed[spare].any(axis=0) & ~spare)
    return Obstacle(tuple(g for g in groups if spare[g[0]]), tuple(outlets.tolist()))


def _largest_matching(
    allowed: Bools, costs: Sequence[NDArray[np.integer]]
) -> list[tuple[int, int]]:
    rows, columns = np.nonzero(np.triu(allowed, 1))
    total = np.zeros(len(rows), dtype=object)
    for tier in costs:
        values = tier[rows, columns]
        total = total * (int(values.max(initial=0)) * len(allowed) // 2 + 1) + values.astype(object)
    weights = total.max(initial=0) + 1 - total
    graph: rx.PyGraph[None, int] = rx.PyGraph()
    graph.add_nodes_from([None] * len(allowed))
    graph.add_edges_from(list(zip(rows.tolist(), columns.tolist(), weights.tolist(), strict=True)))
    pairs = rx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
