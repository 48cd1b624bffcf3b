"""A dense cost matrix in the integer units that keep the blossom algorithm exact."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pairwatch.core.arrays import Ints

# Costs are multiples of four, so that every dual is even and the last bit can break ties.
UNIT = 4
# No dual strays beyond 1.5 spans (vertices times the dearest cost) and no event comes later than
# 12 spans. A missing edge costs 24, and the largest sum ever formed stays under 64.
_HORIZON_SPANS = 12
_INT64_SPAN = 2**63 // 64
_BLOCK_CELLS = 2**16


@dataclass(frozen=True)
class Graph:
    """Symmetric costs up to `max_cost`, with `never` for a missing edge and on the diagonal."""

    costs: Ints
    max_cost: int
    never: int

    @classmethod
    def blank(cls, size: int, largest_cost: int) -> "Graph":
        """A graph to fill in. It holds Python integers where 64 bits could overflow."""
        max_cost = UNIT * largest_cost
        span = max(size * max_cost, _INT64_SPAN)
        costs = np.empty((size, size), np.int64 if span == _INT64_SPAN else object)
        return cls(costs, max_cost, 2 * _HORIZON_SPANS * span)

    def __len__(self) -> int:
        return len(self.costs)

    def filled(self, value: int) -> Ints:
        """One entry per vertex, in the graph's own kind of integer."""
        return np.full(len(self.costs), value, self.costs.dtype)


def largest_fast_cost(size: int) -> int:
    """The largest cost that a graph of this size can hold in 64 bits."""
    return _INT64_SPAN // (UNIT * size)


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows small enough for temporary arrays to stay in the processor's cache."""
    step = max(1, _BLOCK_CELLS // columns)
    return (slice(start, start + step) for start in range(0, rows, step))
