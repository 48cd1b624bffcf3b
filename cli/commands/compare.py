"""`pairwatch compare`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say

Rankings = Annotated[
    opt.Text,
    Option(metavar="NAMES", help='The rankings, like "start, official, llsm, C-EM, bayes".'),
]
Own = Annotated[
    opt.Text,
    Option("--with", metavar="FILE", help="A table of names, with your rankings as columns."),
]


@opt.taking(opt.EVENT, opt.RANKING)
def compare(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    rankings: Rankings = None,
    rankings_from: Own = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Set rankings side by side: distances, a map and the largest movers."""
    from pairwatch.adapters.formats.rankings import read_rankings
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.comparison import lines
    from pairwatch.cli.views.output import show
    from pairwatch.core.analysis import comparison
    from pairwatch.job.files import load_source

    job = open_job(files, event, **opt.settings_given(context))
    # An option names the file from the working folder, and a settings file from its own.
    beside = files[0] if files[0].is_dir() else files[0].parent
    folder = Path() if rankings_from else beside
    own = folder / job.settings.rankings_from if job.settings.rankings_from else None
    read = own and read_rankings(load_source(own, str(own), job.settings.encoding), job.event)
    for notice in read.notices if read else ():
        say(notice)
    found = comparison.compare(
        job.event, job.settings.options, job.settings.rankings, read.ranks if read else {}
    )
    body = {"event": job.event.name, **asdict(found)}
    show(lines(found), body, to, output, [*files, *job.paths, *filter(None, [own])])
