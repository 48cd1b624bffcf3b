"""Identify the entrants of several files with each other, by federation id or by name."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.chess_results.view import ALL_ROWS, ROW_LIMIT, View
from pairwatch.core.errors import InputError, Notice, did_you_mean
from pairwatch.core.identity import in_any_order
from pairwatch.core.model import Entrant, name_key
from pairwatch.core.wording import listed

_DETAILS = [field.name for field in fields(Entrant) if field.name not in ("id", "name", "members")]
_WITH_ID = re.compile(r"(.*)\(#(\d{1,15})\)")  # how tables write a name that two entrants share


def is_entry_list(reading: Reading) -> bool:
    named = any(entrant.name for entrant in reading.event.entrants)
    return reading.lists_entrants and (named or reading.whole)


def _details(entrant: Entrant) -> dict[str, Any]:
    values = {name: getattr(entrant, name) for name in _DETAILS}
    return {name: value for name, value in values.items() if value not in (None, "")}


class Roster:
    """The event's entrants. The first reading gives the ids."""

    def __init__(self, first: Reading) -> None:
        self.first = first
        self.closed = is_entry_list(first)
        self.entrants: dict[int, Entrant] = {}
        self.notices: list[Notice] = []
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_words: dict[str, list[int]] = defaultdict(list)
        self._by_rating: dict[float | None, list[Entrant]] = defaultdict(list)
        self._by_fide_id: dict[str, list[int]] = defaultdict(list)
        self._highest = 0
        for entrant in first.event.entrants:
            self._add(entrant)

    def _add(self, entrant: Entrant) -> int:
        self.entrants[entrant.id] = entrant
        self._highest = max(self._highest, entrant.id)
        self._by_name[name_key(entrant.name)].append(entrant.id)
        self._by_words[in_any_order(entrant.name)].append(entrant.id)
        if entrant.rating:
            self._by_rating[entrant.rating].append(entrant)
        if entrant.fide_id.strip("0"):
            self._by_fide_id[entrant.fide_id].append(entrant.id)
        self.first.source.check_limits(entrants=len(self.entrants))
        return entrant.id

    def join(self, reading: Reading) -> dict[int, int]:
        """Map a reading's ids to the event's, adding the entrants that it may add."""
        if reading is self.first:
            return {entrant.id: entrant.id for entrant in reading.event.entrants}
        event = reading.event
        playing = {side for game in event.games for side in (game.home, game.away)}
        found = {entrant.id: self.find(entrant, reading) for entrant in event.entrants}
        taken: dict[int, Entrant] = {}
        strangers = []
        for entrant in event.entrants:
            number = found[entrant.id]
            if number is None:
                number = self._admit(entrant, reading, entrant.id in playing)
                strangers.append(entrant)
            if number is not None and (twin := taken.setdefault(number, entrant)) is not entrant:
                message = f'"{twin.name}" and "{entrant.name}" stand for the same entrant.'
                raise _error(message, "Spell each entrant one way.", reading, entrant)
        if strangers and self.closed:
            self._report(strangers, reading)
        return {entrant.id: number for number, entrant in taken.items()}

    def find(self, entrant: Entrant, reading: Reading) -> int | None:
        if len(holders := self._by_fide_id.get(entrant.fide_id, [])) == 1:
            return holders[0]
        if not entrant.name:
            return self._find_by_number(entrant, reading)
        namesakes = self._by_name.get(name_key(entrant.name), [])
        if isinstance(reading, View) or isinstance(self.first, View):
            namesakes = self._in_another_form(entrant, namesakes, reading)
        if len(namesakes) > 1:
            raise _error(
                f'{self.first.source.name} has more than one "{entrant.name}".',
                f'Add the start number, as in "{entrant.name} (#{namesakes[0]})".',
                reading,
                entrant,
            )
        if not namesakes:
            return self._find_by_id_in_name(entrant.name)
        known = self.entrants[namesakes[0]]
        if len({each.fide_id.lstrip("0") for each in (known, entrant)} - {""}) > 1:
            raise _error(
                f"{entrant.name} has the FIDE id {entrant.fide_id} here, "
                f"but {known.fide_id} in another file.",
                "Correct the id, or give two different people different names.",
                reading,
                entrant,
            )
        return known.id

    def _in_another_form(self, entrant: Entrant, exact: list[int], reading: Reading) -> list[int]:
        """The views of chess-results turn names round and shorten them, and namesakes occur."""
        reordered = self._by_words.get(in_any_order(entrant.name), [])
        holder = self.entrants.get(entrant.id) if reading.numbered and self.first.numbered else None
        if holder and holder.id in reordered:
            return [holder.id]
        if len(reordered) > 1:
            rated = [each for each in reordered if self.entrants[each].rating == entrant.rating]
            if len(rated) == 1:
                return rated
        if reordered:
            return exact or reordered
        # A shortened name is trusted only beside the same number or rating.
        peers = [holder] if holder else self._by_rating.get(entrant.rating, [])
        return [each.id for each in peers if _one_shortens_other(each.name, entrant.name)]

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

    def _admit(self, entrant: Entrant, reading: Reading, playing: bool) -> int | None:
        """Results cannot add to an entry list, and nothing adds to the host's own export."""
        if self.closed and not is_entry_list(reading):
            raise self._unknown(entrant, reading)
        if self.closed and self.first.whole:
            if playing:
                raise self._unknown(entrant, reading)
            return None
        keeps_id = reading.numbered and self.first.numbered and entrant.id not in self.entrants
        return self._add(replace(entrant, id=entrant.id if keeps_id else self._highest + 1))

    def _suggestion(self, name: str) -> str:
        names = [entrant.name for entrant in self.entrants.values() if entrant.name != name]
        words = in_any_order(name)
        reordered = [each for each in names if in_any_order(each) == words]
        return did_you_mean(*((reordered[0], reordered) if reordered else (name, names)))

    def _unknown(self, entrant: Entrant, reading: Reading) -> InputError:
        who = f'"{entrant.name}"' if entrant.name else f"Start number {entrant.id}"
        suggestion = self._suggestion(entrant.name) if entrant.name else ""
        remedy = f"{suggestion} Correct it here, or add the entrant there.".lstrip()
        if isinstance(self.first, View) and len(self.first.event.entrants) == ROW_LIMIT:
            remedy = f"That list may be cut at {ROW_LIMIT} rows. {ALL_ROWS}"
        return _error(f"{who} is not in {self.first.source.name}.", remedy, reading, entrant)

    def _report(self, strangers: Sequence[Entrant], reading: Reading) -> None:
        fate = "left out" if self.first.whole else "added"
        names = listed(entrant.name for entrant in strangers)
        self.notices.append(
            Notice(
                f"Not in {self.first.source.name}, and {fate}: {names}.",
                self._suggestion(strangers[0].name),
                reading.source.name,
                reading.lines.get(strangers[0].id),
            )
        )

    def describe(self, reading: Reading, ids: Mapping[int, int], overrule: bool) -> None:
        """Take over a reading's priors, clubs and so on: all of them, or only into gaps."""
        for entrant in reading.event.entrants:
            if entrant.id in ids and (given := _details(entrant)):
                known = self.entrants[ids[entrant.id]]
                changes = given if overrule else given | _details(known)
                self.entrants[known.id] = replace(known, **changes)


def _one_shortens_other(*names: str) -> bool:
    short, full = sorted(map(name_key, names), key=len)
    words = short.split()
    return len(words) > 1 and (full.startswith(short) or set(words) <= set(full.split()))


def _error(message: str, remedy: str, reading: Reading, entrant: Entrant) -> InputError:
    return InputError(message, remedy, reading.source.name, reading.lines.get(entrant.id))
