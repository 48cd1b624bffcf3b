"""The best entrant's title chance from a round of 8 or 16, if its winners are paired optimally.

Every result of the round is listed with every bracket that could follow: 256 by 315 for a round
of 16. A bracket is two halves of two quarters each, and brackets share those parts, so that the
whole list costs a few small matrix products.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations, product

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.pairing.knockout.bracket import opponents, top_to_bottom
from pairwatch.core.pairing.knockout.lookahead.bracket_search import LEAST_GAIN
from pairwatch.core.pairing.knockout.lookahead.profiles import Profiles

SIZES = (8, 16)

Places = tuple[int, ...]


class Replanner:
    def __init__(self, profiles: Profiles, size: int) -> None:
        self._profiles, self._brackets = profiles, _brackets(size)
        self._title_chances: dict[bytes, float] = {}
        against_best = profiles.kernel[:, :1]
        beaten = against_best * profiles.kernel.T
        self._best_beats_winner = beaten + beaten.T  # of a tie between two cells

    def title_chance(self, line: Ints) -> float:
        boards = np.sort(np.stack(opponents(line), axis=1))
        key = boards[boards[:, 0].argsort()].tobytes()
        if key not in self._title_chances:
            self._title_chances[key] = float(self._table(line).max(axis=1).sum())
        return self._title_chances[key]

    def next_lines(self, line: Ints) -> Ints:
        """The next round's line for each result: bit k is set if board k's later place won."""
        best = self._table(line).argmax(axis=1)
        return np.asarray(line[self._brackets.lines[np.arange(len(best)), best]])

    def climb(self, line: Ints, allows: Callable[[Ints], bool], trials: int) -> Ints:
        """Swap entrants between boards for as long as that helps, or the trials last."""
        half = len(line) // 2
        swaps = [
            [first, place]
            for first, second in combinations(range(half), 2)
            for place in (second, len(line) - 1 - second)
        ]
        title_chance, failures = self.title_chance(line), 0
        for trial in range(trials):
            swap, changed = swaps[trial % len(swaps)], line.copy()
            changed[swap] = line[swap[::-1]]
            failures += 1
            if allows(changed) and self.title_chance(changed) > title_chance + LEAST_GAIN:
                line, title_chance, failures = changed, self.title_chance(changed), 0
            if failures == len(swaps):
                break
        return line

    def _table(self, line: Ints) -> Floats:
        """[result, bracket] is the chance of that result and that the best then wins."""
        profiles, brackets = self._profiles, self._brackets
        entrants = profiles.of[line]
        winners = entrants * profiles.beating(entrants)[::-1]
        sides = winners[brackets.quarters.T]
        quarters = (sides[0] if len(sides) == 1 else profiles.winner(*sides)).swapaxes(0, 1)
        is_best, beaten = quarters[..., 0].T, (quarters @ profiles.kernel[:, 0]).T
        first, second = brackets.halves
        best_wins = is_best[first] * beaten[second] + is_best[second] * beaten[first]
        is_beaten = (quarters @ self._best_beats_winner @ quarters.swapaxes(1, 2))[:, first, second]
        is_beaten = np.moveaxis(is_beaten, 0, -1)
        top = np.concatenate([best_wins[0], is_beaten[0]], axis=-1)
        bottom = np.concatenate([is_beaten[1], best_wins[1]], axis=-1)
        return np.take(top @ bottom.swapaxes(1, 2), brackets.by_result)


class _Brackets:
    """Every way to go on from a round, in terms of the places whose entrants won."""

    def __init__(self, size: int) -> None:
        splits = _splits(tuple(range(size // 2)))
        # [top or bottom, split of the boards, way to fill that half, place]
        filled = np.array([[_filled(split[side], size) for split in splits] for side in (0, 1)])
        self.quarters, numbers = np.unique(
            filled.reshape(-1, size // 8), axis=0, return_inverse=True
        )
        self.halves = np.moveaxis(numbers.reshape(*filled.shape[:-1], 2), -1, 0)
        top, bottom = np.broadcast_arrays(filled[0][:, :, None], filled[1][:, None])
        trees = np.concatenate([top, bottom], axis=-1).reshape(-1, size // 2)
        results = np.where(trees >= size // 2, 1 << (size - 1 - trees), 0).sum(axis=1)
        self.by_result = np.argsort(results, kind="stable").reshape(1 << size // 2, -1)
        self.lines = trees[:, np.argsort(top_to_bottom(size // 2))][self.by_result]


_brackets = cache(_Brackets)


def _splits(boards: Places) -> list[tuple[Places, Places]]:
    """The ways to make two equal groups."""
    return [
        ((boards[0], *others), tuple(board for board in boards[1:] if board not in others))
        for others in combinations(boards[1:], len(boards) // 2 - 1)
    ]


def _filled(boards: Places, size: int) -> list[Places]:
    """The halves of a bracket that the winners of two or four boards can make."""
    return [
        winners
        for first, second in _splits(boards)
        for winners in product(*((board, size - 1 - board) for board in first + second))
    ]
