"""`pairwatch report`."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say

Page = Annotated[
    opt.Text,
    Option("--output", "-o", metavar="FILE", help="Write here, not to out/EVENT-report.html."),
]
Title = Annotated[opt.Text, Option(metavar="TEXT", help="The heading, if not the event's name.")]
_NO_NEW_PAIRING = ("rounds", "encoding")


@opt.taking(opt.EVENT, opt.PAIRING, opt.RANKING)
def report(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    title: Title = None,
    output: Page = None,
) -> None:
    """Make the event's web page, once."""
    from pairwatch.cli.delivery import hand_over
    from pairwatch.cli.one_shot import locked_round, open_job
    from pairwatch.cli.replacing import ending_of
    from pairwatch.daemon.watched import OUTPUT_FOLDER, report_page

    ending_of(output)  # a page under the name of a PDF would not open
    job = open_job(files, event, **opt.settings_given(context))
    unnamed = files[0].stem if len(files) == 1 else files[0].resolve().parent.name
    title = job.settings.title or job.event.name or unnamed
    pairing_keys = ("after_round", *opt.EVENT, *opt.PAIRING)
    what_if = [key for key in pairing_keys if context.params[key] and key not in _NO_NEW_PAIRING]
    status, html = report_page(job, title, lambda: locked_round(job, what_if))
    page = output or str(Path(OUTPUT_FOLDER, f"{status.folder}-report.html"))
    hand_over(html, page, [*files, *job.paths])
    for problem in status.problems:
        say(problem)
    if page != "-":
        say(f"The page is {Path(page).resolve()}")
