"""Identify the entrants of several files with each other, by federation id or by name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from itertools import count
from typing import Any

from pairwatch.adapters.common.entrant_cells import without_marks
from pairwatch.adapters.contract import Reading
from pairwatch.core import identity
from pairwatch.core.errors import InputError, Notice, did_you_mean
from pairwatch.core.identity import in_any_order, match_entrants
from pairwatch.core.mistakes import read_all
from pairwatch.core.model import Entrant, name_key
from pairwatch.core.wording import listed

_DETAILS = [field.name for field in fields(Entrant) if field.name not in ("id", "name", "members")]
# One of the two names must be bare: "Li (1)" is not "Li (2)".
_UNMARKED = identity.Rule(
    "the name without its seed or rating",
    lambda entrant: without_marks(entrant.name),
    lambda first, second: without_marks(first) in (name_key(first), name_key(second)),
)
_WITH_ID = re.compile(r"(.*)\(#(\d{1,15})\)")  # how tables write a name that two entrants share


def is_entry_list(reading: Reading) -> bool:
    named = any(entrant.name for entrant in reading.event.entrants)
    return reading.lists_entrants and (named or reading.whole)


def _details(entrant: Entrant) -> dict[str, Any]:
    values = {name: getattr(entrant, name) for name in _DETAILS}
    return {name: value for name, value in values.items() if value not in (None, "", ())}


class Roster:
    """The event's entrants. The first reading gives the ids."""

    def __init__(self, first: Reading) -> None:
        self.first = first
        self.closed = is_entry_list(first)
        self.entrants: dict[int, Entrant] = {}
        self.notices: list[Notice] = []
        self._highest = 0
        for entrant in first.event.entrants:
            self._add(entrant)

    def _add(self, entrant: Entrant) -> int:
        self.entrants[entrant.id] = entrant
        self._highest = max(self._highest, entrant.id)
        self.first.source.check_limits(entrants=len(self.entrants))
        return entrant.id

    def join(self, reading: Reading) -> dict[int, int]:
        """Map a reading's ids to the event's, adding the entrants that it may add."""
        if reading is self.first:
            return {entrant.id: entrant.id for entrant in reading.event.entrants}
        event = reading.event
        playing = {side for game in event.games for side in (game.home, game.away)}
        found = self.find(event.entrants, reading)
        taken: dict[int, Entrant] = {}
        unlisted = []

        def take(entrant: Entrant) -> None:
            number = found[entrant.id]
            if number is None:
                number = self._add_unlisted(entrant, reading, entrant.id in playing)
                unlisted.append(entrant)
            if number is not None and (first := taken.setdefault(number, entrant)) is not entrant:
                message = f'"{first.name}" and "{entrant.name}" stand for the same entrant.'
                raise _error(message, "Spell each entrant one way.", reading, entrant)

        read_all(take, event.entrants)
        if unlisted and self.closed:
            self._note_unlisted(unlisted, reading)
        return {entrant.id: number for number, entrant in taken.items()}

    def find(self, entrants: Sequence[Entrant], reading: Reading) -> dict[int, int | None]:
        """The event's id for each of a reading's entrants, or None for one that it lacks."""
        rules: Sequence[identity.Rule] = identity.EXACT
        if not is_entry_list(reading):
            rules = (*rules, _UNMARKED)
        if reading.published or self.first.published:
            numbered = reading.numbered and self.first.numbered
            rules = identity.SHORTENED_NUMBERED if numbered else identity.SHORTENED
        elif reading.is_typed:  # its names were right when it was written
            rules = (*identity.ANY_ORDER, identity.RECODED, identity.RESPELT)
        matching = match_entrants(entrants, self.entrants.values(), rules)
        found = {}
        for entrant in entrants:
            fitting = matching.candidates.get(entrant.id, [])
            if entrant.id in matching.ids:
                fitting = [self.entrants[matching.ids[entrant.id]]]
            elif not entrant.name:
                found[entrant.id] = self._find_by_number(entrant, reading)
                continue
            found[entrant.id] = self._only(fitting, entrant, reading)
        return found

    def _only(self, fitting: Sequence[Entrant], entrant: Entrant, reading: Reading) -> int | None:
        if not fitting:
            return self._find_by_id_in_name(entrant.name)
        known, *others = fitting
        if others:
            raise _error(
                f'{self.first.source.name} has more than one "{entrant.name}".',
                f'Add the start number, as in "{entrant.name} (#{known.id})".',
                reading,
                entrant,
            )
        if len({known.fide_key, entrant.fide_key} - {""}) > 1:
            raise _error(
                f"{entrant.name} has the FIDE id {entrant.fide_id} here, "
                f"but {known.fide_id} in another file.",
                "Correct the id, or give two different people different names.",
                reading,
                entrant,
            )
        return known.id

    def _find_by_id_in_name(self, name: str) -> int | None:
        if self.closed and self.first.numbered and re.fullmatch(r"\d{1,15}", name):
            return int(name) if int(name) in self.entrants else None
        if written := _WITH_ID.fullmatch(name):
            known = self.entrants.get(int(written[2]))
            if known and name_key(known.name) == name_key(written[1]):
                return known.id
        return None

    def _find_by_number(self, entrant: Entrant, reading: Reading) -> int | None:
        if not self.first.numbered:
            raise _error(
                f"The file has start numbers without names, and {self.first.source.name} "
                "has names without start numbers.",
                "Add an entry list with an id column.",
                reading,
                entrant,
            )
        return entrant.id if entrant.id in self.entrants else None

    def _add_unlisted(self, entrant: Entrant, reading: Reading, playing: bool) -> int | None:
        """Add an entrant that the roster lacks and return their id, if this file may add any.

        Results cannot add to an entry list, and no file can add to the host's own export.
        """
        if self.closed and (not is_entry_list(reading) or (self.first.whole and playing)):
            raise self._unknown(entrant, reading)
        if self.closed and self.first.whole:
            return None
        keeps_id = reading.numbered and self.first.numbered and entrant.id not in self.entrants
        return self._add(replace(entrant, id=entrant.id if keeps_id else self._highest + 1))

    def _suggestion(self, name: str) -> str:
        names = [entrant.name for entrant in self.entrants.values() if entrant.name != name]
        words = in_any_order(name)
        reordered = [other for other in names if in_any_order(other) == words]
        return did_you_mean(*((reordered[0], reordered) if reordered else (name, names)))

    def _unknown(self, entrant: Entrant, reading: Reading) -> InputError:
        who = f'"{entrant.name}"' if entrant.name else f"Start number {entrant.id}"
        suggestion = self._suggestion(entrant.name) if entrant.name else ""
        remedy = f"{suggestion} Correct it here, or add the entrant there.".lstrip()
        remedy = self.first.cut_remedy or remedy
        return _error(f"{who} is not in {self.first.source.name}.", remedy, reading, entrant)

    def _note_unlisted(self, unlisted: Sequence[Entrant], reading: Reading) -> None:
        outcome = "left out" if self.first.whole else "added"
        names = listed(entrant.name for entrant in unlisted)
        self.notices.append(
            Notice(
                f"Not in {self.first.source.name}, and {outcome}: {names}.",
                self._suggestion(unlisted[0].name),
                reading.source.name,
                reading.lines.get(unlisted[0].id),
            )
        )

    def copy_details(self, reading: Reading, ids: Mapping[int, int], overrule: bool) -> None:
        """Take over a reading's priors, clubs and so on: all, or only those not yet known."""
        for entrant in reading.event.entrants:
            if entrant.id in ids and (given := _details(entrant)):
                known = self.entrants[ids[entrant.id]]
                changes = given if overrule else given | _details(known)
                older, newer = (known, entrant) if overrule else (entrant, known)
                changes["columns"] = tuple(dict((*older.columns, *newer.columns)).items())
                self.entrants[known.id] = replace(known, **changes)


def with_listed_numbers(reading: Reading, others: Sequence[Reading]) -> Reading:
    """Take start numbers from an entry list, or a file that has everyone. Latecomers go last."""
    roster = Roster(reading)
    for other in others:
        named = [entrant for entrant in other.event.entrants if entrant.name and other.numbered]
        found = {own: number for number, own in roster.find(named, other).items()}
        if found and (is_entry_list(other) or found.keys() >= roster.entrants.keys()):
            spare = count(max(other.event.by_id) + 1)
            ids = {own: found.get(own) or next(spare) for own in roster.entrants}
            return reading.with_start_numbers(ids)
    return reading


def _error(message: str, remedy: str, reading: Reading, entrant: Entrant) -> InputError:
    return InputError(message, remedy, reading.source.name, reading.lines.get(entrant.id))
