"""The pages for the hall's wall, from where each event stands."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pairwatch.adapters.page.contents import Announcement, Contents, Messages
from pairwatch.adapters.page.extras import Checkpoint
from pairwatch.adapters.page.privacy import public
from pairwatch.adapters.page.render import event_html, index_html
from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import Structure
from pairwatch.core.pairing.systems import system_of_cut
from pairwatch.daemon.outputs.status import CurrentRound, EventStatus, RoundStage
from pairwatch.job.prepare import Job

_MOST_LINES = 40  # under one heading


def event_page(status: EventStatus, checkpoint: Checkpoint = lambda: None) -> bytes:
    """`checkpoint` is called often. Raising a bare `BaseException` from it abandons the page."""
    return event_html(_contents(status), checkpoint)


def index_page(statuses: Sequence[EventStatus]) -> bytes:
    return index_html([_contents(status) for status in statuses])


def _contents(status: EventStatus) -> Contents:
    contents = Contents(status.title, _messages(status), folder=status.folder)
    job, shown = status.job, status.shown or status.unplayable
    if job is None:
        return contents
    return replace(
        contents,
        event=job.event,
        options=job.settings.options,
        announced=_announcement(shown) if shown else None,
        standings=status.standings,
        knockout=_knockout_system(job),
    )


def _announcement(shown: CurrentRound) -> Announcement:
    provisional, playing = shown.stage is RoundStage.DRAFT, shown.stage is RoundStage.PLAYING
    return Announcement(shown.pairing, provisional, shown.draft, playing, shown.marked, shown.gone)


def _knockout_system(job: Job) -> str | None:
    options = job.settings.options
    try:
        if job.structure() is not Structure.KNOCKOUT:
            return None
        return system_of_cut(options) if options.top_cut else job.choice().system
    except PairwatchError:
        return None


def _messages(status: EventStatus) -> Messages:
    paths = {source.name for source in status.job.sources} if status.job else set()
    paths |= {problem.notice.file or "" for problem in status.problems}
    files = sorted(filter(None, paths), key=lambda path: (-len(path), path))

    def lines(messages: Iterable[object]) -> list[str]:
        every = list(
            dict.fromkeys(line for message in messages for line in str(message).splitlines())
        )
        rest = [f"And {len(every) - _MOST_LINES:,} more."] * (len(every) > _MOST_LINES)
        return [public(line, files) for line in every[:_MOST_LINES]] + rest

    others = {
        "What to do": status.steps,
        **status.changes,
        "What is awaited": status.awaited,
        "Notes": status.notes,
    }
    return Messages(
        headline=public(status.headline, files),
        urgent=lines(status.alarms) + lines(status.problems),
        others={heading: lines(items) for heading, items in others.items() if items},
    )
