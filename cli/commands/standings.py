"""`pairwatch standings`."""

from pairwatch.cli.options import AfterRound, Encoding, Files, Method, Output, Scale, To
from pairwatch.cli.terminal import say


def standings(
    files: Files,
    method: Method = None,
    scale: Scale = None,
    after_round: AfterRound = None,
    to: To = None,
    output: Output = None,
    encoding: Encoding = None,
) -> None:
    """Rank the entrants."""
    from pairwatch.cli.one_shot import hand_over, open_job

    job = open_job(
        files,
        method=method,
        scale=scale,
        after_round=after_round,
        to=to,
        output=output,
        encoding=encoding,
    )
    table = job.standings()
    hand_over(job.report(standings=table), job.settings)
    if table.notes and (job.settings.to or job.settings.output):
        say("\n".join(table.notes))
