"""Have the daemon carry out a command, and describe that as a step of the history."""

from pairwatch.console.event_view import EventView
from pairwatch.console.session import Session
from pairwatch.console.store.steps import Refused, Step
from pairwatch.daemon.rounds.commands import Command

# A redo that goes on without lost rounds, which leaves no replaced pairing to bring back.
RESTART, RESTORE = "restart", "restore"
UNDONE_BY: dict[str, str] = {
    Command.PUBLISH: Command.UNPUBLISH,
    Command.REPAIR: Command.UNDO,
    Command.REDO: Command.UNDO,
    RESTART: RESTORE,
}
_DONE = {
    Command.PUBLISH: "Published round {}.",
    Command.UNPUBLISH: "Made round {} a draft again.",
    Command.REPAIR: "Repaired round {}.",
    Command.REDO: "Paired round {} again.",
    Command.UNDO: "Brought back the earlier pairing of round {}.",
}


def carry_out(session: Session, name: str, command: Command) -> Step:
    """Carry out a command, within `Session.change`. The step is not yet in the history."""
    before, runner = EventView(session.event(name)), session.folder.runner_of(session.group(name))
    assert runner
    records = runner.journal.state().count
    session.carry_out(name, command)
    after = EventView(session.event(name))
    return Step(
        _DONE[command].format(after.round),
        after.status.title,
        after.round,
        before={"records": records, "left": after.boards_digest},
        command=RESTART if command is Command.REDO and before.must_start_again else command,
    )


def reverse(session: Session, name: str, step: Step, first: Step) -> Step:
    """Carry out the opposite of a step. `first` is the step that it undid, or else itself."""
    view = EventView(session.event(name))
    if step.command == RESTART:
        session.folder.take_back_restart(session.group(name), step.before["records"])
        return Step("", step.event, step.round, command=RESTORE)
    if step.command == RESTORE:
        if not view.must_start_again:
            raise Refused("No results are missing now, so there is nothing to go on without.")
        return carry_out(session, name, Command.REDO)
    # The daemon's commands act on the current round, which need not be the step's any more.
    if not view.announcement or view.round != step.round:
        raise Refused(f"Round {step.round} is no longer the current round, so it stands.")
    if step.command in UNDONE_BY:
        return carry_out(session, name, Command(UNDONE_BY[step.command]))
    if view.boards_digest != step.before.get("left"):
        remedy = "Look at its boards on the Round page, and go on from there."
        raise Refused(f"Round {step.round} has changed since that step.", remedy)
    if step.command == Command.UNPUBLISH:
        return carry_out(session, name, Command.PUBLISH)
    was_repair = first.command == Command.REPAIR or (first is step and view.status.repair)
    return carry_out(session, name, Command.REPAIR if was_repair else Command.REDO)
