"""A round, or a whole bracket, written as one line of entrants.

A line's length is a power of two. Its first place meets its last, its second the last but one,
and so on; each winner takes the earlier of the two places. So the seeds in order are the standard
bracket. Entrants are numbered by seed from 0, and their count stands for a bye.
"""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.pairing.knockout.state import byes_owed
from pairwatch.core.seeding import bracket_order

Pairs = list[tuple[int, int]]
Item = TypeVar("Item", bound=np.generic)


def padded(entrants: Ints, bye: int) -> Ints:
    """Fill lines up with byes, which go to the first places."""
    filling = np.full((*entrants.shape[:-1], byes_owed(entrants.shape[-1])), bye)
    return np.concatenate([entrants, filling], axis=-1)


def opponents(lines: NDArray[Item]) -> tuple[NDArray[Item], NDArray[Item]]:
    """The two sides of every board."""
    half = lines.shape[-1] // 2
    return lines[..., :half], lines[..., : half - 1 : -1]


def facing(first: Ints, second: Ints) -> Ints:
    """The lines in which these sides meet."""
    return np.concatenate([first, second[..., ::-1]], axis=-1)


def hosts_first(lines: Ints, hosts: Bools) -> Ints:
    """The same boards with each host in the earlier place. [i, j] says whether i hosts j."""
    first, second = opponents(lines)
    in_order = hosts[first, second]
    return facing(np.where(in_order, first, second), np.where(in_order, second, first))


def line_of(pairs: Pairs, entrants: Iterable[int], bye: int) -> Ints:
    """A round with its boards in order of seed. Whoever is in no pair has a bye."""
    resting = set(entrants).difference(*pairs)
    boards = np.array(sorted([*pairs, *((entrant, bye) for entrant in resting)], key=min))
    return facing(boards[:, 0], boards[:, 1])


def pairs_of(line: Ints, bye: int) -> Pairs:
    """The boards that are played, the higher seed first."""
    boards = np.sort(np.stack(opponents(line), axis=1)).tolist()
    return [(higher, lower) for higher, lower in boards if lower != bye]


def in_places(held: Ints) -> Ints:
    """The line of those who hold these places in an earlier, longer line, by their indices.

    Where places clash, only their order is kept.
    """
    count = len(held)
    line = np.full(count + byes_owed(count), count)
    folded = held % (2 * len(line))
    folded = np.minimum(folded, 2 * len(line) - 1 - folded)
    line[folded] = np.arange(count)
    if len(set(folded)) == count and (np.minimum(*opponents(line)) < count).all():
        return line
    return padded(np.lexsort((held, folded)), count)


def byes_are_even(line: Ints, bye: int) -> bool:
    """Whether the two halves of every section of a bracket differ by at most one bye."""
    counts = (line == bye).astype(np.int64)
    while len(counts) > 1:
        first, second = opponents(counts)
        if np.abs(first - second).max() > 1:
            return False
        counts = first + second
    return True


def top_to_bottom(size: int) -> Ints:
    """A line's places as a bracket is printed, where neighbours meet."""
    return np.array(bracket_order(size))
