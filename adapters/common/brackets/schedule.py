"""The seeds and matches to write into a bracket program's file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pairwatch.adapters.common.brackets.matches import Empty, Match, Result, Slot
from pairwatch.adapters.common.brackets.tree import Tree, tree_of
from pairwatch.adapters.contract import Reading, Report
from pairwatch.core.errors import InputError, NothingToPair
from pairwatch.core.model import Game, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.detection import eliminates_losers
from pairwatch.core.pairing.knockout.ties import ties_of
from pairwatch.core.pairing.systems import SYSTEMS, SystemUnknown, choose_system
from pairwatch.core.results import Pairing
from pairwatch.core.seeding import seeding, strength_order


def known_structure(event: Tournament, pairing: Pairing | None) -> Structure | None:
    if pairing and pairing.system in SYSTEMS and eliminates_losers(event) is not False:
        return SYSTEMS[pairing.system].structure
    if event.origin.stated and not pairing:
        return event.origin.stated.structure
    try:
        return SYSTEMS[choose_system(event, Options()).system].structure
    except NothingToPair:
        return Structure.ROUND_ROBIN
    except SystemUnknown:
        return None


def structure_of(event: Tournament, pairing: Pairing | None) -> Structure:
    """What kind of event to declare. Where nothing says, it is a knockout if that can fit."""
    if known := known_structure(event, pairing):
        return known
    ties = (tie.games for tie in ties_of(event) if len(tie.games) == 1)
    drawn = any(game.is_drawn for (game,) in ties)
    too_long = (event.planned_rounds or 0) > (len(event.entrants) - 1).bit_length()
    return Structure.SWISS if drawn or too_long else Structure.KNOCKOUT


def reading_to_patch(
    event: Tournament, readings: Sequence[Reading], *formats: str
) -> Reading | None:
    """The file to patch: of those with these entrants, the newest with the most rounds."""
    names = {entrant.id: entrant.name for entrant in event.entrants}
    fitting = [
        reading
        for reading in reversed(readings)
        if reading.format in formats
        and {entrant.id: entrant.name for entrant in reading.event.entrants} == names
    ]
    return max(fitting, key=lambda reading: reading.event.last_round, default=None)


@dataclass(frozen=True)
class Schedule:
    """A report's seeds and matches. The `old_` fields are from the host's file, if there is one."""

    report: Report
    old_event: Tournament | None = None
    old_matches: Sequence[Match] = ()
    old_slots: Sequence[Slot] = ()

    @cached_property
    def event(self) -> Tournament:
        report = self.report
        if len(report.event.entrants) < 2:
            raise InputError("A bracket needs two entrants or more.", "Add the entry list.")
        return report.pairing.added_to(report.event) if report.pairing else report.event

    @cached_property
    def seeds(self) -> list[int]:
        """The entrants from the top seed down. The host's own seeding stands."""
        if self.old_event:
            return sorted(self.event.by_id)
        swiss = self.wanted_structure is Structure.SWISS
        return seeding(self.event) if swiss else strength_order(self.event)

    @cached_property
    def wanted_structure(self) -> Structure:
        return structure_of(self.report.event, self.report.pairing)

    @cached_property
    def tree(self) -> Tree | None:
        if self.wanted_structure is not Structure.KNOCKOUT:
            return None
        return tree_of(self.event, self.seeds, self._layout())

    @cached_property
    def listed_matches(self) -> list[Match]:
        """One match for each game, for an event that has no tree."""
        return [
            Match(game.round, game.home, game.away, self._result(game))
            for game in sorted(self.event.games, key=lambda game: game.round)
        ]

    @property
    def published(self) -> int:
        """The round whose matches are to count as paired even before one is played."""
        if self.tree is None:
            return self.event.last_round
        paired = {game.entrants for game in self.event.games}
        matches = (match for level in self.tree.rounds for match in level)
        return max((m.round for m in matches if frozenset(m.entrants) in paired), default=0)

    @cached_property
    def keeps_matches(self) -> bool:
        """Whether the host's matches already say all that is to be written."""
        old, event, pairing = self.old_event, self.report.event, self.report.pairing
        if old is None or _results_by_match(old) != _results_by_match(event):
            return False
        if pairing is None:
            return True
        if pairing.tree and pairing.round == 1:
            return False
        same_kind = old.origin.declared and old.origin.declared.structure is self.wanted_structure
        return bool(same_kind) and self._next_round_pairs() == {
            (b.home, b.away) for b in pairing.boards
        }

    @cached_property
    def unchanged(self) -> set[tuple[int, Slot, Slot]]:
        """The keys of the matches whose results stand as the host recorded them."""
        old = _results_by_match(self.old_event) if self.old_event else {}
        new = _results_by_match(self.event)
        return {key for key, results in old.items() if new.get(key) == results}

    def take_old_match(self, match: Match) -> int | None:
        """The index of the host's begun match with the same key. No index is returned twice."""
        waiting = self._begun.get(match.key)
        return waiting.pop(0) if waiting else None

    @cached_property
    def _begun(self) -> dict[tuple[int, Slot, Slot], list[int]]:
        begun = defaultdict(list)
        for index, match in enumerate(self.old_matches):
            if match.has_begun:
                begun[match.key].append(index)
        return begun

    def _next_round_pairs(self) -> set[tuple[int, ...]]:
        following = self.report.event.last_round + 1
        pairs = (match.entrants for match in self.old_matches if match.round == following)
        return {pair for pair in pairs if len(pair) == 2}

    def _layout(self) -> Sequence[Slot]:
        pairing = self.report.pairing
        if pairing and pairing.tree:
            return [Empty.BYE if entrant is None else entrant for entrant in pairing.tree]
        boards = {b.entrants for b in pairing.boards} if pairing else None
        if self.old_slots and boards in (None, set(map(frozenset, self._next_round_pairs()))):
            return self.old_slots
        pins = (
            pin for pin in self.event.constraints.pins if pin.round == self.event.last_round + 1
        )
        return [Empty.BYE if at is None else at for pin in pins for at in (pin.home, pin.away)]

    def _result(self, game: Game) -> Result | None:
        return None if game.is_open else Result.of_game(self.event, game)


def _results_by_match(event: Tournament) -> dict[tuple[int, Slot, Slot], list[object]]:
    results: defaultdict[tuple[int, Slot, Slot], list[object]] = defaultdict(list)
    for game in event.games:
        result = game.status, game.home_points, game.away_points
        results[game.round, game.home, game.away].append(result)
    return results
