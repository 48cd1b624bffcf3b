"""Signs that two files do, or do not, belong to one event."""

from collections.abc import Sequence
from itertools import combinations

from pairwatch.adapters.contract import Reading
from pairwatch.core.identity import in_any_order, likeness, numerals
from pairwatch.core.progress import is_finished, open_games
from pairwatch.daemon.state.stored_pairing import results_digest

_SAME_FIELD = 0.5
_NEARLY_ALL = 0.9
_SIMILAR_NAME = 0.85
_SAME_DAY_SECONDS = 12 * 3600
_SMALLEST_SECTION = 4  # a shorter second list is taken for late entries


def grouping_order(reading: Reading) -> tuple[bool, ...]:
    """A sort key: named, dated and complete files first, so that the others can join them."""
    event = reading.event
    return not event.name, not event.origin.start_date, has_only_numbers(reading), not reading.whole


def has_only_numbers(reading: Reading) -> bool:
    return not any(entrant.name for entrant in reading.event.entrants)


def shared_names(reading: Reading, others: Sequence[Reading]) -> float:
    """The share of the smaller field that is in both, or 1 where a side has no names."""
    own, theirs = _names([reading]), _names(others)
    return len(own & theirs) / min(len(own), len(theirs)) if own and theirs else 1


def has_other_entrants(reading: Reading, others: Sequence[Reading]) -> bool:
    """Say whether a complete export shares under half its names with files of its format."""
    alike = [other for other in others if other.format == reading.format]
    return reading.whole and shared_names(reading, alike) < _SAME_FIELD


def follows_finished_event(
    reading: Reading, others: Sequence[Reading], seconds_later: float
) -> bool:
    """Say whether the others are of a finished event, and this is much later or has new names."""
    if not any(is_finished(other.event) and not open_games(other.event) for other in others):
        return False
    own = _names([reading])
    known = len(own & _names(others)) >= _NEARLY_ALL * len(own)
    return seconds_later > _SAME_DAY_SECONDS or not known


def is_renamed(reading: Reading, other: Reading) -> bool:
    """Say whether two exports are of one event whose name was corrected between them."""
    new, old = reading.event, other.event
    return (
        new.origin.start_date == old.origin.start_date
        # "Blitz 2" is not a misspelling of "Blitz 1".
        and numerals(new.name) == numerals(old.name)
        and likeness(new.name, old.name) >= _SIMILAR_NAME
        and any(game.played for game in new.games)
        and results_digest(new.after_round(1)) == results_digest(old.after_round(1))
    )


def continues(reading: Reading, other: Reading) -> bool:
    """Say whether a file has all of another's results and a later round, as beside a backup."""
    last = other.event.last_round
    ahead = reading.event.last_round > last
    return ahead and results_digest(reading.event.after_round(last)) == results_digest(other.event)


def disjoint_entry_lists(readings: Sequence[Reading]) -> tuple[Reading, Reading] | None:
    """Two entry lists with nobody in common, unless some other file holds people of both."""
    lists = [
        reading
        for reading in readings
        if reading.lists_entrants
        and not reading.event.name
        and len(_names([reading])) >= _SMALLEST_SECTION
    ]
    for first, second in combinations(lists, 2):
        ours, theirs = _names([first]), _names([second])
        linked = (ours & (names := _names([other])) and theirs & names for other in readings)
        if not any(linked):
            return first, second
    return None


def _names(readings: Sequence[Reading]) -> set[str]:
    entrants = (entrant for reading in readings for entrant in reading.event.entrants)
    return {in_any_order(entrant.name) for entrant in entrants if entrant.name}
