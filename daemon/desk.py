"""One event's work in a pass: run the job and deliver what it gives."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pairwatch.core.errors import FileAccessError, InputError, PairwatchError, only_named_errors
from pairwatch.core.progress import latest_result
from pairwatch.core.wording import counted
from pairwatch.daemon import handback
from pairwatch.daemon.files import digest_of
from pairwatch.daemon.grouping import UNREAD, Group
from pairwatch.daemon.issued import identified, opening_digest, restored
from pairwatch.daemon.job import Job
from pairwatch.daemon.journal import STATE_FOLDER, Journal
from pairwatch.daemon.kinship import has_only_numbers
from pairwatch.daemon.ledger import Ledger
from pairwatch.daemon.memory import Entry
from pairwatch.daemon.orders import Order
from pairwatch.daemon.outbox import ROUND, SET_ASIDE, STATUS, Outbox
from pairwatch.daemon.provenance import job_of, recorded
from pairwatch.daemon.rounds import Rounds
from pairwatch.daemon.status import Status

_STOPPED = "Stopped by a problem. The last good outputs stay."


class Desk:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.outbox = Outbox(journal)
        self.status: Status | None = None
        self.key = journal.key()
        self.closed = False  # its event has left the folder, and that has been dealt with
        self.page_due = False
        self.saved = 0.0  # when the event's newest file was
        self._done: object = None

    def is_in_use(self, keys: set[str]) -> bool:
        """Say whether its name is taken. That of a file which was never read is not, for long."""
        return self.key in keys or not self.key.endswith(UNREAD)

    def is_current(self, group: Group) -> bool:
        if self.closed:
            return False
        return self._done == (group.fingerprint, self.journal.stamp()) and self.outbox.is_intact()

    def update(self, group: Group, order: Order | None = None) -> Status:
        """Bring the outputs up to date. An order that cannot be carried out raises."""
        status = Status(group.title, self.journal.event)
        status.read, status.passed_over, self.saved = group.files, group.passed_over, group.saved
        try:
            with only_named_errors():
                if self.journal.recall().key != group.key:
                    self.journal.append("event", key=group.key, title=group.title)
                self._run(group, status, order)
        except PairwatchError as problem:
            if order:
                raise
            status = replace(status, headline="", steps=[], problems=[problem, *group.problems[1:]])
        if not status.headline:
            self._hold(group, status)
        status.problems += group.doubts
        self.report(status)
        # A locked file or a full disk is tried again in the next pass.
        retry = any(isinstance(problem, FileAccessError) for problem in status.problems)
        self._done = None if retry else (group.fingerprint, self.journal.stamp())
        return status

    def report(self, status: Status) -> None:
        self.status, self.page_due, self.closed = status, True, False
        try:
            self.outbox.put(STATUS, status.render())
        except PairwatchError as problem:
            status.problems.append(problem)

    def _run(self, group: Group, status: Status, order: Order | None) -> None:
        job = group.job()
        job = replace(job, event=job.so_far)  # looking back would offer a round already played
        made_from = recorded(self.journal, group.title, job, group.configuration)
        ledger = Ledger(self.journal, job, made_from)
        if order:
            order(ledger)
        results = [game for game in job.so_far.games if not game.is_open]
        self._refuse_to_go_back(job, len(results))
        self._refuse_old_numbers(job)
        standings = job.standings()
        status.notes += map(str, job.notices)
        if (lost := ledger.memory.results - len(results)) > 0:
            status.notes.append(
                f"The files have {counted(lost, 'result')} fewer than they once had. If that is "
                f"not meant, export again; the earlier files are kept in {STATE_FOLDER}/copies."
            )
        shown = None if group.overtaken_by else Rounds(ledger, status).decide()
        if group.overtaken_by:
            status.headline = f"Not paired: {group.overtaken_by} has this event with more rounds."
        status.steps += _overlooked(group, job)
        files = handback.import_files(job, shown, status) if shown and shown.importable else {}
        offer = None
        if shown and shown.importable:
            entry = ledger.standing(shown.pairing.round) or ledger.draft(shown.pairing.round) or {}
            offer = {
                "round": shown.pairing.round,
                "pairing": entry["pairing"],
                "draft": shown.draft,
            }
        files |= handback.standings_files(job, standings, status)
        if shown and (shown.importable or ledger.draft(shown.pairing.round)):
            files[handback.PAIRINGS] = handback.pairings_json(job, shown)
        status.notes += (*(shown.pairing.notes if shown else ()), *standings.notes)
        status.job, status.shown, status.standings = job, shown, standings
        status.problems += self.outbox.deliver(
            files,
            made_from=made_from,
            offer=offer,
            reached=latest_result(job.so_far),
            results=len(results),
            opening=opening_digest(job.so_far),
        )
        status.steps += [
            f'{name} was changed by hand, and is now in "{SET_ASIDE}". If it holds results, move '
            "it into the watched folder."
            for name in self.outbox.set_aside(job.event.last_round + 1)
        ]

    def _refuse_to_go_back(self, job: Job, results: int) -> None:
        memory = self.journal.recall()
        if job.so_far.last_round < memory.reached and results < memory.results:
            raise InputError(
                f"The files end at round {job.so_far.last_round}, but results of round "
                f"{memory.reached} were read before. This is an old export, or a file is gone.",
                'Export again. If you did take those rounds back, run "pairwatch pair --redo" on '
                "this event. A new event needs a new name or folder.",
            )

    def _refuse_old_numbers(self, job: Job) -> None:
        """A file of start numbers alone names other people once the list is renumbered."""
        memory = self.journal.recall()
        digests = {one.source.name: digest_of(one.source.data) for one in job.readings}
        old = [
            one
            for one in job.readings
            if has_only_numbers(one)
            and memory.inputs.get(one.source.name) == digests[one.source.name]
        ]
        if not old or digests.items() <= memory.inputs.items():
            return
        then = job_of(self.journal, memory.outputs["made_from"]).so_far
        moved = {was for was, now in identified(then.entrants, job.so_far).items() if was != now}
        if stale := next((one for one in old if moved & one.event.by_id.keys()), None):
            raise InputError(
                "The start numbers have changed since this file was exported.",
                "Export the pairings of every round again, and remove any older pairing files.",
                stale.source.name,
            )

    def _hold(self, group: Group, status: Status) -> None:
        """Keep the last good outputs, except for an import file that would now do harm."""
        status.headline = _STOPPED
        with suppress(PairwatchError), only_named_errors():
            outputs = self.journal.recall().outputs
            if self.status and self.status.job:
                status.job, status.shown = self.status.job, self.status.shown
                status.standings = self.status.standings
            if (offer := outputs.get("offer")) and self._is_outdated(offer, group):
                status.shown = None
                status.alarms.append(
                    f"The import file of round {offer['round']} is outdated, and is withdrawn."
                )
                status.problems += self.outbox.withdraw(ROUND)
            if not status.job and "made_from" in outputs:
                status.job = job_of(self.journal, outputs["made_from"])
                status.standings = status.job.standings()

    def _is_outdated(self, offer: Entry, group: Group) -> bool:
        data = self.journal.copy(offer["pairing"])
        read_before = self.journal.recall().inputs
        for found in group.files:
            if (reading := found.reading) and read_before.get(found.name) != found.digest:
                numbers = reading.lists_entrants and reading.numbered
                issued = restored(data, reading.event)
                current = reading.event.last_round in (0, offer["round"] - 1)
                moved = numbers and current and (issued.renumbered or issued.strangers)
                if reading.event.last_round >= offer["round"] or moved:
                    return True
        return False


def _overlooked(group: Group, job: Job) -> Iterator[str]:
    """The newest saves that the arbiter may believe were used."""
    newest = group.files[-1]
    reading = newest.reading
    if reading and reading.whole and reading.event.last_round < job.event.last_round:
        rivals = (one for one in job.readings if one.whole and one.format == reading.format)
        if any(one.event.last_round > reading.event.last_round for one in rivals):
            yield (
                f"{newest.name} is the newest file, but another has more rounds and is used. Make "
                "corrections in that one. A new event needs a new name, date or subfolder."
            )
    for found in group.passed_over:
        if found.format and found.saved >= newest.saved:
            yield f"If {found.name} is this event's, export it again: it cannot be read."
