"""`pairwatch odds`."""

from typer import Context

from pairwatch.cli import options as opt


@opt.taking(opt.EVENT, opt.PAIRING, opt.RANKING)
def odds(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Show each entrant's chances in a knockout."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.knockout import odds_json, odds_lines
    from pairwatch.cli.views.output import show
    from pairwatch.core.analysis.knockout.odds import event_odds

    job = open_job(files, event, **opt.settings_given(context))
    found = event_odds(job.event, job.settings.options, job.full_event)
    show(odds_lines(found), odds_json(found), to, output, [*files, *job.paths])
