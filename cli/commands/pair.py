"""`pairwatch pair`."""

from pairwatch.cli.options import AfterRound, Encoding, Files, Output, Rounds, System, To
from pairwatch.cli.terminal import say


def pair(
    files: Files,
    system: System = None,
    rounds: Rounds = None,
    after_round: AfterRound = None,
    to: To = None,
    output: Output = None,
    encoding: Encoding = None,
) -> None:
    """Pair the next round."""
    from pairwatch.cli.one_shot import hand_over, open_job

    job = open_job(
        files,
        system=system,
        rounds=rounds,
        after_round=after_round,
        to=to,
        output=output,
        encoding=encoding,
    )
    pairing = job.pair()
    hand_over(job.report(pairing), job.settings)
    if job.settings.to or job.settings.output:
        say("\n".join([pairing.headline, *pairing.notes]))
