"""Find the journal of a command's files, for its lock, its draw and any results since lost."""

from pairwatch.core.model import name_key
from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs import lost_rounds as lost
from pairwatch.daemon.inputs.keys import section_of
from pairwatch.daemon.outputs.outbox import folder_name
from pairwatch.daemon.rounds.kept import kept_options
from pairwatch.daemon.state.digests import opening_digest
from pairwatch.daemon.state.journal import Journal, journals
from pairwatch.daemon.state.replay import recorded_job
from pairwatch.job.files import path_key
from pairwatch.job.load import input_paths, watched_roots
from pairwatch.job.prepare import Job
from pairwatch.job.watched_folder import roots_above


def locking_journal(job: Job) -> Journal | None:
    """The journal of the job's event, if it holds a lock on the next round."""
    number = job.event.last_round + 1
    roots = sorted({*watched_roots(job), *roots_above(input_paths(job))})
    every = [journal for root in roots for journal in journals(root)]
    every = [journal for journal in every if _may_be_of(journal, job.section)]
    locking = [
        journal for journal in every if journal.state().locked(number) or journal.state().lost
    ]
    own = [journal for journal in every if _has_read(journal, job)] if locking else []
    for journal in sorted(locking, key=lambda journal: journal.state().outputs.time, reverse=True):
        unplayed = number > journal.state().reached
        if journal in own or (not own and unplayed and _would_read(journal, job)):
            return journal
    return None


def refuse_lost_data(job: Job) -> None:
    """Stop where the daemon does, if the job has all that is left of an event's files."""
    paths = input_paths(job)
    for journal in (journal for root in watched_roots(job) for journal in journals(root)):
        read = (journal.root / name for name in journal.state().inputs)
        is_near = any(path in paths or not path.exists() for path in read)
        if is_near and _may_be_of(journal, job.section):
            for has_lost, refuse in (
                (lost.lost_entry_list, lost.refuse_lost_entry_list),
                (lost.is_old_export, lost.refuse_old_export),
                (lost.lost_rounds, lost.refuse_lost_rounds),
            ):
                if has_lost(journal, job) and _would_read(journal, job, alone=True):
                    refuse(journal, job)


def remembered(job: Job) -> tuple[dict[str, str], list[str]] | None:
    """The options that keep the draw and the won ties as a daemon saw them, and notes on those.

    There is nothing if no daemon has seen this event.
    """
    for root in watched_roots(job):
        for journal in journals(root):
            if _may_be_of(journal, job.section) and _has_read(journal, job):
                earlier = recorded_job(journal) if job.full_event.rules.plans_ties else None
                return kept_options(journal, earlier, job)
    return None


def _may_be_of(journal: Journal, section: str) -> bool:
    """Whether the journal may be this section's.

    Sections share their files, so this goes by name.
    """
    theirs = section_of(journal.key())
    return not (section and theirs) or theirs == name_key(section)


def _has_read(journal: Journal, job: Job) -> bool:
    """Say whether the daemon read one of these paths, with the same bytes or the same round 1."""
    state = journal.state()
    if input_paths(job).isdisjoint(journal.root / name for name in state.inputs):
        return False
    same_bytes = {source.digest for source in job.sources} == set(state.inputs.values())
    return same_bytes or state.outputs.opening == opening_digest(job.full_event)


def _would_read(journal: Journal, job: Job, alone: bool = False) -> bool:
    """Say whether a daemon would give a file, new, renamed or copied, to the journal's event.

    With `alone`, it must give that event no file that the job lacks.
    """
    folder = Folder(journal.root, journal.state().outputs.made_from.options, quiet=0)
    files = [
        (file, group)
        for group in folder.events()
        for file in group.files
        if path_key(file.name).name not in group.configuration.earlier_results
    ]
    paths, digests = input_paths(job), {reading.source.digest for reading in job.readings}
    by_path = [group for file, group in files if folder.root / file.name in paths]
    groups = by_path or [group for file, group in files if file.digest in digests]
    if alone:
        partial = {group.key for file, group in files if folder.root / file.name not in paths}
        groups = [group for group in groups if group.key not in partial]
    if not journal.key():  # it is known only by its folder under `out/`
        return any(folder_name(group.title, ()) == journal.event for group in groups)
    return any(
        runner.journal.event == journal.event for runner in map(folder.runner_of, groups) if runner
    )
