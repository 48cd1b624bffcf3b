"""Whether the rounds that are left can all be paired, as a satisfiability problem.

Results play no part: the hard rules ask only who has met whom, the colours and the byes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations

from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.swiss.rules import Record, full_point, records_of_all
from pairwatch.core.pairing.swiss.solver import Solver

BYE = None
Meeting = tuple[int, int | None]  # two ids, or one and the bye
History = tuple[int, tuple[Side, ...]]  # Whites less Blacks, and the last two sides


class Schedule:
    """The hard rules of the next round and those after it, up to round `last`.

    The colour rules hold up to round `last_coloured`. Questions go to `solver`.
    """

    def __init__(self, event: Tournament, last: int, last_coloured: int) -> None:
        self._event, self._records = event, records_of_all(event)
        self._first = event.last_round + 1
        self.solver = Solver()
        self._meets: dict[tuple[int, frozenset[int | None]], int] = {}
        self._at_home: dict[tuple[int, int], int] = {}
        self._bye: dict[tuple[int, int], int] = {}
        self._choices: dict[int, dict[int | None, list[int]]] = defaultdict(dict)
        self._forced = _forced_sides(event, last)
        for number in range(self._first, last + 1):
            self._add_round(number)
        for entrant in self._choices:
            self._add_no_repeats(entrant, last)
            self._add_colours(self._records[entrant], last_coloured)

    def meets(self, meeting: Meeting) -> int:
        """The literal for a board or the bye in the next round."""
        return self._meets[self._first, frozenset(meeting)]

    def at_home(self, entrant: int) -> int:
        return self._at_home[self._first, entrant]

    def next_round(self) -> list[int]:
        """The variables of the next round's boards and sides."""
        variables = self._meets | self._at_home
        return [variable for (number, _), variable in variables.items() if number == self._first]

    def _add_round(self, number: int) -> None:
        """Everyone present has one opponent on the other side, or the round's one bye."""
        pins = [pin for pin in self._event.constraints.pins if pin.round == number]
        pinned = {frozenset((pin.home, pin.away)): pin.home for pin in pins}
        out = self._event.ids_sitting_out(number)
        if number == self._first:  # those on pinned boards are set aside as absent
            out -= {entrant for board in pinned for entrant in board}
        present = [entrant for entrant in self._records if entrant not in out]
        for entrant in present:
            self._at_home[number, entrant] = self.solver.variable()
        seats: dict[int | None, list[int]] = {entrant: [] for entrant in present}
        if len(present) % 2:
            seats[BYE] = []
        for entrant, other in self._legal_meetings(number, present):
            board = frozenset((entrant, other))
            self._meets[number, board] = meets = self.solver.variable()
            seats[entrant].append(meets)
            seats[other].append(meets)
            self._choices[entrant].setdefault(other, []).append(meets)
            if board in pinned:
                self.solver.at_least_one([meets])
                if other is not BYE:
                    self.solver.at_least_one([self._at_home[number, pinned[board]]])
            if other is BYE:
                self._bye[number, entrant] = meets
                continue
            self._choices[other].setdefault(entrant, []).append(meets)
            home, away = self._at_home[number, entrant], self._at_home[number, other]
            self.solver.at_least_one([-meets, home, away])
            self.solver.at_least_one([-meets, -home, -away])
        for literals in seats.values():
            self.solver.at_least_one(literals)
            self.solver.at_most_one(literals)

    def _legal_meetings(self, number: int, present: Sequence[int]) -> Iterable[Meeting]:
        event, bans = self._event, self._event.constraints.banned(number)
        for entrant, other in combinations(present, 2):
            if other not in self._records[entrant].met and not any(
                {entrant, other} <= ban for ban in bans
            ):
                yield entrant, other
        if len(present) % 2:
            barred = {b.entrant for b in event.byes if b.round < number and full_point(event, b)}
            for entrant in present:
                if not self._records[entrant].no_bye_reason and entrant not in barred:
                    yield entrant, BYE

    def _add_no_repeats(self, entrant: int, last: int) -> None:
        """Nobody has an opponent or the bye twice."""
        choices = self._choices[entrant]
        rounds = sum((number, entrant) in self._at_home for number in range(self._first, last + 1))
        for other, literals in choices.items():
            if other is BYE or entrant < other:
                self.solver.at_most_one(literals)
            # These two follow from the rest, but by counting, at which the solver is slow.
            if len(choices) == rounds:
                self.solver.at_least_one(literals)
        if len(choices) < rounds:
            self.solver.at_least_one([])

    def _add_colours(self, record: Record, last: int) -> None:
        """One variable for each colour history that the entrant can reach before each round."""
        start = self.solver.variable()
        self.solver.at_least_one([start])
        before: Mapping[History, int] = {(record.balance, tuple(record.sides[-2:])): start}
        for (number, entrant), home in self._at_home.items():
            if entrant != record.id:
                continue
            bye, forced = self._bye.get((number, entrant)), self._forced.get((number, entrant))
            unless_bye = [bye] if bye else []
            if forced:
                self.solver.at_least_one([home if forced is Side.HOME else -home, *unless_bye])
            if number > last:
                continue
            after: dict[History, int] = defaultdict(self.solver.variable)
            for history, reached in before.items():
                if bye:
                    self.solver.at_least_one([-reached, -bye, after[history]])
                for side, takes in (Side.HOME, home), (Side.AWAY, -home):
                    following = _after(history, side, forced)
                    then = [after[following]] if following else []
                    self.solver.at_least_one([-reached, -takes, *unless_bye, *then])
            before = after


def _forced_sides(event: Tournament, last: int) -> dict[tuple[int, int], Side]:
    forced = {
        (number, order.entrant): order.side
        for order in event.constraints.forced_sides
        for number in range(1, last + 1)
        if number in order.rounds
    }
    for pin in event.constraints.pins:
        # The next round's pins have been checked. Later ones must still keep the colour rules.
        if pin.away is not None and pin.round == event.last_round + 1:
            forced[pin.round, pin.home], forced[pin.round, pin.away] = Side.HOME, Side.AWAY
    return forced


@cache
def _after(history: History, side: Side, forced: Side | None) -> History | None:
    """The history after a game on this side, if the colour rules allow that."""
    balance, latest = history
    record = Record(0, "", 0, sides=list(latest), forced=forced)
    record.balance = balance
    if not record.may_take(side):
        return None
    return balance + (1 if side is Side.HOME else -1), (*latest[-1:], side)
