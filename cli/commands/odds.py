"""`pairwatch odds`."""

from typer import Context

from pairwatch.cli import options as opt
from pairwatch.core.errors import InputError
from pairwatch.core.model import Structure
from pairwatch.core.pairing.systems import SYSTEMS, SystemUnknown, system_of_cut


def odds(
    context: Context,
    files: opt.Files,
    system: opt.System = None,
    after_round: opt.AfterRound = None,
    games_per_tie: opt.GamesPerTie = None,
    prior_from: opt.PriorFrom = None,
    seed: opt.Seed = None,
    to: opt.To = None,
    output: opt.Output = None,
    encoding: opt.Encoding = None,
) -> None:
    """Show each entrant's chances in a knockout."""
    from pairwatch.cli.one_shot import open_job
    from pairwatch.cli.views.knockout import odds_json, odds_lines
    from pairwatch.cli.views.output import show
    from pairwatch.core.analysis.knockout.odds import odds as odds_of
    from pairwatch.core.pairing.knockout.top_cut import knockout_stage

    job = open_job(files, **opt.settings_given(context))
    event, options = job.event, job.settings.options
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
        event, name = knockout_stage(event, options), system_of_cut(options)
    found = odds_of(event, options, name)
    show(odds_lines(found), odds_json(found), to, output, files)
