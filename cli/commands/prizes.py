"""`pairwatch prizes`."""

from typing import Annotated

from typer import Context, Option

from pairwatch.cli import options as opt

Sharing = Annotated[opt.Text, Option("--sharing", metavar="NAME", help="equal, hort or none.")]


@opt.taking(opt.EVENT, opt.RANKING)
def prizes(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    prize_sharing: Sharing = None,
    after_round: opt.AfterRound = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """List who wins which prize."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.output import show_listing
    from pairwatch.job.prizes import prize_listing

    job = open_job(files, event, **opt.settings_given(context))
    show_listing(prize_listing(job, job.standings()), to, output, job.paths)
