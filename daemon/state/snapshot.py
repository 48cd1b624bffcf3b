"""An event's drafts and locks, read against today's files."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pairwatch.core.errors import NoLegalPairing, PairwatchError
from pairwatch.core.model import Pin, Structure
from pairwatch.core.pairing.repair import smallest_repair
from pairwatch.core.pairing.review import undecided_ties, why_unplayable
from pairwatch.core.results import Pairing
from pairwatch.daemon.state.digests import results_digest
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.journal import Journal, lost_lock
from pairwatch.daemon.state.records import PairedRound, Provenance
from pairwatch.daemon.state.stored_pairing import RestoredPairing, restored
from pairwatch.job.prepare import Job


@dataclass(frozen=True)
class Snapshot:
    """An event's stored state beside today's job. Its methods read and write no file."""

    state: EventState
    job: Job
    # The stored pairings by digest. One that could not be read is left out.
    copies: Mapping[str, bytes] = field(default_factory=dict)
    made_from: Provenance = field(default_factory=Provenance)

    def has_copy(self, record: PairedRound) -> bool:
        return record.pairing in self.copies

    def copy(self, record: PairedRound) -> bytes:
        if not self.has_copy(record):
            raise lost_lock(f"the pairing of round {record.round}")
        return self.copies[record.pairing]

    def restored(self, record: PairedRound) -> RestoredPairing:
        return restored(self.copy(record), self.job.event)

    def basis(self, number: int) -> str:
        """A digest of the results on which a round is paired."""
        return results_digest(self.job.after_round(number - 1).to_pair)

    def host_digest(self, number: int) -> str:
        """A digest of a round's games and results in the host's file."""
        games = tuple(self.job.event.games_in(number))
        return results_digest(replace(self.job.event, games=games))

    def faults(self, stored: RestoredPairing) -> list[str]:
        """Why a stored pairing cannot be played today."""
        before = self.job.after_round(stored.pairing.round - 1)
        try:
            faults = why_unplayable(
                before.to_pair, stored.pairing, before.structure(), before.settings.options
            )
        except PairwatchError:
            faults = []  # the kind of event is not known, so neither are its rules
        return [*(f"{name} is no longer in the files." for name in stored.missing), *faults]

    def undecided_ties(self, number: int) -> list[str]:
        """The ties before a round that a correction has left without a winner."""
        before = self.job.after_round(number - 1)
        with suppress(PairwatchError):
            if before.structure() is Structure.KNOCKOUT:
                return undecided_ties(before.to_pair, before.settings.options)
        return []

    def repair(self, announced: Pairing) -> tuple[Pairing, tuple[Pin, ...]]:
        before = self.job.after_round(announced.round - 1)
        structure, options = before.structure(), before.settings.options
        return smallest_repair(
            before.to_pair,
            announced,
            lambda part: not why_unplayable(before.to_pair, part, structure, options),
            lambda event: before.pair(event.constraints.pins),
        )


def take_snapshot(journal: Journal, job: Job, made_from: Provenance) -> Snapshot:
    """Read the state, and the stored pairings of the job's latest round and the next."""
    state, copies = journal.state(), {}
    for number in (job.event.last_round, job.event.last_round + 1):
        for record in (*state.drafts.get(number, ()), *state.locks.get(number, ())):
            with suppress(PairwatchError, ValueError):
                copies[record.pairing] = journal.copy(record.pairing)
    return Snapshot(state, job, copies, made_from)


def locked_pairing(journal: Journal, job: Job) -> Pairing | None:
    """The job's next round, if the journal has locked it. Raises if it cannot be played."""
    lock = journal.state().locked(job.event.last_round + 1)
    if journal.state().lost:
        raise lost_lock("whether a round was locked")
    if lock is None:
        return None
    snapshot = take_snapshot(journal, job, lock.made_from)
    stored = snapshot.restored(lock)
    if faults := snapshot.faults(stored) or snapshot.undecided_ties(lock.round):
        raise NoLegalPairing(
            f"Round {lock.round} is locked, but has become impossible. {faults[0]}",
            "Add --repair for the least change, or --redo to pair it all again.",
        )
    return replace(stored.pairing, notes=(*stored.pairing.notes, *map(str, stored.inexact)))
