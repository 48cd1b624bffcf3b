"""`pairwatch boards`."""

from typer import Context

from pairwatch.cli import options as opt


@opt.taking(opt.EVENT)
def boards(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Rank a team event's players, board by board."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.output import show_listing
    from pairwatch.job.boards import board_listing

    job = open_job(files, event, **opt.settings_given(context))
    show_listing(board_listing(job), to, output, job.paths)
