"""The arbiter's commands for a round, and the records that each adds to the journal."""

from enum import StrEnum

from pairwatch.core.errors import InputError
from pairwatch.daemon.rounds.actions import Append, new_lock
from pairwatch.daemon.state.records import Cause, Lock, Rewind, Undo
from pairwatch.daemon.state.snapshot import Snapshot
from pairwatch.job.prepare import Job


class Command(StrEnum):
    PUBLISH = "publish"
    UNPUBLISH = "unpublish"
    REDO = "redo"  # a draft stays a draft
    REDO_AND_LOCK = "redo and lock"
    REPAIR = "repair"
    UNDO = "undo"


def publish(snapshot: Snapshot) -> list[Append]:
    """Lock the draft that was last offered, even if the files have changed since."""
    state = snapshot.state
    number = state.outputs.offer.round if state.outputs.offer else 0
    draft = state.draft(number)
    if not draft or state.locked(number) or number <= snapshot.job.event.last_round:
        return []
    snapshot.copy(draft)  # raises rather than lock what cannot be read
    lock = Lock(number, draft.pairing, draft.basis, draft.made_from, Cause.PUBLISH, draft.number)
    return [Append(lock)]


def unpublish(snapshot: Snapshot) -> list[Append]:
    """Make a published round a draft again, as long as the files do not show it."""
    last = snapshot.job.event.last_round
    lock = snapshot.state.locked(last + 1)
    if lock is None or lock.cause is Cause.HOST:
        raise InputError(
            "There is no published round to take back.",
            "A round that your files show as paired, or that has a result, stands.",
        )
    if lock.is_replacement:
        raise InputError(
            f"Round {lock.round} was repaired or paired again since.", "Undo that first."
        )
    return [Append(Rewind(last))]


def redo(snapshot: Snapshot, lock_a_draft: bool) -> list[Append]:
    """Pair the current round again from today's files, and lock that in its place.

    If the files have lost rounds, or the journal a lock, accept that instead, so that the next
    round is a draft again.
    """
    state, last = snapshot.state, snapshot.job.event.last_round
    if state.reached > last or state.lost:
        return [Append(Rewind(last))]
    number = _current_round(snapshot.job)
    pairing = snapshot.job.after_round(number - 1).pair()
    actions = [Append(Rewind(number))] if state.locked(number + 1) else []
    if lock_a_draft or state.locked(number) or number == last:
        actions.append(new_lock(snapshot, pairing, Cause.REDO))
    return actions


def repair(snapshot: Snapshot) -> list[Append]:
    """Replace the current round's lock by the legal pairing that changes the fewest boards."""
    number = _current_round(snapshot.job)
    lock = snapshot.state.locked(number)
    if lock is None:
        raise InputError(f"Round {number} is not locked, so it needs no repair.")
    pairing, pins = snapshot.repair(snapshot.restored(lock).pairing)
    return [new_lock(snapshot, pairing, Cause.REPAIR, pins=pins)]


def undo(snapshot: Snapshot) -> list[Append]:
    """Bring back the pairing that the latest redo or repair replaced."""
    number = _current_round(snapshot.job)
    for depth, lock in enumerate(reversed(snapshot.state.locks.get(number, ())[1:]), 1):
        if lock.is_replacement:
            snapshot.copy(snapshot.state.locks[number][-depth - 1])  # raises if it cannot be read
            return [Append(Undo(number, depth, snapshot.host_digest(number)))]
    raise InputError(f"Round {number} has no replaced pairing to bring back.")


def _current_round(job: Job) -> int:
    """The round that is paired and has no result yet, else the next."""
    event = job.event
    latest = event.games_in(event.last_round)
    waiting = [game for game in latest if game.is_open]
    if len(waiting) == len(latest) > 0:
        return event.last_round
    if any(game not in job.provisional for game in waiting):
        raise InputError(
            f"Round {event.last_round} already has results, so its pairing cannot be replaced.",
            "Change single boards in your own program.",
        )
    return event.last_round + 1
