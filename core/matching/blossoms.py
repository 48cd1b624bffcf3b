"""A partial matching with its nested blossoms and duals (Edmonds 1965)."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

import numpy as np

from pairwatch.core.arrays import Ints
from pairwatch.core.matching.graph import Graph
from pairwatch.core.matching.odd_sets import OddSet

Edge = tuple[int, int]

# A row for every nested blossom would fill the memory; with none, opening a deep nest is cubic.
_WORTH_KEEPING = 16
_SIZE = attrgetter("size")


class Blossom:
    """One vertex, or an odd cycle of blossoms in which `links[i]` joins child i to the next.

    Only an outermost blossom's `mate` is current: the matching inside follows from it on opening.
    """

    __slots__ = (
        "anchor",
        "band",
        "children",
        "dual",
        "effort",
        "links",
        "mate",
        "members",
        "nearest",
        "size",
    )

    def __init__(
        self,
        members: int | Ints,
        band: slice,
        children: Sequence["Blossom"] = (),
        links: Sequence[Edge] = (),
    ) -> None:
        self.band = band  # the columns that hold its edges
        self.members = members
        self.size: int = sum(child.size for child in children) or 1
        # The member that names it. Its largest child's, so that few vertices change name.
        self.anchor: int = max(children, key=_SIZE).anchor if children else int(members)
        self.children = children
        self.links = links
        self.dual = 0
        self.mate: Edge | None = None  # (own vertex, partner)
        self.nearest: Ints | None = None  # remembered distances
        self.effort = 0 if children else 1  # rows to read to work them out again

    @property
    def vertices(self) -> Ints:
        return np.array(self.members, ndmin=1, copy=None)

    def known_parts(self) -> Iterator["Blossom"]:
        """The largest parts that are single vertices or remember their distances."""
        stack = list(self.children)
        while stack:
            part = stack.pop()
            if part.children and part.nearest is None:
                stack += part.children
            else:
                yield part


class Matching:
    """Tight matched edges under feasible duals: optimal as soon as nobody is left exposed.

    A vertex's `price` is its own dual plus those of the blossoms around it, so the slack of an
    edge between two outermost blossoms is its cost less both prices.
    """

    def __init__(self, graph: Graph, prices: Ints) -> None:
        self.graph = graph
        self.prices = prices
        self.exposed = graph.filled(1)
        self._scratch = graph.filled(0)
        self._anchors = np.arange(len(graph))  # of each vertex's outermost blossom
        self._outermost = [Blossom(vertex, band) for vertex, band in enumerate(graph.bands)]

    def around(self, vertex: int) -> Blossom:
        """The outermost blossom that holds the vertex."""
        blossom: Blossom = self._outermost[self._anchors.item(vertex)]
        return blossom

    def join(self, first: int, second: int) -> None:
        self.around(first).mate = (first, second)
        self.around(second).mate = (second, first)

    def distances(self, blossom: Blossom, offset: int) -> Ints:
        """Along the band, the least cost less price over the members, plus `offset`."""
        shift = offset - self.prices.item(blossom.anchor)
        if not blossom.children:
            return self.graph.costs(blossom.anchor) + shift
        if blossom.nearest is None:
            blossom.nearest = self._nearest(blossom)
        return blossom.nearest + shift

    def _nearest(self, blossom: Blossom) -> Ints:
        """The members' prices move together, so distances relative to the anchor's stay true."""
        anchor_price = self.prices.item(blossom.anchor)
        nearest = self._scratch
        nearest[blossom.band] = self.graph.never
        for part in blossom.known_parts():
            within = nearest[part.band]
            np.minimum(within, self.distances(part, anchor_price), out=within)
        nearest[blossom.members] = self.graph.never
        return nearest[blossom.band].copy()

    def shrink(self, cycle: Sequence[Blossom], links: Sequence[Edge]) -> Blossom:
        """Wrap an odd cycle, whose first blossom is the one not matched within it."""
        band = slice(min(c.band.start for c in cycle), max(c.band.stop for c in cycle))
        blossom = Blossom(np.concatenate([child.vertices for child in cycle]), band, cycle, links)
        blossom.mate = cycle[0].mate
        blossom.nearest = self._nearest(blossom)  # cheapest while the children still know theirs
        for child in cycle:
            if child.effort < _WORTH_KEEPING:
                child.nearest = None
            blossom.effort += child.effort if child.nearest is None else 1
            if child.anchor != blossom.anchor:
                self._anchors[child.members] = blossom.anchor
        self._outermost[blossom.anchor] = blossom
        return blossom

    def open(self, blossom: Blossom) -> int:
        """Unwrap a matched blossom. Returns the position of the child that is matched outside."""
        assert blossom.mate is not None
        for child in blossom.children:
            self._outermost[child.anchor] = child
            if child.anchor != blossom.anchor:
                self._anchors[child.members] = child.anchor
        base = blossom.children.index(self.around(blossom.mate[0]))
        blossom.children[base].mate = blossom.mate
        blossom.nearest = None
        count = len(blossom.children)
        for step in range(1, count, 2):
            self.join(*blossom.links[(base + step) % count])
        return base

    def unwrap(self) -> tuple[list[Edge], list[OddSet]]:
        """Open a perfect matching: its pairs, and the sets with a positive dual, depth first."""
        pairs, odd_sets = [], []
        stack = [
            (blossom, 0) for blossom in dict.fromkeys(map(self.around, range(len(self.graph))))
        ]
        while stack:
            blossom, depth = stack.pop()
            if blossom.children:
                if blossom.dual:
                    odd_sets.append(OddSet(blossom.vertices, blossom.dual, depth))
                self.open(blossom)
                stack += [(child, depth + (blossom.dual > 0)) for child in blossom.children]
            elif blossom.mate is not None and blossom.mate[0] < blossom.mate[1]:
                pairs.append(blossom.mate)
        return sorted(pairs), odd_sets
