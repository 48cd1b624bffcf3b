"""Why a graph has no perfect matching (Tutte 1947)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.matching.blossoms import Matching
from pairwatch.core.matching.graph import Graph, Strip, missing_cost, whole_strips
from pairwatch.core.matching.search import OUTER, Search


@dataclass(frozen=True)
class Obstacle:
    """Groups of odd size, whose members can meet only their own group or the `outlets`.

    Each group must send someone to an outlet, and there is one outlet too few.
    """

    groups: tuple[tuple[int, ...], ...]
    outlets: tuple[int, ...]


def obstacle(allowed: Bools) -> Obstacle:
    """An obstacle made of the smallest groups possible; empty if there is a perfect matching."""
    trees = list(_stuck_trees(allowed))
    if not trees:
        return Obstacle((), ())
    groups = sorted((group for tree in trees for group in tree.groups), key=len)
    outlets = sorted(outlet for tree in trees for outlet in tree.outlets)
    # Give each group an outlet, smallest first: the first to find none shows who competes.
    first = len(groups)
    exits = np.zeros((first + len(outlets),) * 2, dtype=bool)
    exits[:first, first:] = [allowed[np.ix_(group, outlets)].any(axis=0) for group in groups]
    rivals = next(_stuck_trees(exits | exits.T))
    return Obstacle(
        tuple(sorted(groups[index] for (index,) in rivals.groups)),
        tuple(outlets[index - first] for index in rivals.outlets),
    )


def _stuck_trees(allowed: Bools) -> Iterator[Obstacle]:
    """Match the vertices in order, yielding and setting aside each tree that cannot grow.

    Together these trees are the odd components and the barrier of Gallai and Edmonds.
    """
    size = len(allowed)
    never = missing_cost(size, 0)
    edges = allowed & ~np.eye(size, dtype=bool)

    def fill(strip: Strip, block: Ints) -> None:
        block[:] = np.where(edges[strip], 0, never)

    graph = Graph(whole_strips(size), 0, never, fill)
    matching = Matching(graph, graph.filled(0))
    for root in range(len(graph)):
        if matching.exposed[root] and not (search := Search(matching, root)).augment():
            groups, outlets = [], []
            for blossom, (role, _) in search.roles.items():
                matching.prices[blossom.members] = -graph.never  # out of later searches' reach
                if role == OUTER:
                    groups.append(tuple(sorted(blossom.vertices.tolist())))
                else:
                    outlets.append(blossom.anchor)
            yield Obstacle(tuple(groups), tuple(sorted(outlets)))
