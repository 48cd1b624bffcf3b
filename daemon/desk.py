"""One event's work in a pass: run the job and deliver what it gives."""

from pathlib import Path

from pairwatch.adapters import formats
from pairwatch.core.errors import NothingToPair, NotReady, PairwatchError, only_named_errors
from pairwatch.core.results import Pairing
from pairwatch.daemon.grouping import Group
from pairwatch.daemon.job import Job, prepare
from pairwatch.daemon.journal import Journal
from pairwatch.daemon.outbox import STATUS, Outbox
from pairwatch.daemon.settings.keys import Settings
from pairwatch.daemon.status import Status


class Desk:
    def __init__(self, root: Path, journal: Journal) -> None:
        self.journal = journal
        self.status: Status | None = None
        self._outbox = Outbox(root, journal)
        self._done: object = None

    def update(self, group: Group, settings: Settings) -> bool:
        """Bring the outputs up to date. Return whether there was anything to do."""
        files = [(found.name, found.digest) for found in (*group.files, *group.passed_over)]
        work = (files, [str(problem) for problem in group.problems], settings)
        if work == self._done and self._outbox.is_intact():
            return False
        self._done = work
        status = self.status = Status(group.title, self.journal.event)
        status.read, status.passed_over = group.files, group.passed_over
        status.problems += group.problems
        try:
            with only_named_errors():
                if not group.problems:
                    self._run(group, prepare(group.readings, settings), status)
        except PairwatchError as problem:
            status.problems.append(problem)
            status.headline = ""
        status.headline = status.headline or "Stopped by a problem. The last good outputs stay."
        try:
            self._outbox.put(STATUS, status.render())
        except PairwatchError as problem:
            status.problems.append(problem)
        if any(problem.exit_code == 5 for problem in status.problems):
            self._done = None  # a locked file or a full disk is tried again in the next pass
        return True

    def _run(self, group: Group, job: Job, status: Status) -> None:
        status.notes += map(str, job.notices)
        pairing = _pairing(job, status)
        standings = job.standings()
        status.notes += standings.notes
        host = max(reversed(job.readings), key=lambda one: (one.whole, one.event.last_round))
        files = {}
        for name in dict.fromkeys([host.format, job.settings.to or host.format, "json"]):
            suffix = formats.writer(name).suffix
            files[f"standings{suffix}"] = formats.write(job.report(standings=standings), name).data
            if pairing:
                written = formats.write(job.report(pairing), name)
                stem = f"pairings-round-{pairing.round}-{pairing.system}"
                files["pairings.json" if name == "json" else stem + suffix] = written.data
                status.notes += written.losses
                if name == host.format:
                    status.steps.append(f"The round is in {stem}{suffix}.")
        inputs = {found.name: found.digest for found in group.files}
        status.problems += self._outbox.deliver(files, inputs=inputs)


def _pairing(job: Job, status: Status) -> Pairing | None:
    try:
        pairing = job.pair()
    except NotReady as waiting:
        status.headline = f"Waiting for round {job.event.last_round} to be complete."
        status.awaited += [*waiting.notice.message.split("\n"), waiting.notice.remedy]
    except NothingToPair as reason:
        status.headline = str(reason)
    except PairwatchError as problem:
        status.headline = f"Round {job.event.last_round + 1} is not paired."
        status.problems.append(problem)
    else:
        status.headline = pairing.headline
        status.notes += pairing.notes
        return pairing
    return None
