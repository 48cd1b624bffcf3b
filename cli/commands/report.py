"""`pairwatch report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from pairwatch.cli.options import (
    AfterRound,
    Encoding,
    Files,
    Method,
    Rounds,
    Scale,
    System,
    Text,
    settings_given,
)
from pairwatch.cli.terminal import say
from pairwatch.core.errors import NothingToPair, NotReady, PairwatchError

if TYPE_CHECKING:
    from pairwatch.daemon.outputs.status import EventStatus
    from pairwatch.job.prepare import Job

Page = Annotated[
    Text,
    Option("--output", "-o", metavar="FILE", help="Write here, not to out/EVENT-report.html."),
]
Title = Annotated[Text, Option(metavar="TEXT", help="The heading, if not the event's name.")]


def report(
    context: Context,
    files: Files,
    system: System = None,
    rounds: Rounds = None,
    method: Method = None,
    scale: Scale = None,
    after_round: AfterRound = None,
    title: Title = None,
    output: Page = None,
    encoding: Encoding = None,
) -> None:
    """Make the event's web page, once."""
    from pairwatch.cli.one_shot import open_job, save
    from pairwatch.daemon.inputs.scan import OUTPUT_FOLDER
    from pairwatch.daemon.outputs.outbox import folder_name
    from pairwatch.daemon.outputs.status import EventStatus
    from pairwatch.daemon.outputs.wall import event_page

    job = open_job(files, **settings_given(context))
    unnamed = files[0].stem if len(files) == 1 else files[0].resolve().parent.name
    title = job.settings.title or job.event.name or unnamed
    status = EventStatus(title, folder_name(title, ()), job=job, standings=job.standings())
    status.notes += map(str, job.notices)
    _show_round(status, job, as_locked=not (system or after_round))
    page = Path(output or Path(OUTPUT_FOLDER, f"{status.folder}-report.html"))
    inputs = (Path(reading.source.name) for reading in (*job.readings, *job.background))
    save(page, event_page(status), [*files, *inputs])
    for problem in status.problems:
        say(problem)
    say(f"The page is {page.resolve()}")


def _show_round(status: "EventStatus", job: "Job", as_locked: bool) -> None:
    """The next round, as locked or else as a draft. Without one, the page shows the file's own."""
    from pairwatch.core.pairing.systems import SystemUnknown
    from pairwatch.daemon.outputs.status import Shown, Stage
    from pairwatch.daemon.state.locks import standing_pairing

    try:
        locked = standing_pairing(job) if as_locked else None
        pairing = locked or job.pair()
    except NotReady as waiting:
        status.headline = "The next round cannot be paired yet."
        status.awaited.append(waiting.notice.message)
    except (NothingToPair, SystemUnknown) as reason:
        status.headline = str(reason)
    except PairwatchError as problem:
        status.problems.append(problem)
    else:
        status.headline = pairing.headline
        status.notes += pairing.notes
        status.shown = Shown(pairing, Stage.LOCKED if locked else Stage.DRAFT)
