"""One alternating tree of the primal-dual blossom algorithm (Edmonds 1965; Galil 1986).

As time runs, outer blossoms' duals rise and inner ones' fall. Nothing is updated until a blossom
changes its role: the search works out when each edge becomes tight and jumps to the first.
"""

from heapq import heappop, heappush
from itertools import count

import numpy as np

from pairwatch.core.matching.blossoms import Blossom, Edge, Matching

OUTER, INNER = 1, -1


class Search:
    """The tree that grows from one exposed vertex."""

    def __init__(self, matching: Matching, root: int) -> None:
        self.matching = matching
        self.around = matching.around
        self.costs = matching.graph.costs
        self.bands = matching.graph.bands
        self.never = matching.graph.never
        self.root = root
        self.now = 0
        self.roles: dict[Blossom, tuple[int, int]] = {}  # OUTER or INNER, and since when
        self.entries: dict[Blossom, Edge] = {}  # of inner blossoms: (own vertex, outer vertex)
        # Prices as of time 0, with -never for vertices in any other role. The extra 1 lets an
        # exposed vertex win a tie, which ends the search.
        self.free_prices = matching.prices + matching.exposed
        self.outer_prices = matching.graph.filled(-self.never)
        self.reach = matching.graph.filled(self.never)
        # (time, order, blossom, the outer vertex it meets or None when its dual runs out)
        self.events: list[tuple[int, int, Blossom, int | None]] = []
        self.order = count()

    def augment(self) -> bool:
        """Match the root along a cheapest alternating path, if there is any."""
        self._make_outer(self.around(self.root))
        while True:
            while self.events and self.events[0][2] not in self.roles:
                heappop(self.events)  # its blossom has been shrunk or opened since
            times = self.reach - self.free_prices
            vertex = int(times.argmin())
            time = times.item(vertex)
            if self.events and self.events[0][0] < time:
                self._handle(*heappop(self.events))
            elif time > self.never // 2:
                return False
            else:
                self.now = time + time % 2
                band = self.bands[vertex]
                parent = band.start + int((self.costs(vertex) - self.outer_prices[band]).argmin())
                if not self._grow(vertex, parent):
                    self._flip(vertex, parent)
                    return True

    def _handle(self, time: int, _order: int, blossom: Blossom, second: int | None) -> None:
        self.now = time
        if second is None:
            self._expand(blossom)
            return
        own = blossom.anchor
        if blossom.children:
            members = blossom.vertices
            costs = self.matching.graph.costs_to(second, members)
            own = members.item((costs - self.outer_prices[members]).argmin())
        self._shrink(own, second)

    def _grow(self, vertex: int, parent: int) -> bool:
        blossom = self.around(vertex)
        if blossom.mate is None:
            return False
        self._make_inner(blossom, (vertex, parent))
        self._make_outer(self.around(blossom.mate[1]))
        return True

    def _make_inner(self, blossom: Blossom, entry: Edge) -> None:
        self.roles[blossom] = (INNER, self.now)
        self.entries[blossom] = entry
        self.free_prices[blossom.members] = -self.never
        if blossom.children:
            heappush(self.events, (self.now + blossom.dual, next(self.order), blossom, None))

    def _make_outer(self, blossom: Blossom) -> None:
        self._watch(blossom)
        self.free_prices[blossom.members] = -self.never
        self._fix_prices(blossom)

    def _fix_prices(self, blossom: Blossom) -> None:
        self.outer_prices[blossom.members] = self.matching.prices[blossom.members] - self.now

    def _watch(self, blossom: Blossom) -> None:
        """Of two outer blossoms the younger one watches the edges between them."""
        self.roles[blossom] = (OUTER, self.now)
        band = blossom.band
        distances, reach = self.matching.distances(blossom, self.now), self.reach[band]
        np.minimum(reach, distances, out=reach)
        distances -= self.outer_prices[band]
        second = int(distances.argmin())
        twice = distances.item(second)
        if twice <= self.never // 2:
            heappush(self.events, (twice // 2, next(self.order), blossom, band.start + second))

    def _release(self, blossom: Blossom) -> None:
        """Take a blossom out of the tree and bring its dual up to date."""
        role, since = self.roles.pop(blossom)
        if change := role * (self.now - since):
            blossom.dual += change
            self.matching.prices[blossom.members] += change

    def _edge_up(self, blossom: Blossom) -> Edge | None:
        return blossom.mate if self.roles[blossom][0] == OUTER else self.entries[blossom]

    def _shrink(self, first: int, second: int) -> None:
        """Close the odd cycle through a tight edge between two outer vertices."""
        left, right = self._paths_to_fork(self.around(first), self.around(second))
        down = [edge[::-1] for blossom in left[-2::-1] if (edge := self._edge_up(blossom))]
        up = [edge for blossom in right[:-1] if (edge := self._edge_up(blossom))]
        cycle = left[::-1] + right[:-1]
        for blossom in cycle:
            role, _ = self.roles[blossom]
            self._release(blossom)
            if role == INNER:
                self._fix_prices(blossom)
        self._watch(self.matching.shrink(cycle, [*down, (first, second), *up]))

    def _paths_to_fork(
        self, first: Blossom, second: Blossom
    ) -> tuple[list[Blossom], list[Blossom]]:
        """Climb from both in turn, so that the work is in proportion to the cycle."""
        left, right = [first], [second]
        seen = {first, second}
        while True:
            for path in (left, right):
                if edge := self._edge_up(path[-1]):
                    path.append(fork := self.around(edge[1]))
                    if fork in seen:
                        return left[: left.index(fork) + 1], right[: right.index(fork) + 1]
                    seen.add(fork)

    def _expand(self, blossom: Blossom) -> None:
        """Open an inner blossom. The even way round from entry to base stays in the tree."""
        self._release(blossom)
        base = self.matching.open(blossom)
        self.free_prices[blossom.members] = self.matching.prices[blossom.members]
        entry = self.entries[blossom]
        children, links = blossom.children, blossom.links
        size = len(children)
        at = children.index(self.around(entry[0]))
        step = 1 if (base - at) % size % 2 == 0 else -1
        while at != base:
            self._grow(*entry)
            at = (at + 2 * step) % size
            entry = links[at - 1][::-1] if step == 1 else links[at]
        self._make_inner(children[base], entry)

    def _flip(self, vertex: int, parent: int) -> None:
        """Swap matched and unmatched edges from the exposed `vertex` up to the root."""
        self.matching.exposed[vertex] = self.matching.exposed[self.root] = 0
        while (mate := self.around(parent).mate) is not None:
            self.matching.join(vertex, parent)
            vertex, parent = self.entries[self.around(mate[1])]
        self.matching.join(vertex, parent)
        for blossom in list(self.roles):
            self._release(blossom)
