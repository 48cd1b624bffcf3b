"""`pairwatch odds`."""

from typer import Context

from pairwatch.cli import options as opt
from pairwatch.core.errors import InputError
from pairwatch.core.model import Structure
from pairwatch.core.pairing.systems import SYSTEMS, SystemUnknown, system_of_cut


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
    from pairwatch.core.analysis.knockout.odds import odds as odds_of
    from pairwatch.core.pairing.knockout.top_cut import knockout_stage

    job = open_job(files, event, **opt.settings_given(context))
    stage, options = job.event, job.settings.options
    try:
        name = job.choice().system
    except SystemUnknown:
        name = "knockout"
    if SYSTEMS[name].structure is not Structure.KNOCKOUT:
        if not options.top_cut:
            raise InputError(
                f"Odds are for knockouts, and this event is paired by {name}.",
                "Give --system knockout if it is one.",
            )
        stage, name = knockout_stage(stage, options), system_of_cut(options)
    found = odds_of(stage, options, name)
    show(odds_lines(found), odds_json(found), to, output, files)
