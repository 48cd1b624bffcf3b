"""The life of a round: a draft, then locked, then in play. Nothing here reads or writes a file."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from pairwatch.core.advice import joined, or_pair_again
from pairwatch.core.errors import NothingToPair, NotReady, PairwatchError
from pairwatch.core.model import Game, Structure
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.progress import lacks_result, open_boards, open_games, present_by_round
from pairwatch.core.results import Pairing
from pairwatch.daemon.outputs.status import CurrentRound, RoundStage, StatusText
from pairwatch.daemon.rounds import commands, marks, messages
from pairwatch.daemon.rounds.actions import Append
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.rounds.diff import same_order
from pairwatch.daemon.rounds.host_sync import awaits_import, follow_host
from pairwatch.daemon.state.records import Draft, Lock
from pairwatch.daemon.state.snapshot import Snapshot
from pairwatch.daemon.state.stored_pairing import RestoredPairing, stored
from pairwatch.job.files import digest_of
from pairwatch.job.inputs.questions import require_bye_value
from pairwatch.job.prepare import Job


@dataclass
class Decision(StatusText):
    actions: list[Append] = field(default_factory=list)
    shown: CurrentRound | None = None
    unplayable: CurrentRound | None = None


def decide(snapshot: Snapshot, command: Command | None = None) -> Decision:
    """Work out what to store, which round to show and what to tell the arbiter.

    A command gives only its actions, or raises. Decide again on the state that they lead to.
    """
    match command:
        case Command.PUBLISH:
            return Decision(commands.publish(snapshot))
        case Command.UNPUBLISH:
            return Decision(commands.unpublish(snapshot))
        case Command.REDO | Command.REDO_AND_LOCK:
            return Decision(commands.redo(snapshot, command is Command.REDO_AND_LOCK))
        case Command.REPAIR:
            return Decision(commands.repair(snapshot))
        case Command.UNDO:
            return Decision(commands.undo(snapshot))
    return _from_fixture_list(snapshot.job) or _next_step(snapshot)


def _next_step(snapshot: Snapshot) -> Decision:
    decision, job = Decision(), snapshot.job
    number = job.event.last_round
    if lock := snapshot.state.locked(number + 1):
        return _locked(decision, snapshot, lock)
    if number and (action := follow_host(snapshot)):
        decision.actions.append(action)
        snapshot = action.applied_to(snapshot)
    lock = snapshot.state.locked(number)
    if lock and awaits_import(snapshot, lock):
        return _locked(decision, snapshot, lock)
    try:
        if lock and not open_games(job.to_pair) and not _is_round_robin(job):
            _require_announced_boards(job, snapshot.restored(lock).pairing)
        return _draft(decision, snapshot, job.pair())
    except NotReady as waiting:
        decision.headline = (
            f"Waiting for round {number} to be complete." if number else "Waiting to pair."
        )
        lines = [*waiting.notice.message.split("\n"), waiting.notice.remedy]
        decision.awaited += filter(None, lines)
    except NothingToPair as reason:
        first = min((game.round for game in open_games(job.event)), default=0)
        awaited = list(open_boards(job.event.after_round(first)))
        return replace(decision, headline=str(reason), awaited=awaited, nothing_to_pair=True)
    except PairwatchError as problem:
        return replace(decision, headline=f"Round {number + 1} is not paired.", problems=[problem])
    return _playing(decision, snapshot, lock) if lock else decision


def _is_round_robin(job: Job) -> bool:
    """Whether the next round follows a schedule, which also knows the games that lack a row."""
    with suppress(PairwatchError):
        return job.structure() is Structure.ROUND_ROBIN
    return False


def _from_fixture_list(job: Job) -> Decision | None:
    """The round that is due, where the files hold later ones too. There is nothing to lock."""
    with suppress(PairwatchError):
        if _is_round_robin(job) and (due := job.pair()).round < job.event.last_round:
            games = (game for game in open_games(job.event) if game.round <= due.round)
            return Decision(
                headline=f"Round {due.round} is next in the fixture list.",
                awaited=[lacks_result(job.event, game) for game in games],
                shown=CurrentRound(due, RoundStage.PLAYING, importable=False),
            )
    return None


def _draft(decision: Decision, snapshot: Snapshot, pairing: Pairing) -> Decision:
    """The next round while nothing locks it. Any change makes a new draft."""
    job, number = snapshot.job, pairing.round
    # Nobody is there to read a warning, so the daemon does not pair on an assumed score.
    if not why_round_robin(job.event, job.settings.options):
        require_bye_value(job.event, job.merged.readings, job.settings)
    if job.event.last_round:
        messages.broken_rules(decision, job, job.to_pair, job.event.last_round)
    draft = snapshot.state.draft(number)
    earlier = snapshot.restored(draft) if draft and snapshot.has_copy(draft) else None
    if not (draft and earlier and _is_unchanged(earlier, pairing)):
        copy, count = stored(pairing, job.event), draft.number + 1 if draft else 1
        draft = Draft(number, digest_of(copy), snapshot.basis(number), snapshot.made_from, count)
        decision.actions.append(action := Append(draft, copy))
        snapshot = action.applied_to(snapshot)
    decision.headline = f"{pairing.headline} PROVISIONAL: draft {draft.number}."
    messages.draft_changes(decision, snapshot, pairing)
    return replace(decision, shown=CurrentRound(pairing, RoundStage.DRAFT, draft.number))


def _locked(decision: Decision, snapshot: Snapshot, lock: Lock) -> Decision:
    """A locked round that the host's file does not show as we have it."""
    job, locked = snapshot.job, snapshot.restored(lock)
    pairing = locked.pairing
    messages.changed_names(decision, locked)
    if faults := snapshot.faults(locked) or snapshot.undecided_ties(lock.round):
        messages.impossible_round(decision, snapshot, pairing, faults)
        decision.alarms.append("Its import file has been withdrawn.")
        decision.unplayable = marks.with_faults(snapshot, lock, faults)
        return replace(decision, headline=f"ROUND {lock.round} CANNOT BE PLAYED AS ANNOUNCED.")
    decision.headline = f"Round {lock.round} is locked, and stands."
    messages.redo_changes(decision, job.event, pairing, _paired_again(job, lock.round))
    before = job.after_round(lock.round - 1).to_pair
    messages.broken_rules(decision, job, pairing.added_to(before), lock.round)
    if lock.mirrors_host:
        decision.steps.append(
            joined(
                f"An earlier file showed round {lock.round} paired, and the present one does not.",
                "If this is an old export, export again.",
                or_pair_again("If you took the pairing back,", " for a new import file"),
            )
        )
    return replace(
        decision, shown=CurrentRound(pairing, RoundStage.LOCKED, importable=not lock.mirrors_host)
    )


def _playing(decision: Decision, snapshot: Snapshot, lock: Lock) -> Decision:
    """A round that is in the host's file, and lacks results."""
    job, locked = snapshot.job, snapshot.restored(lock)
    pairing = locked.pairing
    decision.headline += " Its pairing is locked."
    messages.changed_names(decision, locked)
    unplayed = all(game.is_open for game in job.event.games_in(lock.round))
    shown = CurrentRound(pairing, RoundStage.PLAYING, importable=False)
    if unplayed and (faults := snapshot.faults(locked)):
        messages.impossible_round(decision, snapshot, pairing, faults)
        shown = replace(shown, marked=marks.with_faults(snapshot, lock, faults).marked)
    else:
        messages.broken_rules(decision, job, job.to_pair, lock.round)
        messages.late_withdrawals(decision, job.event, lock.round)
        messages.host_changes(decision, snapshot, pairing)
        if unplayed and lock.basis != snapshot.basis(lock.round):
            messages.redo_changes(decision, job.event, pairing, _paired_again(job, lock.round))
    return replace(decision, shown=shown)


def _require_announced_boards(job: Job, announced: Pairing) -> None:
    """A table of results may lack whole boards, which only the locked pairing can show."""
    event, number = job.event, announced.round
    present = present_by_round(event)[number] | event.ids_sitting_out(number)
    lines = [
        lacks_result(event, Game(number, board.home, board.away, board=place))
        for place, board in enumerate(announced.boards, 1)
        if not board.entrants & present
    ]
    if not event.origin.entrants_listed:
        lines += [
            f"Round {number} has no row for the bye of {event.by_id[entrant].name}."
            for entrant in announced.byes
            if entrant not in present
        ]
    if lines:
        raise NotReady("\n".join(lines), "Add the rows, or declare those entrants absent.")


def _paired_again(job: Job, number: int) -> Pairing | PairwatchError:
    """What pairing a round now would give, or why it cannot be done."""
    try:
        return job.after_round(number - 1).pair()
    except PairwatchError as reason:
        return reason


def _is_unchanged(old: RestoredPairing, new: Pairing) -> bool:
    same = same_order(old.pairing, new) and old.pairing.system == new.system
    same = same and [b.games for b in old.pairing.boards] == [b.games for b in new.boards]
    return same and not (old.missing or old.renumbered)
