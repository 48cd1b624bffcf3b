"""The pages for the hall's wall, from where each event stands."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.page.contents import Contents
from pairwatch.adapters.page.extras import Checkpoint
from pairwatch.adapters.page.render import event_html, index_html
from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import Structure
from pairwatch.core.pairing.systems import system_of_cut
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.job.prepare import Job
from pairwatch.job.prizes import public_awards


def event_page(status: EventStatus, checkpoint: Checkpoint = lambda: None) -> bytes:
    """An event's page. `checkpoint` is called often, and may abandon it with a `BaseException`."""
    job, table = status.job, status.standings
    awards = tuple(public_awards(job, table)) if job and table else ()
    return event_html(replace(_contents(status), awards=awards), checkpoint)


def index_page(statuses: Sequence[EventStatus]) -> bytes:
    return index_html([_contents(status) for status in statuses])


def _contents(status: EventStatus) -> Contents:
    contents = Contents(status.title, bool(status.alarms or status.problems), folder=status.folder)
    job, shown = status.job, status.shown or status.unplayable
    if job is None:
        return contents
    return replace(
        contents,
        event=job.event,
        options=job.settings.options,
        announced=shown.announcement if shown else None,
        standings=status.standings,
        knockout=_knockout_system(job),
    )


def _knockout_system(job: Job) -> str | None:
    options = job.settings.options
    try:
        if job.structure() is not Structure.KNOCKOUT:
            return None
        return system_of_cut(options) if options.top_cut else job.choice().system
    except PairwatchError:
        return None
