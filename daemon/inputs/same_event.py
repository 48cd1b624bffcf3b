"""Signs that two files do, or do not, belong to one event."""

import re
from collections.abc import Sequence
from itertools import combinations

from pairwatch.adapters.contract import Reading
from pairwatch.core.identity import in_any_order, likeness
from pairwatch.core.progress import is_finished, open_games
from pairwatch.daemon.state.stored_pairing import results_digest

_SAME_FIELD = 0.5
_NEARLY_ALL = 0.9
_RESPELT = 0.85
_SAME_DAY_SECONDS = 12 * 3600
_SMALLEST_SECTION = 4  # a shorter second list is taken for latecomers


def says_most_first(reading: Reading) -> tuple[bool, ...]:
    """A sorting key under which each file comes after those that it might join."""
    event = reading.event
    return not event.name, not event.origin.start_date, has_only_numbers(reading), not reading.whole


def has_only_numbers(reading: Reading) -> bool:
    return not any(entrant.name for entrant in reading.event.entrants)


def shared(reading: Reading, others: Sequence[Reading]) -> float:
    """The share of the smaller field that is in both, or 1 where a side has no names."""
    own, theirs = _names([reading]), _names(others)
    return len(own & theirs) / min(len(own), len(theirs)) if own and theirs else 1


def is_another_field(reading: Reading, others: Sequence[Reading]) -> bool:
    """Two whole exports in one format spell names alike, so other names mean another event."""
    alike = [one for one in others if one.format == reading.format]
    return reading.whole and shared(reading, alike) < _SAME_FIELD


def is_past(reading: Reading, others: Sequence[Reading], seconds_later: float) -> bool:
    """Say whether the other files are of a finished event that this one has no part in."""
    if not any(is_finished(one.event) and not open_games(one.event) for one in others):
        return False
    own = _names([reading])
    known = len(own & _names(others)) >= _NEARLY_ALL * len(own)
    return seconds_later > _SAME_DAY_SECONDS or not known


def is_respelt(reading: Reading, other: Reading) -> bool:
    """Say whether two exports are of one event whose name was corrected between them."""
    new, old = reading.event, other.event
    return (
        new.origin.start_date == old.origin.start_date
        # Digits are meant: "Blitz 2" is no slip for "Blitz 1".
        and re.findall(r"\d+", new.name) == re.findall(r"\d+", old.name)
        and likeness(new.name, old.name) >= _RESPELT
        and any(game.played for game in new.games)
        and results_digest(new.after_round(1)) == results_digest(old.after_round(1))
    )


def continues(reading: Reading, other: Reading) -> bool:
    """Say whether a file has all of another's results and a later round, as beside a backup."""
    last = other.event.last_round
    ahead = reading.event.last_round > last
    return ahead and results_digest(reading.event.after_round(last)) == results_digest(other.event)


def rival_lists(readings: Sequence[Reading]) -> tuple[Reading, Reading] | None:
    """Two entry lists with nobody in common, unless some other file holds people of both."""
    lists = [
        one
        for one in readings
        if one.lists_entrants and not one.event.name and len(_names([one])) >= _SMALLEST_SECTION
    ]
    for first, second in combinations(lists, 2):
        ours, theirs = _names([first]), _names([second])
        linked = (ours & (names := _names([one])) and theirs & names for one in readings)
        if not any(linked):
            return first, second
    return None


def _names(readings: Sequence[Reading]) -> set[str]:
    entrants = (one for reading in readings for one in reading.event.entrants if one.name)
    return {in_any_order(one.name) for one in entrants}
