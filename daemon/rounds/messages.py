"""What the arbiter is told about a round. Each function adds its lines to `told`."""

from contextlib import suppress

from pairwatch.core.advice import Advice, Widget, joined
from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import Tournament
from pairwatch.core.pairing import review
from pairwatch.core.progress import open_games
from pairwatch.core.results import Pairing
from pairwatch.core.wording import listed
from pairwatch.daemon.outputs.status import SMALLEST_REPAIR, StatusText
from pairwatch.daemon.rounds.diff import changed_boards, same_boards
from pairwatch.daemon.state.records import Cause
from pairwatch.daemon.state.snapshot import Snapshot
from pairwatch.daemon.state.stored_pairing import RestoredPairing
from pairwatch.job.prepare import Job


def impossible_round(told: StatusText, snapshot: Snapshot, old: Pairing, faults: list[str]) -> None:
    told.alarms += [f"Round {old.round} is locked, but has become impossible.", *faults]
    try:
        repaired, _ = snapshot.repair(old)
    except PairwatchError as reason:
        told.alarms.append(joined("No repair can be proposed yet.", str(reason)))
        return
    told.repair = repaired
    told.changes[SMALLEST_REPAIR] = changed_boards(snapshot.job.event, old, repaired)
    told.steps.append(
        Advice(
            'Run "pairwatch pair --repair FOLDER" to take the repair below, '
            'or "pairwatch pair --redo FOLDER" to pair the whole round again.'
        )
    )


def changed_names(told: StatusText, locked: RestoredPairing) -> None:
    told.changes["Names changed since the round was locked"] = list(map(str, locked.inexact))


def draft_changes(told: StatusText, snapshot: Snapshot, pairing: Pairing) -> None:
    for previous in snapshot.state.drafts[pairing.round][:-1]:
        if not snapshot.has_copy(previous):
            told.alarms.append(
                f"The copy of draft {previous.number} is damaged, so the boards that have changed "
                "since cannot be listed. Use the new draft, and publish it when it is right."
            )
            continue
        earlier = snapshot.restored(previous)
        told.earlier_draft = earlier.pairing
        told.changes[f"Changed since draft {previous.number}"] = [
            *changed_boards(snapshot.job.event, earlier.pairing, pairing),
            *(f"No longer in the files: {name}" for name in earlier.missing),
            *["The start numbers have changed."] * earlier.renumbered,
        ]


def redo_changes(
    told: StatusText, event: Tournament, locked: Pairing, fresh: Pairing | PairwatchError
) -> None:
    if isinstance(fresh, PairwatchError):
        told.notes.append(joined("The round could not be paired again now.", str(fresh)))
        return
    if not same_boards(fresh, locked):
        heading = joined(
            "Pairing again would change these boards", Advice('("pairwatch pair --redo FOLDER")')
        )
        told.changes[heading] = changed_boards(event, locked, fresh)
    if left_out := set(review.paired_entrants(fresh)) - set(review.paired_entrants(locked)):
        names = listed(event.by_id[entrant].name for entrant in sorted(left_out))
        told.notes.append(f"Without a board in the locked round: {names}.")


def host_changes(told: StatusText, snapshot: Snapshot, hosts: Pairing) -> None:
    locks = (lock for lock in snapshot.state.locks[hosts.round][::-1] if lock.cause != Cause.HOST)
    ours = next(locks, None) or snapshot.state.draft(hosts.round)
    if ours and snapshot.has_copy(ours):
        changes = changed_boards(snapshot.job.event, snapshot.restored(ours).pairing, hosts)
        told.changes["Your file differs from the round we offered, and wins"] = changes


def late_withdrawals(told: StatusText, event: Tournament, number: int) -> None:
    waiting = {side for game in open_games(event) for side in (game.home, game.away)}
    earlier = Advice(
        f'add "round: {number}" to their withdrawal.',
        f"withdraw them from round {number} under Entrants.",
        Widget.ENTRANTS,
    )
    told.steps += [
        joined(
            f"{entrant.name} is withdrawn after round {number}, but still has a game in it.",
            "If they will not play it, enter a forfeit, or",
            earlier,
        )
        for entrant in event.entrants
        if entrant.withdrawn_from == number + 1 and entrant.id in waiting
    ]


def broken_rules(told: StatusText, job: Job, event: Tournament, number: int) -> None:
    before = job.after_round(number - 1)
    with suppress(PairwatchError):
        broken = review.broken_rules(event, number, before.structure(), before.settings.options)
        told.notes += [f"Round {number} breaks a rule: {rule}" for rule in broken]
