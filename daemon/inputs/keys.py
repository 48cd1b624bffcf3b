"""The key by which a journal knows its event, the same in every pass and after a restart.

It is "folder|name|start date", with both of the last two empty for files that name no event.
Journals store it, so its form must not change.
"""

from pairwatch.core.model import Tournament, name_key

_UNREAD = "|unread"
_NUMBERED = "|section "  # for exports of different people under one name and date
_NAMED = "|of "  # for the values of a section column


def event_key(place: str, event: Tournament) -> str:
    if not event.name:
        return unnamed_key(place)
    return f"{place}|{name_key(event.name)}|{event.origin.start_date or ''}"


def unnamed_key(place: str) -> str:
    return f"{place}||"


def is_unnamed(key: str) -> bool:
    return key.endswith("||")


def unread_key(place: str, file: str) -> str:
    """The key of a broken file that belongs to no known event."""
    return f"{place}|{file}{_UNREAD}"


def is_unread(key: str) -> bool:
    return key.endswith(_UNREAD)


def place_of(key: str) -> str:
    """The folder that an event's files are in."""
    return key.partition("|")[0]


def with_number(key: str, number: int) -> str:
    return f"{key}{_NUMBERED}{number}"


def without_number(key: str) -> str:
    return key.partition(_NUMBERED)[0]


def with_section(key: str, section: str) -> str:
    return f"{key}{_NAMED}{name_key(section)}"


def without_section(key: str) -> str:
    return key.partition(_NAMED)[0]


def section_of(key: str) -> str:
    """The section as a `name_key`, or "" for a whole event."""
    return key.partition(_NAMED)[2]
