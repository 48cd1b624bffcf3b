"""Signs that two files do, or do not, belong to one event."""

import re
from collections.abc import Sequence

from pairwatch.adapters.contract import Reading
from pairwatch.core.identity import former_names, in_any_order, likeness, numerals
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.progress import is_finished, open_games

_SAME_FIELD = 0.5
_NEARLY_ALL = 0.9
_MOST_PAIRS = 0.7
_SIMILAR_NAME = 0.8
_SAME_DAY_SECONDS = 12 * 3600
_EDITION = re.compile(r"\b(?:19|20)\d\d(?:[-/]\d\d(?:\d\d)?)?\b|^\d+(?:st|nd|rd|th|\.)")
# Words by which the same people's events, or one event's sections, are told apart.
_KINDS = (
    "[a-h]|[ivx]+|blitz|rapid|rapidplay|bullet|classical|standard|open|major|minor|masters"
    "|challengers|women|men|girls|boys|junior|senior|final|qualifier|cup|plate"
)
_TIMES = (
    "morning|afternoon|evening|spring|summer|autumn|fall|winter"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    "|january|february|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber"
)
_KIND = re.compile(rf"\b(?:{_KINDS})\b")
_LABEL = re.compile(rf"\b(?:{_KINDS}|{_TIMES})\b")


def grouping_order(reading: Reading) -> tuple[bool, ...]:
    """A sort key: named, dated and complete files first, so that the others can join them."""
    event = reading.event
    return not event.name, not event.origin.start_date, has_only_numbers(reading), not reading.whole


def has_only_numbers(reading: Reading) -> bool:
    return not any(entrant.name for entrant in reading.event.entrants)


def shared_names(reading: Reading, others: Sequence[Reading]) -> float:
    """The share of the smaller field that is in both, or 1 where a side has no names."""
    own, theirs = names([reading]), names(others)
    return len(own & theirs) / min(len(own), len(theirs)) if own and theirs else 1


def has_other_entrants(reading: Reading, others: Sequence[Reading]) -> bool:
    """Say whether a complete export shares under half its names with files of its format."""
    alike = [other for other in others if other.format == reading.format]
    return reading.whole and shared_names(reading, alike) < _SAME_FIELD


def follows_finished_event(
    reading: Reading, others: Sequence[Reading], seconds_later: float
) -> bool:
    """Say whether the others are of a finished event, and this is much later or has new names."""
    if reading.is_typed or not any(is_over(other.event) for other in others):
        return False
    own = names([reading])
    known = len(own & names(others)) >= _NEARLY_ALL * len(own)
    return seconds_later > _SAME_DAY_SECONDS or not known


def is_over(event: Tournament) -> bool:
    return is_finished(event) and not open_games(event)


def titles_conflict(first: str, second: str, labels: re.Pattern[str] = _LABEL) -> bool:
    """Say whether two titles name different events, as "Blitz 1" and "Blitz 2" or "Rapid" do."""
    numbers = {numerals(_EDITION.sub("", title)) for title in (first, second)}
    ours, theirs = (set(labels.findall(name_key(title))) for title in (first, second))
    return len(numbers) > 1 or not (ours <= theirs or theirs <= ours)


def titles_agree(first: str, second: str) -> bool:
    """Say whether one title may be a correction of the other: respelt, or with words added."""
    first_key, second_key = (name_key(_EDITION.sub("", title)) for title in (first, second))
    short, full = sorted((set(first_key.split()), set(second_key.split())), key=len)
    alike = short <= full or likeness(first_key, second_key) >= _SIMILAR_NAME
    # "Open Blitz" is not "Open" with a word added.
    labels = (set(_LABEL.findall(key)) for key in (first_key, second_key))
    added = short <= full and set.symmetric_difference(*labels) - {"open"}
    return alike and not added and not titles_conflict(first, second)


def is_exported_again(new: Tournament, old: Tournament) -> bool:
    """Say whether two exports, `new` saved last, are one event with a corrected name or date."""
    common = min(new.last_round, old.last_round)
    if titles_conflict(new.name, old.name, _KIND if common > 1 else _LABEL):
        return False
    if not (has_same_field(new, old) or (not old.games and has_most_of(new, old))):
        return False
    dates = {new.origin.start_date, old.origin.start_date} - {None}
    same_date, same_title = len(dates) < 2, titles_agree(new.name, old.name)
    if not all(has_same_pairs(new, old, number) for number in range(1, common + 1)):
        return False
    if same_date and same_title:
        return True
    # A club's next evening has the same people, and often the same round 1, but starts afresh.
    return new.last_round >= old.last_round and (same_title or common > 1)


def has_same_field(first: Tournament, second: Tournament) -> bool:
    ours, theirs = _entrant_names(first), _entrant_names(second)
    return len(ours & theirs) > _SAME_FIELD * max(len(ours), len(theirs))


def has_most_of(event: Tournament, earlier: Tournament) -> bool:
    theirs = _entrant_names(earlier)
    return bool(theirs) and len(_entrant_names(event) & theirs) >= _SAME_FIELD * len(theirs)


def has_same_pairs(first: Tournament, second: Tournament, number: int) -> bool:
    """Say whether the same people met in a round, but for a few corrected names."""
    ours, theirs = (
        {
            frozenset(in_any_order(event.by_id[side].name) for side in (game.home, game.away))
            for game in event.games
            if game.round == number
        }
        for event in (first, second)
    )
    return len(ours & theirs) >= _MOST_PAIRS * min(len(ours), len(theirs))


def names(readings: Sequence[Reading]) -> set[str]:
    return set().union(*(_entrant_names(reading.event) for reading in readings))


def _entrant_names(event: Tournament) -> set[str]:
    known = (name for entrant in event.entrants for name in (entrant.name, *former_names(entrant)))
    return {in_any_order(name) for name in known if name}
