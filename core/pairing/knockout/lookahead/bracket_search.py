"""Improve a fixed bracket by swapping entrants, and whole sections, between its places."""

from collections.abc import Callable, Iterator

import numpy as np

from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.pairing.knockout.bracket import top_to_bottom
from pairwatch.core.pairing.knockout.lookahead.profiles import Profiles

LEAST_GAIN = 1e-7
_TRIED_PER_PLACE = 10  # swaps tried from one forecast


def climb(
    profiles: Profiles, line: Ints, allows: Callable[[Ints], bool] | None, trials: int
) -> Ints:
    """The best line reached in so many trials. Without `allows` the first round is kept."""
    printed = top_to_bottom(len(line))
    places = np.argsort(printed)
    tree, title_chance, improved = line[printed], profiles.title_chance(line), True
    while improved and trials > 0:
        improved, moved = False, np.zeros(len(line), dtype=bool)
        for first, second in _promising_swaps(
            profiles, tree[places], first_level=int(allows is None)
        ):
            if moved[first].any() or moved[second].any():
                continue
            changed = tree.copy()
            changed[first], changed[second] = tree[second], tree[first]
            trials -= 1
            is_legal = allows is None or allows(changed[places])
            if (
                is_legal
                and (found := profiles.title_chance(changed[places])) > title_chance + LEAST_GAIN
            ):
                tree, title_chance, improved = changed, found, True
                moved[first] = moved[second] = True
            if trials <= 0:
                break
    return tree[places]


def _promising_swaps(
    profiles: Profiles, line: Ints, first_level: int
) -> Iterator[tuple[slice, slice]]:
    """Pairs of sections of the printed bracket, by their swap's gain to first order."""
    rounds = profiles.rounds(line)
    slopes = profiles.slopes(rounds)
    levels = range(first_level, len(rounds) - 2)
    if not levels:
        return
    swaps = np.vstack([_estimated_gains(rounds[level], slopes[level], level) for level in levels])
    best_first = np.argsort(-swaps[:, 0], kind="stable")[: _TRIED_PER_PLACE * len(line)]
    for width, first, second in swaps[best_first, 1:].astype(np.int64).tolist():
        yield slice(first * width, (first + 1) * width), slice(second * width, (second + 1) * width)


def _estimated_gains(places: Floats, slopes: Floats, level: int) -> Floats:
    """Rows of gain, width and two sections, for all that are not already opponents."""
    printed = top_to_bottom(len(places))
    there = np.tensordot(slopes[printed], places[printed], axes=((1, 2), (1, 2)))
    gains = there - there.diagonal()[:, None]
    boards = np.arange(len(places)) // 2
    first, second = np.nonzero(boards[:, None] < boards)
    return np.column_stack(
        [(gains + gains.T)[first, second], np.full_like(first, 1 << level), first, second]
    )
