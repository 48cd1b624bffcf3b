"""`pairwatch standings`."""

from typing import Annotated

from typer import Context, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say

Explain = Annotated[
    opt.Text, Option(metavar="NAME", help="Explain one entrant's rank. Give a name or number.")
]


@opt.taking(opt.EVENT, opt.RANKING)
def standings(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    explain: Explain = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Rank the entrants."""
    from pairwatch.cli.delivery import write_report
    from pairwatch.cli.one_shot import open_job

    job = open_job(files, event, **opt.settings_given(context))
    if job.settings.explain is not None:
        from pairwatch.cli.views.explanation import show_explanation

        show_explanation(job, job.settings.explain, to, output, [*files, *job.paths])
        return
    table = job.standings()
    write_report(job.report(standings=table), job.settings)
    if table.notes and (job.settings.to or job.settings.output):
        say("\n".join(table.notes))
