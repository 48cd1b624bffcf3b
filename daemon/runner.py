"""One event's work in a pass: run the job and deliver what it gives."""

from contextlib import suppress
from dataclasses import replace

from pairwatch.core.errors import FileAccessError, PairwatchError, only_named_errors
from pairwatch.core.progress import count_results, latest_result
from pairwatch.daemon.inputs import staleness
from pairwatch.daemon.inputs.grouping import UNREAD, Group
from pairwatch.daemon.outputs import exports
from pairwatch.daemon.outputs.outbox import ROUND_PREFIX, SET_ASIDE, STATUS, Outbox
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.rounds.decide import Decision, decide
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.locks import take_snapshot
from pairwatch.daemon.state.records import Identity, Offer, Outputs
from pairwatch.daemon.state.replay import job_of, keep_inputs
from pairwatch.daemon.state.stored_pairing import opening_digest

_STOPPED = "Stopped by a problem. The last good outputs stay."


class EventRunner:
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
        """Say whether its `out/` name is taken. An unreadable file frees the name when it goes."""
        return self.key in keys or not self.key.endswith(UNREAD)

    def is_current(self, group: Group) -> bool:
        if self.closed:
            return False
        return self._done == (group.fingerprint, self.journal.stamp()) and self.outbox.is_intact()

    def update(self, group: Group, command: Command | None = None) -> EventStatus:
        """Bring the outputs up to date. A command that cannot be carried out raises."""
        status = EventStatus(group.title, self.journal.event)
        status.read, status.unused, self.saved = group.files, group.unused, group.saved
        try:
            with only_named_errors():
                if self.journal.state().key != group.key:
                    self.journal.append(Identity(group.key, group.title))
                self._run(group, status, command)
        except PairwatchError as problem:
            if command:
                raise
            status = replace(status, headline="", steps=[], problems=[problem, *group.problems[1:]])
        if not status.headline:
            self._keep_last_outputs(group, status)
        status.problems += group.warnings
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

    def _run(self, group: Group, status: EventStatus, command: Command | None) -> None:
        job = group.job()
        job = replace(job, event=job.so_far)  # looking back would offer a round already played
        made_from = keep_inputs(self.journal, group.title, job, group.configuration)
        if command:
            self._carry_out(decide(take_snapshot(self.journal, job, made_from), command))
        staleness.refuse_old_export(self.journal, job)
        staleness.refuse_old_numbers(self.journal, job)
        standings = job.standings()
        status.notes += (*map(str, job.notices), *staleness.lost_results(self.journal, job))
        if group.superseded_by:
            status.headline = f"Not paired: {group.superseded_by} has this event with more rounds."
            shown = None
        else:
            decision = decide(take_snapshot(self.journal, job, made_from))
            self._carry_out(decision)
            status.add(decision)
            shown = decision.shown
        status.steps += staleness.unused_saves(group, job)
        files, offer, state = {}, None, self.journal.state()
        if shown and shown.importable:
            record = state.locked(shown.pairing.round) or state.drafts[shown.pairing.round][-1]
            offer = Offer(record.round, record.pairing, shown.draft)
            files = exports.import_files(job, shown, status)
        files |= exports.standings_files(job, standings, status)
        if shown and (offer or state.draft(shown.pairing.round)):
            files[exports.PAIRINGS] = exports.pairings_json(job, shown)
        status.notes += (*(shown.pairing.notes if shown else ()), *standings.notes)
        status.job, status.shown, status.standings = job, shown, standings
        outputs = Outputs(
            made_from=made_from,
            offer=offer,
            reached=latest_result(job.so_far),
            results=count_results(job.so_far),
            opening=opening_digest(job.so_far),
        )
        status.problems += self.outbox.deliver(files, outputs)
        status.steps += [
            f'{name} was changed by hand, and is now in "{SET_ASIDE}". If it holds results, move '
            "it into the watched folder."
            for name in self.outbox.set_aside(job.event.last_round + 1)
        ]

    def _carry_out(self, decision: Decision) -> None:
        for action in decision.actions:
            if action.copy:
                self.journal.keep(action.copy)
            self.journal.append(action.record)

    def _keep_last_outputs(self, group: Group, status: EventStatus) -> None:
        """Keep the last good outputs, except for an import file that would now do harm."""
        status.headline = _STOPPED
        with suppress(PairwatchError), only_named_errors():
            outputs = self.journal.state().outputs
            if self.status and self.status.job:
                status.job, status.shown = self.status.job, self.status.shown
                status.standings = self.status.standings
            if (offer := outputs.offer) and staleness.is_outdated(self.journal, offer, group):
                status.shown = None
                status.alarms.append(
                    f"The import file of round {offer.round} is outdated, and is withdrawn."
                )
                status.problems += self.outbox.withdraw(ROUND_PREFIX)
            if not status.job and outputs.made_from.inputs:
                status.job = job_of(self.journal, outputs.made_from)
                status.standings = status.job.standings()
