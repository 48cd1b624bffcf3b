"""In a small field, the best round that leaves the remaining rounds pairable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from itertools import product
from typing import NamedTuple

from pairwatch.core.matching import Costs
from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.swiss.colours import allocate
from pairwatch.core.pairing.swiss.criteria import Criteria
from pairwatch.core.pairing.swiss.remaining_rounds import BYE, Schedule
from pairwatch.core.pairing.swiss.rules import Preference, records_of_all

Rows = tuple[int, int]  # of `Criteria`, the higher-ranked first
TIER = 2**48  # more than any tier adds up to in a small field
MOST_STEPS = 20_000


@dataclass(frozen=True, slots=True)
class Plan:
    rows: Sequence[Rows]
    swapped: frozenset[Rows]  # the boards whose colours are the reverse of the usual ones
    last: int  # the rounds up to this one can be paired
    last_coloured: int  # and up to this one under the colour rules


def plan_ahead(
    criteria: Criteria, above: Sequence[Costs], below: Sequence[Costs], usual: Sequence[Rows]
) -> Plan:
    """Keep the `usual` round if the event can be finished after it, else find the next best.

    `above` and `below` are the tiers on either side of the colour preferences. If no round lets
    the event finish, the best of those that let it go on longest is taken.
    """
    event = criteria.event
    first, planned = event.last_round + 1, event.planned_rounds or 0
    strict = criteria.allowed()
    waived_now = not all(strict[rows] for rows in usual)
    for last in range(_last_with_opponents(event), first, -1):
        # Colours may give way in any round of a team event, and in the last of any other.
        waivable = [first - waived_now] if event.matches else [last - 1] * (last == planned)
        for last_coloured in last, *waivable:
            schedule = Schedule(event, last, last_coloured)
            if found := _Search(criteria, schedule, waived_now).best(above, below, usual):
                return Plan(*found, last, last_coloured)
    return Plan(usual, frozenset(), first, first)


def _last_with_opponents(event: Tournament) -> int:
    """The last planned round before someone has met every other entrant and had the bye."""
    left = {id_: len(event.entrants) - len(r.met) for id_, r in records_of_all(event).items()}
    planned = event.planned_rounds or 0
    for number in range(event.last_round + 1, planned + 1):
        for entrant in left.keys() - event.ids_sitting_out(number):
            left[entrant] -= 1
        if min(left.values()) < 0:
            return number - 1
    return planned


class _Seating(NamedTuple):
    """One way to give out a board's colours."""

    extra: int  # its cost above the usual way's
    literal: int


class _Search:
    """Branch and bound: rounds come cheapest first, and the schedule passes or fails each."""

    def __init__(self, criteria: Criteria, schedule: Schedule, waive_colours: bool) -> None:
        self.criteria, self.schedule, self.waive_colours = criteria, schedule, waive_colours
        self.failures: list[frozenset[int]] = []  # literals that cannot hold together

    def best(
        self, above: Sequence[Costs], below: Sequence[Costs], usual: Sequence[Rows]
    ) -> tuple[Sequence[Rows], frozenset[Rows]] | None:
        criteria, schedule = self.criteria, self.schedule
        homes = [self._usual_home(rows) for rows in usual if rows[1] < criteria.count]
        if self._allows([*map(self._meets, usual), *homes]):
            return usual, frozenset()
        if (possible := schedule.solver.allows((), shown=schedule.next_round())) is False:
            return None
        if possible is None:
            return usual, frozenset()
        example = schedule.solver.example
        colours = [criteria.strong_colours(), criteria.any_colours()]
        tiers = [criteria.waived_colours(), *above, *colours, *below]
        cost = self._costs(tiers)
        denial = TIER ** (len(below) + 1)
        seatings = {rows: self._seatings(rows, denial) for rows in cost if rows[1] < criteria.count}
        best = [rows for rows in cost if self._meets(rows) in example]
        swapped = {r for r in best if r in seatings and seatings[r][0].literal not in example}
        least = sum(cost[rows] for rows in best) + sum(seatings[r][-1].extra for r in swapped)
        for total, matching in self._cheapest_first(cost):
            if total > least or schedule.solver.exhausted:
                break
            meetings = [self._meets(rows) for rows in matching]
            if not self._allows(meetings):
                continue
            boards = [rows for rows in matching if rows in seatings]
            ways = product(*(seatings[rows] for rows in boards))
            for extra, way in sorted((sum(seat.extra for seat in way), way) for way in ways):
                if total + extra > least:
                    break
                if self._allows([*meetings, *(seat.literal for seat in way)]):
                    best, least = matching, total + extra - 1
                    swapped = {rows for rows, seat in zip(boards, way, strict=True) if seat.extra}
        return best, frozenset(() if self.waive_colours else swapped)

    def _allows(self, literals: Sequence[int]) -> bool:
        assumed = frozenset(literals)
        if any(failure <= assumed for failure in self.failures):
            return False
        answer = self.schedule.solver.allows(literals)
        if answer is False:
            self.failures.append(self.schedule.solver.culprits)
        return bool(answer)

    def _meets(self, rows: Rows) -> int:
        records, (higher, lower) = self.criteria.records, rows
        other = records[lower].id if lower < len(records) else BYE
        return self.schedule.meets((records[higher].id, other))

    def _usual_home(self, rows: Rows) -> int:
        higher, lower = (self.criteria.records[row] for row in rows)
        side, _ = allocate(self.criteria.event, higher, lower)
        return self.schedule.at_home(higher.id) * (1 if side is Side.HOME else -1)

    def _costs(self, tiers: Sequence[Costs]) -> dict[Rows, int]:
        """Each legal pair's tiers as one number, with a last tier left for swapped colours."""
        allowed = self.criteria.allowed(self.waive_colours)
        tables = [tier[:, :].tolist() for tier in reversed(tiers)]
        return {
            (row, column): sum(table[row][column] * TIER**p for p, table in enumerate(tables, 1))
            for row in range(len(allowed))
            for column in range(row + 1, len(allowed))
            if allowed[row, column]
        }

    def _seatings(self, rows: Rows, denial: int) -> list[_Seating]:
        """The usual colours, then the reverse if both may take them."""
        higher, lower = (self.criteria.records[row] for row in rows)
        usual = self._usual_home(rows)

        def denied(literal: int) -> int:
            sides = (Side.HOME, Side.AWAY) if literal > 0 else (Side.AWAY, Side.HOME)
            return sum(
                denial * (1 + TIER * (record.preference >= Preference.STRONG))
                for record, side in zip((higher, lower), sides, strict=True)
                if record.due not in (None, side)
            )

        if max(higher.preference, lower.preference) >= Preference.ABSOLUTE:
            return [_Seating(0, usual)]
        return [_Seating(0, usual), _Seating(denied(-usual) - denied(usual) + 1, -usual)]

    def _cheapest_first(self, cost: dict[Rows, int]) -> Iterator[tuple[int, list[Rows]]]:
        """The perfect matchings, by A*. A set of rows is a bit mask."""
        size = self.criteria.size
        meets = {rows: self._meets(rows) for rows in cost}
        pairs = [[(r, 1 << r[0] | 1 << r[1]) for r in cost if r[0] == row] for row in range(size)]

        def next_pairs(left: int) -> list[tuple[Rows, int]]:
            top = (left & -left).bit_length() - 1
            return [(rows, left ^ both) for rows, both in pairs[top] if left & both == both]

        @cache
        def least(left: int) -> int | None:
            totals = (
                cost[rows] + rest
                for rows, after in next_pairs(left)
                if (rest := least(after)) is not None
            )
            return min(totals, default=None) if left else 0

        queue: list[tuple[int, list[Rows], int, int]] = [(0, [], 0, 2**size - 1)]
        for _ in range(MOST_STEPS):
            if not queue:
                return
            _, chosen, spent, left = heappop(queue)
            assumed = {meets[rows] for rows in chosen}
            if any(failure <= assumed for failure in self.failures):
                continue
            if not left:
                yield spent, chosen
                continue
            for rows, after in next_pairs(left):
                if (rest := least(after)) is not None:
                    total = spent + cost[rows]
                    heappush(queue, (total + rest, [*chosen, rows], total, after))
