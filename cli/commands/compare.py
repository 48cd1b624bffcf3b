"""`pairwatch compare`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from pairwatch.cli.commands.standings import ColourTerm, Ratios, Tiebreaks
from pairwatch.cli.options import AfterRound, Encoding, Files, Output, Text, To
from pairwatch.cli.terminal import say

Rankings = Annotated[
    Text, Option(metavar="NAMES", help='The rankings, like "start, official, llsm, C-EM, bayes".')
]
Own = Annotated[
    Path | None,
    Option("--with", metavar="FILE", help="A table of names, with your rankings as columns."),
]


def compare(
    files: Files,
    rankings: Rankings = None,
    own: Own = None,
    tiebreaks: Tiebreaks = None,
    ratios: Ratios = None,
    colour_term: ColourTerm = None,
    after_round: AfterRound = None,
    to: To = None,
    output: Output = None,
    encoding: Encoding = None,
) -> None:
    """Set rankings side by side: distances, a map and the largest movers."""
    from pairwatch.adapters.rankings import read_rankings
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.comparison import lines
    from pairwatch.cli.views.output import show
    from pairwatch.core.analysis import comparison
    from pairwatch.daemon.files import load_source
    from pairwatch.daemon.settings.values import series

    job = open_job(
        files,
        tiebreaks=tiebreaks,
        ratios=ratios,
        colour_term=colour_term,
        after_round=after_round,
        encoding=encoding,
    )
    read = own and read_rankings(load_source(own, str(own), job.settings.encoding), job.event)
    for notice in read.notices if read else ():
        say(notice)
    names = series(str)(rankings or "")
    found = comparison.compare(job.event, job.settings.options, names, read.ranks if read else {})
    body = {"event": job.event.name, **asdict(found)}
    show(lines(found), body, to, output, [*files, own] if own else files)
