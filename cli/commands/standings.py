"""`pairwatch standings`."""

from typing import Annotated

from typer import Context, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say

UseRatings = Annotated[
    bool | None, Option("--ratings/--no-ratings", help="Whether bayes starts from the ratings.")
]
Explain = Annotated[
    opt.Text, Option(metavar="NAME", help="Show the sums behind one entrant, by name or number.")
]


def standings(
    context: Context,
    files: opt.Files,
    method: opt.Method = None,
    tiebreaks: opt.Tiebreaks = None,
    scale: opt.Scale = None,
    ratios: opt.Ratios = None,
    colour_term: opt.ColourTerm = None,
    use_ratings: UseRatings = None,
    explain: Explain = None,
    system: opt.System = None,
    after_round: opt.AfterRound = None,
    to: opt.To = None,
    output: opt.Output = None,
    encoding: opt.Encoding = None,
) -> None:
    """Rank the entrants."""
    from pairwatch.cli.one_shot import open_job, write_report

    job = open_job(files, **opt.settings_given(context))
    if job.settings.explain is not None:
        from pairwatch.cli.views.explanation import show_explanation

        show_explanation(job, job.settings.explain, to, output, files)
        return
    table = job.standings()
    write_report(job.report(standings=table), job.settings)
    if table.notes and (job.settings.to or job.settings.output):
        say("\n".join(table.notes))
