"""`pairwatch convert`."""

from typer import Context

from pairwatch.cli.options import AfterRound, Encoding, Files, Output, To, settings_given
from pairwatch.core.errors import InputError


def convert(
    context: Context,
    files: Files,
    to: To = None,
    output: Output = None,
    after_round: AfterRound = None,
    encoding: Encoding = None,
) -> None:
    """Write an event in another format, and name what that format cannot hold."""
    from pairwatch.cli.one_shot import open_job, write_report

    job = open_job(files, in_part=True, **settings_given(context))
    if not (job.settings.to or job.settings.output):
        raise InputError("Which format is wanted?", 'Add one, as in "--to trf".')
    write_report(job.declaring_its_system().report(), job.settings)
