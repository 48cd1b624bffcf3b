"""Undo any step of the history, unless a later one depends on it."""

from collections.abc import Sequence
from contextlib import suppress

from pairwatch.console.session import Session
from pairwatch.console.store.settings import SETTINGS
from pairwatch.console.store.steps import UNDONE_BY, Refused, Step
from pairwatch.console.store.trial import trial
from pairwatch.core.errors import PairwatchError
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.rounds.commands import Command
from pairwatch.job.settings.renames import read_names


def can_be_undone(step: Step) -> bool:
    return bool(step.file) or step.command in UNDONE_BY


def undo(session: Session, number: int) -> Step:
    """Only for work that is given to `Session.change`."""
    store = session.store
    standing = store.standing()
    step = next((step for step in standing if step.number == number), None)
    if step is None or not can_be_undone(step):
        raise Refused("That step is already undone.", "Nothing was changed.")
    later = [other for other in standing if other.number > number]
    if dependent := _last_dependent(step, later, session.events):
        raise Refused(
            f'A later step depends on this one: step {dependent.number}, "{dependent.sentence}"',
            "Undo that one first.",
        )
    status = _event_of(step, session)
    if step.command:
        _require_current_round(step, status)
        assert status
        command = UNDONE_BY[step.command]
        session.carry_out(status.folder, Command(command))
        return store.note(f"Undid: {step.sentence}", step.event, command, step.round, number)
    if not step.layout:
        return _set_aside(session, step)
    is_setting = step.layout == SETTINGS.name
    return store.revert(
        step, trial(session.group(status.folder)) if is_setting and status else None
    )


def _event_of(step: Step, session: Session) -> EventStatus | None:
    """The event that has the step's title, or else had it before a rename."""
    events, names = session.events, read_names(session.store.root)
    renamed = (one for one in events if step.event in names.get(one.folder, ()))
    return next((one for one in events if one.title == step.event), next(renamed, None))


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


def _last_dependent(
    step: Step, later: Sequence[Step], events: Sequence[EventStatus]
) -> Step | None:
    readers = {status.title for status in _readers(step, events)}

    def depends(other: Step) -> bool:
        if step.file and other.file == step.file and step.after.keys() & other.after.keys():
            return True
        if other.round is None:
            return False
        if step.file and not step.layout:
            return other.event in readers
        if other.event != step.event or step.round is None or not _is_play(other):
            return False
        if step.command:
            return other.round >= step.round
        # A correction can always be taken back. A first result is needed by the rounds after it.
        return _is_play(step) and other.round > step.round and None in step.before.values()

    return next(filter(depends, reversed(later)), None)


def _is_play(step: Step) -> bool:
    """Say whether a step fixed a round's pairing or gave results."""
    return step.layout != SETTINGS.name and can_be_undone(step)


def _require_current_round(step: Step, status: EventStatus | None) -> None:
    """The daemon's commands act on the current round, which need not be the step's any more."""
    current = status and (status.shown or status.unplayable)
    if not current or current.pairing.round != step.round:
        raise Refused(f"Round {step.round} is no longer the current round, so it stands.")
