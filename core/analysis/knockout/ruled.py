"""A simulated draw that keeps the arbiter's pins, forbidden pairs and forced sides."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Ints
from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.model import Tournament
from pairwatch.core.pairing.knockout.bracket import facing, in_places, opponents, padded
from pairwatch.core.pairing.knockout.draw import Draw
from pairwatch.core.pairing.knockout.field import Field
from pairwatch.core.pairing.knockout.glickman import MAX_CACHED, Glickman, unique_rows
from pairwatch.core.pairing.knockout.lookahead.draws import Lookahead, positions
from pairwatch.core.pairing.knockout.model import Results
from pairwatch.core.pairing.knockout.round import Reasons, RoundPairer
from pairwatch.core.pairing.knockout.rules import Rules
from pairwatch.core.pairing.knockout.seeded import SeededKnockout, SeededRound
from pairwatch.core.pairing.knockout.state import byes_owed

_NO_REASONS = Reasons("", lambda *_: "", lambda _: "")


def has_rules(event: Tournament) -> bool:
    return bool(event.constraints.pins or event.constraints.bans or event.constraints.forced_sides)


class Ruled(Draw):
    """Where a round of `draw` breaks a rule, the code that pairs real events pairs it again.

    After the first round, a pin holds if both its entrants are still in, and a round with no
    legal pairing is played as drawn, as a final between a forbidden pair must be.
    """

    def __init__(self, draw: Draw, knockout: SeededKnockout) -> None:
        super().__init__(draw.model)
        self._draw, self._knockout = draw, knockout
        self._boards: dict[object, Ints | None] = {}

    def opening(self, events: int, lots: Generator) -> Ints:
        return self._within_rules(self._draw.opening(events, lots), ())

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        drawn = self._draw.redraw(padded(lines, self.model.bye), history, lots)
        return self._within_rules(drawn, history)

    def first_hosts(self, lines: Ints, played: int = 0) -> Bools:
        return np.ones((len(lines), lines.shape[1] // 2), dtype=bool)

    def _within_rules(self, lines: Ints, history: Sequence[Results]) -> Ints:
        """The lines with each host in the earlier place."""
        (first, second), in_order = opponents(lines), self._draw.first_hosts(lines, len(history))
        sided = facing(np.where(in_order, first, second), np.where(in_order, second, first))
        broken = np.flatnonzero(self._may_break_a_rule(lines, len(history)))
        if not len(broken):
            return sided
        searching = isinstance(self._draw, Lookahead) and self._draw.searches(lines, history)
        keys = positions(lines, history if searching else ())[broken]
        examples, of_event = unique_rows(keys)
        amended = []
        for event, key in zip(broken[examples], keys[examples], strict=True):
            own = [results.of_event(event) for results in history]
            name = len(history), key.tobytes() if searching else self._pairs_key(lines[event])
            if name not in self._boards:
                if len(self._boards) >= MAX_CACHED:
                    self._boards.clear()
                self._boards[name] = self._paired_again(lines[event], own, searching)
            boards = self._boards[name]
            amended.append(sided[event] if boards is None else self._line(boards, lines[event]))
        if len(broken) == len(lines):  # pinned byes can lengthen the first round
            return np.array(amended)[of_event]
        sided[broken] = np.array(amended)[of_event]
        return sided

    def _may_break_a_rule(self, lines: Ints, played: int) -> Bools:
        knockout, number = self._knockout, self._knockout.round + played
        rules = Rules(knockout.event, number, knockout.ids)
        unwelcome = ~rules.allowed if rules.avoid is None else ~rules.allowed | rules.avoid
        pins = [pin for pin in knockout.event.constraints.pins if pin.round == number]
        if pins and not played:
            return np.ones(len(lines), dtype=bool)
        named = rules.must_host | rules.must_visit
        named |= np.isin(knockout.ids, [pin.home for pin in pins])
        meets = np.pad(unwelcome, (0, 1))[opponents(lines)]
        return np.asarray(meets.any(axis=1) | np.append(named, False)[lines].any(axis=1))

    def _pairs_key(self, line: Ints) -> bytes:
        boards = np.sort(np.stack(opponents(line), axis=1))
        return boards[boards[:, 0].argsort()].astype(np.int16).tobytes()

    def _paired_again(self, line: Ints, history: Sequence[Results], searching: bool) -> Ints | None:
        """Rows of host and visitor, with the byes, or None if a later round has no legal ones."""
        knockout, bye = self._knockout, self.model.bye
        survivors = np.sort(line[line != bye])
        ids = [knockout.ids[seed] for seed in survivors]
        event, number = knockout.event, knockout.round + len(history)
        if history:
            pins = (pin for pin in event.constraints.pins if pin.home in ids and pin.away in ids)
            event = event.with_constraints(pins=tuple(pins))
        field = Field(number, tuple(sorted(ids)), byes_owed(len(ids)))
        try:
            pairer = RoundPairer(event, knockout.options, field)
            round_ = SeededRound(knockout, pairer, granted=())
            if isinstance(self._draw, Lookahead) and searching and round_.fills_bracket:
                pairs = round_.pairs(self._draw.search(history, round_.glickman, round_.legal()))
            elif isinstance(self._draw, Glickman):
                pairs = pairer.glickman_pairs()
            else:
                drawn = np.where(line == bye, len(ids), np.searchsorted(survivors, line))
                pairs = pairer.closest_to(round_.pairs(drawn))
        except NoLegalPairing:
            if history:
                return None
            raise
        pairing = pairer.pairing(pairs, _NO_REASONS)
        boards = [knockout.seeds((board.home, board.away)).tolist() for board in pairing.boards]
        return np.array(boards + [[knockout.seed_of[id_], bye] for id_ in pairing.byes])

    def _line(self, boards: Ints, drawn: Ints) -> Ints:
        """As in a real bracket, each board takes the better of its entrants' two places."""
        held = np.full(self.model.bye + 1, len(drawn))
        held[drawn] = np.arange(len(drawn))
        held[self.model.bye] = len(drawn)
        order = in_places(held[boards].min(axis=1))
        return facing(*boards[order[order < len(boards)]].T)
