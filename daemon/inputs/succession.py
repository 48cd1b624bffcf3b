"""Recognise an event whose key has changed, so that it keeps its journal and its address."""

from enum import IntEnum

from pairwatch.daemon.inputs import same_event
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.inputs.keys import is_unnamed, place_of, section_of
from pairwatch.daemon.state.digests import opening_digest
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.replay import recorded_job
from pairwatch.job.files import base_name


class Evidence(IntEnum):
    """Why a group of files is taken for a journal's event, weakest first."""

    NONE = 0
    SAME_PEOPLE = 1
    SAME_ROUND_ONE = 2
    SAME_FILES = 3


def evidence(state: EventState, group: Group, journal: Journal) -> Evidence:
    """The strongest sign that a group of files is the journal's event, whose state is `state`.

    The journal's copies are read last, since that is slow.
    """
    digests = {file.digest for file in group.files}
    digests.update(source.digest for source in group.other_sources)
    same_section = section_of(state.key) == section_of(group.key)
    if state.inputs and same_section and digests.issuperset(state.inputs.values()):
        return Evidence.SAME_FILES
    events = [reading.event for reading in group.readings]
    if not state.inputs or not any(event.last_round >= state.reached for event in events):
        return Evidence.NONE
    opening = state.outputs.opening
    if opening and opening in map(opening_digest, events):
        return Evidence.SAME_ROUND_ONE
    same_file = any(file.name in state.inputs for file in group.files)
    named = not (is_unnamed(group.key) or is_unnamed(state.key))
    if named and not same_file and same_event.titles_conflict(state.title, group.title):
        return Evidence.NONE
    is_near = (
        any(base_name(file.name) in map(base_name, state.inputs) for file in group.files)
        or not digests.isdisjoint(state.inputs.values())
        or same_event.titles_agree(state.title, group.title)
        or place_of(state.key) == group.place
    )
    if not is_near:
        return Evidence.NONE
    if (earlier := recorded_job(journal)) is None:
        return Evidence.SAME_PEOPLE if same_file and not opening else Evidence.NONE
    then = earlier.full_event
    same_people = [event for event in events if same_event.has_same_field(event, then)]
    if opening:
        same = (event.games and same_event.has_same_pairs(event, then, 1) for event in same_people)
        return Evidence.SAME_ROUND_ONE if any(same) else Evidence.NONE
    # Entries come in for weeks, so an early export may have few of the people.
    grown = same_file and any(same_event.has_most_of(event, then) for event in events)
    return Evidence.SAME_PEOPLE if same_people or grown else Evidence.NONE
