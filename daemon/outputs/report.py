"""An event's public page, made once and without a daemon."""

from collections.abc import Callable

from pairwatch.core.errors import NothingToPair, NotReady, PairwatchError, Question
from pairwatch.core.pairing.systems import SystemUnknown
from pairwatch.core.results import Pairing
from pairwatch.daemon.outputs.outbox import folder_name
from pairwatch.daemon.outputs.status import CurrentRound, EventStatus, RoundStage
from pairwatch.job.prepare import Job


def report_page(
    job: Job, title: str, locked: Callable[[], Pairing | None]
) -> tuple[EventStatus, bytes]:
    """The status and the page, with the next round as it is locked, or else as a draft."""
    from pairwatch.daemon.outputs.wall import event_page

    status = EventStatus(title, folder_name(title, ()))
    status.job, status.standings = job, job.standings()
    status.notes += map(str, job.notices)
    try:
        lock = locked()
        pairing = lock or job.pair()
    except NotReady as waiting:
        status.headline = "The next round cannot be paired yet."
        status.awaited.append(waiting.notice.message)
    except (NothingToPair, SystemUnknown) as reason:
        status.headline = reason.notice.message if isinstance(reason, Question) else str(reason)
    except PairwatchError as problem:
        status.problems.append(problem)
    else:
        status.headline = pairing.headline
        status.notes += pairing.notes
        status.shown = CurrentRound(pairing, RoundStage.LOCKED if lock else RoundStage.DRAFT)
    return status, event_page(status)
