"""One event's work in a pass: run the job and deliver what it gives."""

from contextlib import suppress
from dataclasses import replace

from pairwatch.core.advice import joined
from pairwatch.core.errors import FileAccessError, PairwatchError, only_named_errors
from pairwatch.core.progress import count_results, latest_result
from pairwatch.daemon.inputs import staleness
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.inputs.keys import is_unread
from pairwatch.daemon.inputs.lost_rounds import (
    lost_rounds,
    refuse_lost_entry_list,
    refuse_lost_rounds,
    refuse_old_export,
)
from pairwatch.daemon.inputs.start_numbers import refuse_mixed_numbers
from pairwatch.daemon.outputs import exports
from pairwatch.daemon.outputs.outbox import IMPORT_PREFIX, PAGE, ROUND_PREFIX, SET_ASIDE, Outbox
from pairwatch.daemon.outputs.schedule import schedule_files
from pairwatch.daemon.outputs.status import CurrentRound, EventStatus, RoundStage
from pairwatch.daemon.rounds import marks
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.rounds.decide import Decision, decide
from pairwatch.daemon.rounds.kept import kept_options
from pairwatch.daemon.state.digests import opening_digest
from pairwatch.daemon.state.journal import DataLost, Journal, lost_lock
from pairwatch.daemon.state.other_folders import take_over_lock
from pairwatch.daemon.state.records import Identity, Lock, Offer, Outputs, Provenance, Rewind
from pairwatch.daemon.state.replay import job_of, keep_inputs, recorded_job
from pairwatch.daemon.state.snapshot import take_snapshot
from pairwatch.job.prepare import Job

_STOPPED = "Stopped by a problem. The last good outputs stay."
_RECOVERED = "The journal was damaged or missing. The current round was recovered as it stood."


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
        self._recovered = False  # the journal had to be mended in this run

    def is_in_use(self, keys: set[str]) -> bool:
        """Say whether its `out/` name is taken. An unreadable file frees the name when it goes."""
        return self.key in keys or (bool(self.key) and not is_unread(self.key))

    def is_current(self, group: Group) -> bool:
        if self.closed:
            return False
        return self._done == (group.fingerprint, self.journal.stamp()) and self.outbox.is_intact()

    def update(self, group: Group, command: Command | None = None) -> EventStatus:
        """Bring the outputs up to date. A command that cannot be carried out raises."""
        status = EventStatus(group.title, self.journal.event)
        status.is_backup = bool(group.backup_of)
        status.read, status.unused, self.saved = group.files, group.unused, group.saved
        try:
            with only_named_errors():
                self._recovered |= self.journal.mend()
                if self.journal.state().key != group.key:
                    self.journal.append(Identity(group.key, group.title))
                self._run(group, status, command)
        except PairwatchError as problem:
            if command:
                raise
            status = replace(status, headline="", steps=[], problems=[problem, *group.problems[1:]])
            status.imports = {}
            if isinstance(problem, DataLost):
                status.alarms += [problem.notice.message, problem.notice.remedy]
                del status.problems[0]
        if not status.headline:
            self._keep_last_outputs(group, status)
        elif status.standings and status.standings.during:
            status.headline = joined(f"{status.standings.during}.", status.headline)
        if self._recovered and not self.journal.state().lost:
            status.notes.insert(0, _RECOVERED)
        status.problems += group.warnings
        self.report(status)
        if not status.job and status.headline == _STOPPED and not self.outbox.missing([PAGE]):
            self.page_due = False  # without the copies, only the old page shows the round
        # A locked file or a full disk is tried again in the next pass.
        retry = any(isinstance(problem, FileAccessError) for problem in status.problems)
        self._done = None if retry else (group.fingerprint, self.journal.stamp())
        return status

    def report(self, status: EventStatus) -> None:
        self.status, self.page_due, self.closed = status, True, False
        try:
            self.outbox.put_status(status.render())
        except PairwatchError as problem:
            status.problems.append(problem)

    def _run(self, group: Group, status: EventStatus, command: Command | None) -> None:
        job = group.job()
        earlier = self._earlier_job(job)
        redo = command in (Command.REDO, Command.REDO_AND_LOCK)
        kept, notes = kept_options(self.journal, earlier, job, redo)
        status.notes += notes
        job, made_from = self._job_with_copies(group, job, kept)
        refuse_lost_entry_list(self.journal, job)
        if other := take_over_lock(self.journal, job, made_from):
            status.notes.append(f"The round was locked while {other} was the watched folder.")
        if command:
            self._run_command(command, job, made_from)
        refuse_old_export(self.journal, job)
        staleness.ask_about_backup(self.journal, job)
        refuse_mixed_numbers(self.journal, job, group.readings)
        refuse_lost_rounds(self.journal, job)
        job.check_standings()
        status.notes += (*map(str, job.notices), *staleness.lost_results(self.journal, job))
        if earlier:
            status.steps += staleness.replaced_results(self.journal, earlier, job)
        if group.backup_of:
            status.headline = f"Not paired: this is a backup of the event in {group.backup_of}."
            status.steps.append("If it is another event, give it and its subfolder another name.")
            shown = None
        else:
            shown = self._decide_round(job, made_from, status)
        status.steps += staleness.unused_saves(group, job)
        self._deliver(job, made_from, shown, status)

    def _job_with_copies(
        self, group: Group, job: Job, kept: dict[str, str]
    ) -> tuple[Job, Provenance]:
        """The group's job with what is kept, once the journal has copies of its files."""
        if kept:
            options = {**(group.configuration.options or {}), **kept}
            group = replace(group, configuration=replace(group.configuration, options=options))
            job = group.job()
        job = replace(job, event=job.full_event)  # looking back would offer a round already played
        return job, keep_inputs(self.journal, group.title, job, group.configuration)

    def _run_command(self, command: Command, job: Job, made_from: Provenance) -> None:
        if command in (Command.REDO, Command.REDO_AND_LOCK) and lost_rounds(self.journal, job):
            self.journal.append(Rewind(job.event.last_round))
        else:
            refuse_lost_rounds(self.journal, job)
            self._carry_out(decide(take_snapshot(self.journal, job, made_from), command))

    def _decide_round(
        self, job: Job, made_from: Provenance, status: EventStatus
    ) -> CurrentRound | None:
        decision = decide(take_snapshot(self.journal, job, made_from))
        locks = any(isinstance(action.record, Lock) for action in decision.actions)
        if self.journal.state().lost and not locks:
            raise lost_lock("whether a round was locked")
        self._carry_out(decision)
        status.add(decision)
        status.unplayable = decision.unplayable
        return decision.shown

    def _deliver(
        self, job: Job, made_from: Provenance, shown: CurrentRound | None, status: EventStatus
    ) -> None:
        files, offer, state = {}, None, self.journal.state()
        if current := shown or status.unplayable:
            later_locks = state.locks.get(current.pairing.round, ())[1:]
            status.can_undo = any(lock.is_replacement for lock in later_locks)
        if shown and shown.importable:
            record = state.locked(shown.pairing.round) or state.drafts[shown.pairing.round][-1]
            offer = Offer(record.round, record.pairing, shown.draft)
            files = exports.import_files(job, shown, status)
        if shown and (offer or state.draft(shown.pairing.round)):
            files[exports.PAIRINGS] = exports.pairings_json(job, shown)
        outputs = Outputs(
            made_from=made_from,
            offer=offer,
            reached=latest_result(job.full_event),
            results=count_results(job.full_event),
            opening=opening_digest(job.full_event),
        )
        self.outbox.deliver_round(files, outputs)  # the players need not wait for the weights
        standings = job.standings()
        files |= exports.standings_files(job, standings, status) | schedule_files(job)
        status.notes += (*(shown.pairing.notes if shown else ()), *standings.notes)
        status.job, status.shown, status.standings = job, shown, standings
        status.problems += self.outbox.deliver(files, outputs)
        if unwritten := self.outbox.missing(name for name in files if "-round-" in name):
            status.alarms.append(
                f"{unwritten[0]} could not be written, and any earlier import file is withdrawn."
            )
        try:
            self.journal.save_checkpoint()
        except FileAccessError as problem:
            status.problems.append(problem)
        status.steps += [
            f'{name} was changed by hand, and is now in "{SET_ASIDE}". If it holds results, move '
            "it beside your other files."
            for name in self.outbox.set_aside(job.event.last_round + 1)
        ]

    def _earlier_job(self, job: Job) -> Job | None:
        """The last good job. After a restart it is read again, but only if it can matter."""
        if self.status and self.status.job:
            return self.status.job
        read = self.journal.state().inputs
        changed = any(read.get(one.name, one.digest) != one.digest for one in job.sources)
        return recorded_job(self.journal) if changed or job.full_event.rules.plans_ties else None

    def _carry_out(self, decision: Decision) -> None:
        for action in decision.actions:
            if action.copy:
                self.journal.keep(action.copy)
            self.journal.append(action.record)

    def _keep_last_outputs(self, group: Group, status: EventStatus) -> None:
        """Keep the last good outputs, except for an import file that would now do harm."""
        status.headline = _STOPPED
        with suppress(PairwatchError), only_named_errors():
            self._recall_last_round(status)
        if status.job and status.shown:
            event, faults = status.job.event, group.problems
            status.shown = marks.with_misspellings(status.shown, event, group.readings, faults)
        with suppress(PairwatchError), only_named_errors():
            offer = self.journal.state().outputs.offer
            unsaved = self._has_unsaved_change(group, status)
            if offer and (unsaved or staleness.is_outdated(self.journal, offer, group)):
                status.alarms.append(
                    f"The import file of round {offer.round} is outdated, and is withdrawn."
                )
                stands = unsaved and offer.draft is None
                status.problems += self.outbox.withdraw(IMPORT_PREFIX if stands else ROUND_PREFIX)
                if unsaved and status.shown and status.shown.stage is RoundStage.DRAFT:
                    status.shown = None

    def _recall_last_round(self, status: EventStatus) -> None:
        """Give a status the last good job, standings and round, after a restart from the copies."""
        if (last := self.status) and last.job:
            status.job, status.standings = last.job, last.standings
            status.shown = last.shown and replace(last.shown, marked=frozenset())
            status.unplayable = last.unplayable
        elif (made_from := self.journal.state().outputs.made_from).inputs:
            status.job = job_of(self.journal, made_from)
            status.standings = status.job.standings()
            decision = decide(take_snapshot(self.journal, status.job, made_from))
            if not decision.actions:  # or it would be a round that was never issued
                status.shown, status.unplayable = decision.shown, decision.unplayable

    def _has_unsaved_change(self, group: Group, status: EventStatus) -> bool:
        """Say whether the files have changed, and the outputs cannot follow, as on a full disk."""
        refused = any(isinstance(problem, FileAccessError) for problem in status.problems)
        if group.problems or not refused:
            return False
        made_from = self.journal.state().outputs.made_from
        now = {source.digest for source in (*group.job().sources, *group.configuration.files)}
        return now != {*made_from.inputs.values(), *made_from.settings.values()}
