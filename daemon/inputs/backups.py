"""Recognise a subfolder that is a backup of an event, so that it is not paired a second time."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from pairwatch.core.model import Tournament
from pairwatch.daemon.inputs import same_event
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.state.digests import results_digest

_COPY = re.compile(r"back.?up|(?<![a-z])(copy|kopie|copia|copie|bak|sicherung)(?![a-z])", re.I)
_EARLIER = re.compile(r"archive|\b(old|round|after)\b|\(\d+\)", re.I)


def original_of(group: Group, groups: Sequence[Group]) -> Group | None:
    return next((other for other in groups if _is_backup(group, other)), None)


def _is_backup(group: Group, other: Group) -> bool:
    if group is other or not _may_be_copy(group, other):
        return False
    ours, theirs = group.merged, other.merged
    if not (ours and theirs) or not same_event.has_same_pairs(ours, theirs, 1):
        return False
    if _COPY.search(group.place) and not _COPY.search(other.place):
        # Its name leaves no doubt, even if it is new or the original has since been corrected.
        return ours.last_round <= theirs.last_round and same_event.has_most_of(theirs, ours)
    return _continues(theirs, ours)


def _may_be_copy(group: Group, other: Group) -> bool:
    """Say whether the titles, or else the folders, allow that one is a backup of the other.

    The same people may well have the same round 1 in a rapid and in a blitz.
    """
    if not (group.furthest and other.furthest) or group.furthest.section != other.furthest.section:
        return False
    if not same_event.shared_names(group.furthest, other.readings):
        return False
    ours, theirs = group.furthest.event, other.furthest.event
    if ours.name and theirs.name:
        is_next = ours.origin.start_date != theirs.origin.start_date and same_event.is_over(theirs)
        return not (is_next or same_event.titles_conflict(group.title, other.title))
    is_called_so = _COPY.search(group.place) or _EARLIER.search(group.place)
    inside = PurePosixPath(group.place).is_relative_to(other.place) and other.place != "."
    return bool(is_called_so or inside or same_event.titles_agree(group.title, other.title))


def _continues(event: Tournament, earlier: Tournament) -> bool:
    last = earlier.last_round
    ahead = event.last_round > last > 0
    return ahead and results_digest(event.after_round(last)) == results_digest(earlier)
