"""`pairwatch standings`."""

from typing import Annotated

from typer import Context, Option

from pairwatch.cli.options import (
    AfterRound,
    ColourTerm,
    Encoding,
    Files,
    Method,
    Output,
    Ratios,
    Scale,
    System,
    Text,
    Tiebreaks,
    To,
    settings_given,
)
from pairwatch.cli.terminal import say

UseRatings = Annotated[
    bool | None, Option("--ratings/--no-ratings", help="Whether bayes starts from the ratings.")
]
Explain = Annotated[
    Text, Option(metavar="NAME", help="Show the sums behind one entrant, by name or number.")
]


def standings(
    context: Context,
    files: Files,
    method: Method = None,
    tiebreaks: Tiebreaks = None,
    scale: Scale = None,
    ratios: Ratios = None,
    colour_term: ColourTerm = None,
    use_ratings: UseRatings = None,
    explain: Explain = None,
    system: System = None,
    after_round: AfterRound = None,
    to: To = None,
    output: Output = None,
    encoding: Encoding = None,
) -> None:
    """Rank the entrants."""
    from pairwatch.cli.one_shot import open_job, write_report

    job = open_job(files, **settings_given(context))
    if job.settings.explain is not None:
        from pairwatch.cli.views.explanation import show_explanation

        show_explanation(job, job.settings.explain, to, output, files)
        return
    table = job.standings()
    write_report(job.report(standings=table), job.settings)
    if table.notes and (job.settings.to or job.settings.output):
        say("\n".join(table.notes))
