"""Undo any step of the history, unless a later one depends on it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pairwatch.console.results.entries import rows_given, rows_scored
from pairwatch.console.session import Session
from pairwatch.console.store import commands
from pairwatch.console.store.entry_list import ENTRY_LIST
from pairwatch.console.store.settings import SETTINGS
from pairwatch.console.store.steps import Entries, Refused, Step, origin, undo_numbers
from pairwatch.console.store.trial import correction_trial, trial
from pairwatch.core.errors import PairwatchError
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.job.settings.renames import read_names


def undo(session: Session, number: int) -> Step:
    """Undo a step, within `Session.change`. Undoing an undo does its step again."""
    store = session.store
    steps = store.history()
    undone, undos = {step.undoes for step in steps}, undo_numbers(steps)
    step = next((step for step in steps if step.number == number), None)
    if step is None or number in undone:
        raise Refused("That step is already undone.", "Nothing was changed.")
    first = origin(step, steps)
    later = [other for other in steps if other.number > number and other.number not in undone]
    for other in reversed(later):
        theirs = origin(other, steps)
        if number not in undos:
            is_in_the_way = other.number not in undos and _needs(theirs, first, session.events)
        else:
            # Steps that were undone together are done again in their first order.
            is_back = other.undoes and other.number not in undos and theirs.number < first.number
            is_in_the_way = not is_back and _needs(first, theirs, session.events)
        if is_in_the_way:
            message = f'A later step depends on this one: step {other.number}, "{other.sentence}"'
            raise Refused(message, "Undo that one first.")
    status = _event_of(step, session)
    if step.command:
        if not status:
            raise Refused(f"{step.event} is no longer in the folder.")
        done = commands.reverse(session, status.folder, step, first)
        return store.note(replace(done, sentence=store.reversal(step).sentence, undoes=number))
    if not step.layout:
        return store.revert(step) if number in undos else _set_aside(session, step)
    if not status or step.layout not in (ENTRY_LIST.name, SETTINGS.name):
        return store.revert(step)
    group = session.group(status.folder)
    is_setting = step.layout == SETTINGS.name
    return store.revert(
        step, trial(group) if is_setting else correction_trial(group, status, step.file)
    )


def _event_of(step: Step, session: Session) -> EventStatus | None:
    """The event that has the step's title, or else had it before a rename."""
    events, names = session.events, read_names(session.store.root)
    renamed = (status for status in events if step.event in names.get(status.folder, ()))
    return next((status for status in events if status.title == step.event), next(renamed, None))


def _set_aside(session: Session, step: Step) -> Step:
    """Undo a dropped file. The rounds that go with it are not reported as lost."""
    readers, folder = _readers(step, session.events), session.folder
    back = session.store.revert(step)
    folder.debouncer.mark_complete(folder.root / step.file)
    for status in readers:
        with suppress(PairwatchError):  # the event is gone, or its status says what stops it
            if not status.alarms and not status.problems:
                folder.accept_fewer_rounds(session.group(status.folder))
    return back


def _readers(step: Step, events: Sequence[EventStatus]) -> list[EventStatus]:
    return [status for status in events if any(file.name == step.file for file in status.read)]


def _needs(other: Step, step: Step, events: Sequence[EventStatus]) -> bool:
    """Say whether `other`, if done after `step`, builds on it."""
    if step.file and other.file == step.file and step.after.keys() & other.after.keys():
        return True
    if step.file and not step.layout and other.file == step.file:
        return True
    if other.round is None:
        return False
    if _former_names(step.before) != _former_names(step.after):
        return other.event == step.event  # what came after may hold the new name
    if step.file and not step.layout:
        return other.event in {status.title for status in _readers(step, events)}
    if other.event != step.event or step.round is None or other.layout == SETTINGS.name:
        return False
    if step.command:
        return other.round >= step.round
    if step.layout == SETTINGS.name or None not in step.before.values():
        return False  # a correction can always be taken back
    # A first result is needed by the rounds after it, and a round's boards by its results.
    return other.round > step.round or bool(rows_given(step.after) & rows_scored(other.after))


def _former_names(entries: Entries) -> list[object]:
    rows = (entry for entry in entries.values() if isinstance(entry, dict))
    return [row["formerly"] for row in rows if row.get("formerly")]
