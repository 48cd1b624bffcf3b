"""An event's drafts and locks, seen in the start numbers of today's files."""

from dataclasses import astuple, replace
from pathlib import Path

from pairwatch.core.errors import NoLegalPairing, PairwatchError
from pairwatch.core.model import Pin
from pairwatch.core.pairing.repair import smallest_repair
from pairwatch.core.pairing.review import impossibilities
from pairwatch.core.results import Pairing
from pairwatch.daemon.state.event_state import Entry
from pairwatch.daemon.state.journal import Journal, journals
from pairwatch.daemon.state.stored_pairing import (
    Issued,
    opening_digest,
    restored,
    results_digest,
    stored,
)
from pairwatch.job.files import watched_root
from pairwatch.job.prepare import Job

HOST = "host"  # the cause of a lock, and the system of a round that we did not pair


class Ledger:
    def __init__(self, journal: Journal, job: Job, made_from: Entry) -> None:
        self.journal, self.job = journal, job
        self.memory = journal.recall()
        self._made_from = made_from

    def issued(self, entry: Entry) -> Issued:
        return restored(self.journal.copy(entry["pairing"]), self.job.event)

    def standing(self, number: int) -> Entry | None:
        return next(reversed(self.memory.standing[number]), None)

    def draft(self, number: int) -> Entry | None:
        return next(reversed(self.memory.drafts[number]), None)

    def record(self, kind: str, pairing: Pairing, **facts: object) -> Entry:
        basis = facts.pop("basis", None) or self.basis(pairing.round)
        facts = {"basis": basis, "made_from": self._made_from, **facts}
        digest = self.journal.keep(stored(pairing, self.job.event))
        return self.journal.append(kind, round=pairing.round, pairing=digest, **facts)

    def basis(self, number: int) -> str:
        """A digest of the results on which a round is paired."""
        return results_digest(self.job.after_round(number - 1).to_pair)

    def hosts_digest(self, number: int) -> str:
        """A digest of a round as the host's file has it, results and all."""
        games = tuple(game for game in self.job.event.games if game.round == number)
        return results_digest(replace(self.job.event, games=games))

    def faults(self, issued: Issued) -> list[str]:
        """Why a pairing cannot be played today."""
        before = self.job.after_round(issued.pairing.round - 1)
        try:
            faults = impossibilities(
                before.to_pair, issued.pairing, before.structure(), before.settings.options
            )
        except PairwatchError:
            faults = []  # the kind of event is not known, so neither are its rules
        return [*(f"{name} is no longer in the files." for name in issued.strangers), *faults]

    def repair(self, announced: Pairing) -> tuple[Pairing, tuple[Pin, ...]]:
        before = self.job.after_round(announced.round - 1)
        structure, options = before.structure(), before.settings.options
        return smallest_repair(
            before.to_pair,
            announced,
            lambda part: not impossibilities(before.to_pair, part, structure, options),
            lambda event: before.pair(event.constraints.pins),
        )

    def replace_standing(self, pairing: Pairing, cause: str, pins: tuple[Pin, ...] | None) -> None:
        kept = None if pins is None else [astuple(pin) for pin in pins]
        self.record("lock", pairing, cause=cause, pins=kept, over=self.hosts_digest(pairing.round))


def standing_pairing(job: Job) -> Pairing | None:
    """The next round as a daemon has locked it, if the job's files lie in a watched folder."""
    files = [Path(reading.source.name) for reading in job.readings]
    root = watched_root(files[0])
    if root is None:
        return None
    paths, opening = {path.resolve() for path in files}, opening_digest(job.event)
    for journal in journals(root):
        ledger = Ledger(journal, job, {})
        entry = ledger.standing(job.event.last_round + 1)
        same = ledger.memory.outputs.get("opening") == opening
        if entry and same and paths & {root / name for name in ledger.memory.inputs}:
            issued = ledger.issued(entry)
            if faults := ledger.faults(issued):
                raise NoLegalPairing(
                    f"Round {entry['round']} is locked, but has become impossible. {faults[0]}",
                    "Add --repair for the least change, or --redo to pair it all again.",
                )
            return issued.pairing
    return None
