"""The draw that least risks the best entrant (Glickman 2008, Sections 2.1 and 2.2).

Entrants are numbered by seed, from 0. Whoever is in no pair has a bye.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.matching import best_matching
from pairwatch.core.pairing.knockout.bracket import Pairs, hosts_first, line_of
from pairwatch.core.pairing.knockout.chances import chances_of
from pairwatch.core.pairing.knockout.draw import Draw
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results, hosts_by
from pairwatch.core.pairing.knockout.sampled import MOST_POINTS
from pairwatch.core.pairing.knockout.series import TieFormat
from pairwatch.core.pairing.knockout.state import byes_owed

NEAR_TIE = 1e-6
_DEPARTURE = 62  # what leaving the standard seeding costs a board, in steps of rounding
_LARGEST_CACHED = 16  # larger sets of survivors hardly ever come twice, except at the start
MAX_CACHED = 200_000


def standard_draw(entrants: int, byes: int) -> Pairs:
    """The top seeds have the byes, and the highest of the rest meets the lowest."""
    return [(seed, entrants + byes - 1 - seed) for seed in range(byes, (entrants + byes) // 2)]


def total(table: Floats, pairs: Pairs) -> float:
    """The sum over some pairs, each with the sides that give it less."""
    return float(sum(min(table[pair], table[pair[::-1]]) for pair in pairs))


def best_draw(risk: Floats, allowed: Bools, byes: int, *avoid: Bools) -> Pairs | None:
    """The legal pairs of least total risk, or None. Pairs to `avoid` meet only if they must.

    A pair's risk is the lesser of its two entries. The other matrices are symmetric, and the
    first to avoid counts most. The total is within `NEAR_TIE` of the least possible.
    """
    standard = standard_draw(len(risk), byes)
    safest = np.minimum(*(risk.min(axis, where=allowed, initial=1.0) for axis in (0, 1)))
    safest_to_play = np.argsort(safest, kind="stable")[: 2 * len(standard)]
    # No draw does better than one in which all who play have their safest opponent.
    floor = safest[safest_to_play].sum() / 2
    if _keeps_rules(standard, allowed, avoid) and total(risk, standard) < floor + NEAR_TIE / 2:
        return standard
    # With many byes, the standard players and the safest mostly reach that floor by themselves.
    kept = np.union1d(safest_to_play, np.arange(byes, len(risk)))
    pairs = None
    if 2 * (len(kept) - len(safest_to_play)) < byes:
        pairs = _solve_among(kept, risk, allowed, byes, avoid)
        if pairs and _keeps_rules(pairs, allowed, avoid) and total(risk, pairs) < floor + NEAR_TIE:
            return pairs
    needed = np.union1d(kept, _irreplaceable(safest_to_play, risk, allowed, avoid))
    if pairs and len(needed) == len(kept):
        return pairs
    return _solve_among(needed, risk, allowed, byes, avoid)


def _irreplaceable(
    safest_to_play: Ints, risk: Floats, allowed: Bools, avoid: Sequence[Bools]
) -> Ints:
    """Those who might play in the best draw in place of one of the `safest_to_play`.

    Those are enough to fill every board. So anyone who is riskier than each of them,
    against every opponent, could swap with one who has a bye and never make the draw worse.
    """
    ceiling = np.zeros(len(risk))
    for seed in safest_to_play:
        if allowed[seed].sum() < len(risk) - 1 or any(unwanted[seed].any() for unwanted in avoid):
            return np.arange(len(risk))
        np.maximum(ceiling, np.minimum(risk[seed], risk[:, seed]), out=ceiling)
    return np.flatnonzero((ceiling > risk).any(axis=1) | (ceiling > risk.T).any(axis=1))


def _solve_among(
    kept: Ints, risk: Floats, allowed: Bools, byes: int, avoid: Sequence[Bools]
) -> Pairs | None:
    """The best draw in which everyone outside `kept` has a bye."""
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
        costs[seed, :entrants] += np.rint(np.minimum(row, risk[:, seed]) / step).astype(np.int64)
    costs[:byes, entrants:] = costs[entrants:, :byes] = 0
    playing = np.arange(byes, entrants)
    costs[playing, playing[::-1]] -= _DEPARTURE
    return costs


def _seeding_costs(size: int) -> Ints:
    """Least when, of any entrants left over, the highest meets the lowest."""
    by_sum_of_seeds = np.arange(1 - size, size, dtype=np.int64) ** 2
    return sliding_window_view(by_sum_of_seeds, size)


class GlickmanRound(NamedTuple):
    """Glickman's round. Its line and hosts number the survivors afresh, from 0."""

    survivors: Ints
    line: Ints
    hosts: Bools

    def played(self, line: Ints, bye: int) -> Ints:
        """A line in the original field's numbers, with each host in the earlier place."""
        return np.append(self.survivors, bye)[hosts_first(line, self.hosts)]


class Glickman(Draw):
    """Each set of survivors is paired once, and cached."""

    later_points = 1 << 13  # for a correlated table after the first round

    def __init__(self, model: KnockoutModel) -> None:
        super().__init__(model)
        self._rounds: dict[bytes, GlickmanRound] = {}

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        sets, of_event = unique_rows(np.sort(lines, axis=1))
        rounds = (self.round_of(line, len(history)) for line in lines[sets])
        return np.array([round_.played(round_.line, self.model.bye) for round_ in rounds])[of_event]

    def first_hosts(self, lines: Ints, played: int = 0) -> Bools:
        return np.ones((len(lines), lines.shape[1] // 2), dtype=bool)

    def round_of(self, line: Ints, played: int = 0) -> GlickmanRound:
        survivors = np.sort(line[line != self.model.bye])
        key = survivors.tobytes()
        if key in self._rounds:
            return self._rounds[key]
        found = self._pair(survivors, self.model.after(played).tie)
        recurs = len(survivors) <= _LARGEST_CACHED or len(survivors) == self.model.size
        if recurs and len(self._rounds) < MAX_CACHED:
            self._rounds[key] = found
        return found

    def _pair(self, survivors: Ints, tie: TieFormat) -> GlickmanRound:
        count = len(survivors)
        if count == 2 and not tie.has_better_side:
            return GlickmanRound(survivors, np.arange(2), hosts_by(np.zeros((2, 2))))
        points = MOST_POINTS if count == self.model.size else self.later_points
        risk = chances_of(self.model.prior.among(survivors.tolist()), points).risk(tie)
        pairs = best_draw(risk, ~np.eye(count, dtype=bool), byes_owed(count))
        return GlickmanRound(survivors, line_of(pairs or [], range(count), count), hosts_by(risk))


def unique_rows(rows: Ints) -> tuple[Ints, Ints]:
    """The index of one example of each distinct row, and each row's index among the examples."""
    whole = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, examples, places = np.unique(whole, return_index=True, return_inverse=True)
    return examples, places
