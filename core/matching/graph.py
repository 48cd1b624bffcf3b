"""A cost matrix in the integer units that keep the blossom algorithm exact."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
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
# A large graph with most of its cells is a first tier or a sample, and is searched least.
_ALWAYS_STORED_CELLS, _STORED_SHARE = 2**24, 2 / 3
_CACHED_CELLS = 2**23


class Strip(NamedTuple):
    """A run of rows, and the band of columns that holds all their edges."""

    rows: slice
    band: slice

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.stop - self.rows.start, self.band.stop - self.band.start


Fill = Callable[[Strip, Ints], None]  # writes a strip's costs into a blank block


class Graph:
    """Symmetric costs up to `max_cost`, with `never` for a missing edge and on the diagonal.

    `costs(vertex)` covers the columns `bands[vertex]`, in Python integers where 64 bits could
    overflow. A large, dense graph keeps only the rows last read.
    """

    def __init__(self, strips: Sequence[Strip], max_cost: int, never: int, fill: Fill) -> None:
        self.max_cost, self.never = max_cost, never
        self.dtype = dtype = np.dtype(np.int64 if never == _INT64_NEVER else object)
        self.bands = bands = [strip.band for strip in strips for _ in range(strip.shape[0])]
        self._strips = strips
        cells = sum(band.stop - band.start for band in bands)

        def computed(strip: Strip) -> Ints:
            fill(strip, block := np.empty(strip.shape, dtype))
            return block

        def row(vertex: int) -> Ints:
            return computed(Strip(slice(vertex, vertex + 1), bands[vertex])).ravel()

        self.costs: Callable[[int], Ints]
        self._blocks: Callable[[], Iterator[Ints]]
        if cells <= max(_ALWAYS_STORED_CELLS, _STORED_SHARE * len(bands) ** 2):
            blocks = [computed(strip) for strip in strips]
            self.costs = [costs for block in blocks for costs in block].__getitem__
            self._blocks = blocks.__iter__
        else:
            self.costs = lru_cache(_CACHED_CELLS * len(bands) // cells)(row)
            self._blocks = lambda: map(computed, strips)

    def __len__(self) -> int:
        return len(self.bands)

    def blocks(self) -> Iterator[tuple[Strip, Ints]]:
        return zip(self._strips, self._blocks(), strict=True)

    def filled(self, value: int) -> Ints:
        """One entry per vertex, in the graph's own kind of integer."""
        return np.full(len(self), value, self.dtype)

    def costs_to(self, vertex: int, others: Ints) -> Ints:
        """The costs of a vertex's edges. Beyond its band, the margin's `never` stands in."""
        costs: Ints = self.costs(vertex).take(others - self.bands[vertex].start, mode="clip")
        return costs


def missing_cost(size: int, max_cost: int) -> int:
    """The `never` of a graph with this many vertices."""
    return 2 * _HORIZON_SPANS * max(size * max_cost, _INT64_SPAN)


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
