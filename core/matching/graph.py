"""A cost matrix in the integer units that keep the blossom algorithm exact."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Bools, Ints

# Costs are multiples of four, so that every dual is even and the last bit can break ties.
UNIT = 4
# No dual strays beyond 1.5 spans (vertices times the dearest cost) and no event comes later than
# 12 spans. A missing edge costs 24, and the largest sum ever formed stays under 64.
_HORIZON_SPANS = 12
_INT64_SPAN = 2**63 // 64
_INT64_NEVER = 2 * _HORIZON_SPANS * _INT64_SPAN
_STRIP_CELLS = 2**16


class Strip(NamedTuple):
    """A run of rows, and the band of columns that holds all their edges."""

    rows: slice
    band: slice

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.stop - self.rows.start, self.band.stop - self.band.start


class Graph:
    """Symmetric costs up to `max_cost`, with `never` for a missing edge and on the diagonal.

    Only the strips are stored: `costs[vertex]` covers the columns `bands[vertex]`. The costs start
    blank, and are Python integers where 64 bits could overflow.
    """

    def __init__(self, strips: Sequence[Strip], max_cost: int, never: int | None = None) -> None:
        shapes = [strip.shape for strip in strips]
        span = max(sum(height for height, _ in shapes) * max_cost, _INT64_SPAN)
        self.max_cost, self.never = max_cost, never or 2 * _HORIZON_SPANS * span
        self.dtype = np.dtype(np.int64 if self.never == _INT64_NEVER else object)
        cells = np.empty(sum(height * width for height, width in shapes), self.dtype)
        self.blocks: list[tuple[Strip, Ints]] = []
        for strip, (height, width) in zip(strips, shapes, strict=True):
            self.blocks.append((strip, cells[: height * width].reshape(height, width)))
            cells = cells[height * width :]
        self.costs: list[Ints] = [row for _, block in self.blocks for row in block]
        self.bands = [strip.band for strip, block in self.blocks for _ in range(len(block))]

    def __len__(self) -> int:
        return len(self.costs)

    def filled(self, value: int) -> Ints:
        """One entry per vertex, in the graph's own kind of integer."""
        return np.full(len(self.costs), value, self.dtype)

    def costs_to(self, vertex: int, others: Ints) -> Ints:
        """The costs of a vertex's edges. Beyond its band, the margin's `never` stands in."""
        costs: Ints = self.costs[vertex].take(others - self.bands[vertex].start, mode="clip")
        return costs


def largest_fast_cost(size: int) -> int:
    """The largest cost that a graph of this size can hold in 64 bits."""
    return _INT64_SPAN // (UNIT * size)


def whole_strips(size: int) -> list[Strip]:
    """A whole matrix, in strips small enough for temporary arrays to stay in the cache."""
    step = max(1, _STRIP_CELLS // max(size, 1))
    starts = range(0, size, step)
    return [Strip(slice(start, min(start + step, size)), slice(0, size)) for start in starts]


def strips_of(edges: Bools) -> list[Strip]:
    """The strips that hold every edge, with a margin of one column on either side."""
    size, strips = len(edges), []
    for rows, _ in whole_strips(size):
        used: Bools = np.logical_or.reduce(edges[rows])
        before, after = int(used.argmax()), int(used[::-1].argmax())
        strips.append(Strip(rows, slice(max(before - 1, 0), size - max(after - 1, 0))))
    return strips
