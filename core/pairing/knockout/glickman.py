"""The draw that least risks the best entrant (Glickman 2008, Sections 2.1 and 2.2).

Entrants are numbered by seed, from 0. Whoever is in no pair has a bye.
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.matching import best_matching

NEAR_TIE = 1e-6
_DEPARTURE = 62  # what leaving the standard seeding costs a board, in steps of rounding

Pairs = list[tuple[int, int]]


def standard_draw(entrants: int, byes: int) -> Pairs:
    """The top seeds have the byes, and the highest of the rest meets the lowest."""
    return [(seed, entrants + byes - 1 - seed) for seed in range(byes, (entrants + byes) // 2)]


def total(table: Floats, pairs: Pairs) -> float:
    return float(sum(table[pair] for pair in pairs))


def best_draw(risk: Floats, allowed: Bools, byes: int, *avoid: Bools) -> Pairs | None:
    """The legal pairs of least total risk, or None. Pairs to `avoid` meet only if they must.

    The matrices are symmetric, and the first to avoid counts most.
    The total is within `NEAR_TIE` of the least possible.
    """
    standard = standard_draw(len(risk), byes)
    safest = risk.min(axis=1, where=allowed, initial=1.0)
    expendable = np.argsort(safest, kind="stable")[: 2 * len(standard)]
    # No draw does better than one in which all who play have their safest opponent.
    floor = safest[expendable].sum() / 2
    if _keeps_rules(standard, allowed, avoid) and total(risk, standard) < floor + NEAR_TIE / 2:
        return standard
    # With many byes, the standard players and the expendable mostly reach that floor by themselves.
    kept = np.union1d(expendable, np.arange(byes, len(risk)))
    pairs = None
    if 2 * (len(kept) - len(expendable)) < byes:
        pairs = _solve_among(kept, risk, allowed, byes, avoid)
        if pairs and _keeps_rules(pairs, allowed, avoid) and total(risk, pairs) < floor + NEAR_TIE:
            return pairs
    needed = np.union1d(kept, _irreplaceable(expendable, risk, allowed, avoid))
    if pairs and len(needed) == len(kept):
        return pairs
    return _solve_among(needed, risk, allowed, byes, avoid)


def _irreplaceable(expendable: Ints, risk: Floats, allowed: Bools, avoid: Sequence[Bools]) -> Ints:
    """Those who might play in the best draw in place of one of the expendable.

    The expendable are enough to fill every board. So anyone who is riskier than each of them,
    against every opponent, could swap with one who has a bye and never make the draw worse.
    """
    ceiling = np.zeros(len(risk))
    for seed in expendable:
        if allowed[seed].sum() < len(risk) - 1 or any(unwanted[seed].any() for unwanted in avoid):
            return np.arange(len(risk))
        np.maximum(ceiling, risk[seed], out=ceiling)
    return np.flatnonzero([(row < ceiling).any() for row in risk])


def _solve_among(
    kept: Ints, risk: Floats, allowed: Bools, byes: int, avoid: Sequence[Bools]
) -> Pairs | None:
    """Give everyone else a bye."""
    if len(kept) == len(risk):
        return _solve(risk, allowed, byes, avoid)
    among, byes_left = np.ix_(kept, kept), byes - (len(risk) - len(kept))
    found = _solve(risk[among], allowed[among], byes_left, [unwanted[among] for unwanted in avoid])
    return found and [(int(kept[higher]), int(kept[lower])) for higher, lower in found]


def _solve(risk: Floats, allowed: Bools, byes: int, avoid: Sequence[Bools]) -> Pairs | None:
    """Spend half of `NEAR_TIE` on keeping single boards standard, and half on keeping them all."""
    costs = [np.pad(unwanted, (0, byes)).astype(np.int64) for unwanted in avoid]
    costs += [_risk_costs(risk, byes), _seeding_costs(len(risk) + byes)]
    matching = best_matching(with_phantoms(allowed, byes), costs)
    if matching is None:
        return None
    pairs = [pair for pair in matching if pair[1] < len(risk)]
    standard = standard_draw(len(risk), byes)
    near_tie = total(risk, standard) < total(risk, pairs) + NEAR_TIE / 2
    return standard if near_tie and _keeps_rules(standard, allowed, avoid) else pairs


def with_phantoms(allowed: Bools, byes: int) -> Bools:
    """Add a phantom for each bye, who may meet any entrant but no other phantom."""
    padded = np.pad(allowed, (0, byes), constant_values=True)
    padded[len(allowed) :, len(allowed) :] = False
    return padded


def _keeps_rules(pairs: Pairs, allowed: Bools, avoid: Sequence[Bools]) -> bool:
    return all(allowed[pair] and not any(unwanted[pair] for unwanted in avoid) for pair in pairs)


def _risk_costs(risk: Floats, byes: int) -> Ints:
    entrants, size = len(risk), len(risk) + byes
    step = NEAR_TIE / size / (_DEPARTURE + 2)
    costs = np.full((size, size), _DEPARTURE, dtype=np.int64)
    for seed, row in enumerate(risk):
        costs[seed, :entrants] += np.rint(row / step).astype(np.int64)
    costs[:byes, entrants:] = costs[entrants:, :byes] = 0
    playing = np.arange(byes, entrants)
    costs[playing, playing[::-1]] -= _DEPARTURE
    return costs


def _seeding_costs(size: int) -> Ints:
    """Least when, of any entrants left over, the highest meets the lowest."""
    by_sum_of_seeds = np.arange(1 - size, size, dtype=np.int64) ** 2
    return sliding_window_view(by_sum_of_seeds, size)
