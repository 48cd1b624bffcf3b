"""`pairwatch convert`."""

from typer import Context

from pairwatch.cli import options as opt
from pairwatch.core.errors import InputError


@opt.taking(opt.EVENT, opt.RANKING)
def convert(
    context: Context,
    files: opt.Files,
    event: opt.Event = None,
    after_round: opt.AfterRound = None,
    to: opt.To = None,
    output: opt.Output = None,
) -> None:
    """Write an event in another format, and name what that format cannot hold."""
    from pairwatch.cli.delivery import write_report
    from pairwatch.cli.one_shot import open_job

    job = open_job(files, event, in_part=True, **opt.settings_given(context))
    if not (job.settings.to or job.settings.output):
        raise InputError("Which format is wanted?", 'Add one, as in "--to trf".')
    write_report(job.declaring_its_system().report(), job.settings)
