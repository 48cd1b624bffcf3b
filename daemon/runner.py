"""One event's work in a pass: run the job and deliver what it gives."""

from contextlib import suppress
from dataclasses import replace

from pairwatch.core.errors import FileAccessError, PairwatchError, only_named_errors
from pairwatch.core.progress import count_results, latest_result
from pairwatch.core.results import Standings
from pairwatch.daemon.inputs import staleness
from pairwatch.daemon.inputs.grouping import UNREAD, Group
from pairwatch.daemon.outputs import exports
from pairwatch.daemon.outputs.outbox import ROUND, SET_ASIDE, STATUS, Outbox
from pairwatch.daemon.outputs.status import EventStatus, Shown
from pairwatch.daemon.rounds.commands import Order
from pairwatch.daemon.rounds.decide import Rounds
from pairwatch.daemon.state.event_state import Entry
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.locks import Ledger
from pairwatch.daemon.state.replay import job_of, recorded
from pairwatch.daemon.state.stored_pairing import opening_digest

_STOPPED = "Stopped by a problem. The last good outputs stay."


class Desk:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.outbox = Outbox(journal)
        self.status: EventStatus | None = None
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

    def update(self, group: Group, order: Order | None = None) -> EventStatus:
        """Bring the outputs up to date. An order that cannot be carried out raises."""
        status = EventStatus(group.title, self.journal.event)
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

    def report(self, status: EventStatus) -> None:
        self.status, self.page_due, self.closed = status, True, False
        try:
            self.outbox.put(STATUS, status.render())
        except PairwatchError as problem:
            status.problems.append(problem)

    def _run(self, group: Group, status: EventStatus, order: Order | None) -> None:
        job = group.job()
        job = replace(job, event=job.so_far)  # looking back would offer a round already played
        made_from = recorded(self.journal, group.title, job, group.configuration)
        ledger = Ledger(self.journal, job, made_from)
        if order:
            order(ledger)
        staleness.refuse_to_go_back(self.journal, job)
        staleness.refuse_old_numbers(self.journal, job)
        standings = job.standings()
        status.notes += (*map(str, job.notices), *staleness.lost_results(self.journal, job))
        shown = None if group.overtaken_by else Rounds(ledger, status).decide()
        if group.overtaken_by:
            status.headline = f"Not paired: {group.overtaken_by} has this event with more rounds."
        status.steps += staleness.overlooked(group, job)
        files = _files(ledger, shown, standings, status)
        status.notes += (*(shown.pairing.notes if shown else ()), *standings.notes)
        status.job, status.shown, status.standings = job, shown, standings
        status.problems += self.outbox.deliver(
            files,
            made_from=made_from,
            offer=_offer(ledger, shown),
            reached=latest_result(job.so_far),
            results=count_results(job.so_far),
            opening=opening_digest(job.so_far),
        )
        status.steps += [
            f'{name} was changed by hand, and is now in "{SET_ASIDE}". If it holds results, move '
            "it into the watched folder."
            for name in self.outbox.set_aside(job.event.last_round + 1)
        ]

    def _hold(self, group: Group, status: EventStatus) -> None:
        """Keep the last good outputs, except for an import file that would now do harm."""
        status.headline = _STOPPED
        with suppress(PairwatchError), only_named_errors():
            outputs = self.journal.recall().outputs
            if self.status and self.status.job:
                status.job, status.shown = self.status.job, self.status.shown
                status.standings = self.status.standings
            if (offer := outputs.get("offer")) and staleness.is_outdated(
                self.journal, offer, group
            ):
                status.shown = None
                status.alarms.append(
                    f"The import file of round {offer['round']} is outdated, and is withdrawn."
                )
                status.problems += self.outbox.withdraw(ROUND)
            if not status.job and "made_from" in outputs:
                status.job = job_of(self.journal, outputs["made_from"])
                status.standings = status.job.standings()


def _files(
    ledger: Ledger, shown: Shown | None, standings: Standings, status: EventStatus
) -> dict[str, bytes]:
    job = ledger.job
    files = exports.import_files(job, shown, status) if shown and shown.importable else {}
    files |= exports.standings_files(job, standings, status)
    if shown and (shown.importable or ledger.draft(shown.pairing.round)):
        files[exports.PAIRINGS] = exports.pairings_json(job, shown)
    return files


def _offer(ledger: Ledger, shown: Shown | None) -> Entry | None:
    """What the journal keeps of the round that can be imported."""
    if not (shown and shown.importable):
        return None
    number = shown.pairing.round
    entry = ledger.standing(number) or ledger.draft(number) or {}
    return {"round": number, "pairing": entry["pairing"], "draft": shown.draft}
