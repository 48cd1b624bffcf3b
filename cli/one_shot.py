"""Open a one-shot command's files as one event, with what a watched folder knows of it."""

from collections.abc import Collection, Sequence
from pathlib import Path

from pairwatch.cli.terminal import say
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.systems import BY_LOT, WITH_BRACKET
from pairwatch.core.results import Pairing
from pairwatch.core.validate import require_whole
from pairwatch.job.load import job_from, watched_roots
from pairwatch.job.prepare import Job
from pairwatch.job.settings.file import as_options
from pairwatch.job.ties import require_known_length


def open_job(
    files: Sequence[Path],
    event: str | None = None,
    in_part: bool = False,
    to_pair: bool = False,
    **options: object,
) -> Job:
    """Open files as one event, or else the event in a folder, or the one of this name in it.

    Files that are known to hold only a part of their event are refused, unless `in_part`.
    With `to_pair`, what stops the pairing is left for the pairing to say.
    """
    job = _job(files, event, options)
    memory = None
    if _may_be_kept(job) and watched_roots(job):
        from pairwatch.daemon.watched import remembered

        memory = remembered(job)
    kept, notes = memory or ({}, [])
    if kept:
        job = _job(files, event, options | kept)
    for note in notes:
        say(note)
    if not (memory or in_part):
        require_known_length(job.event, job.settings.options, to_pair)
    if not in_part:
        require_whole(job.event)
    for notice in job.notices:
        if not (to_pair and notice in job.event.origin.gaps):
            say(notice)
    return job


def _may_be_kept(job: Job) -> bool:
    """Whether the event has tie lengths or a draw, which a watched folder remembers."""
    event, options = job.full_event, job.settings.options
    is_drawn = options.system in (*WITH_BRACKET, *BY_LOT) or why_round_robin(event, options)
    return event.rules.plans_ties or bool(is_drawn)


def _job(files: Sequence[Path], event: str | None, options: dict[str, object]) -> Job:
    if not files[0].is_dir():
        return job_from(files, event, **options)
    from pairwatch.daemon.watched import Selection

    return Selection(files, event, as_options(options)).job()


def locked_round(job: Job, what_if: Collection[str] = ()) -> Pairing | None:
    """The next round, if it is locked. Files that the daemon knows to have lost data are refused.

    `what_if` names any options that ask for another pairing. The lock is then only mentioned.
    """
    if not watched_roots(job):
        return None
    from pairwatch.daemon.watched import locked_pairing, locking_journal, refuse_lost_data

    if not what_if:
        refuse_lost_data(job)
    journal = locking_journal(job)
    if journal and not what_if:
        return locked_pairing(journal, job)
    if journal:
        flags = " ".join(f"--{key.replace('_', '-')}" for key in what_if)
        say(
            f"Round {job.event.last_round + 1} is locked. This is NOT the locked round, "
            f"but what {flags} would give."
        )
    return None
