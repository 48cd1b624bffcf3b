"""`pairwatch standings`."""

from typing import Annotated

from typer import Option

from pairwatch.cli.options import AfterRound, Encoding, Files, Method, Output, Scale, Text, To
from pairwatch.cli.terminal import say

Tiebreaks = Annotated[
    Text, Option(metavar="CODES", help='The official order after points, like "BH/C1, SB, LLSM".')
]
Ratios = Annotated[
    Text, Option(metavar="A,B,C,D", help="Your own scale, for wins by 2½, 3, 3½ and 4 of 4.")
]
ColourTerm = Annotated[
    bool | None,
    Option("--colour-term/--no-colour-term", help="Allow for White's or home advantage."),
]
UseRatings = Annotated[
    bool | None, Option("--ratings/--no-ratings", help="Whether bayes starts from the ratings.")
]
Explain = Annotated[
    Text, Option(metavar="NAME", help="Show the sums behind one entrant, by name or number.")
]


def standings(
    files: Files,
    method: Method = None,
    tiebreaks: Tiebreaks = None,
    scale: Scale = None,
    ratios: Ratios = None,
    colour_term: ColourTerm = None,
    use_ratings: UseRatings = None,
    explain: Explain = None,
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
        tiebreaks=tiebreaks,
        scale=scale,
        ratios="" if scale and ratios is None else ratios,  # --scale outranks the file's ratios
        colour_term=colour_term,
        use_ratings=use_ratings,
        after_round=after_round,
        to=to,
        output=output,
        encoding=encoding,
    )
    if explain is not None:
        from pairwatch.cli.views.explanation import show_explanation

        show_explanation(job, explain, to, output, files)
        return
    table = job.standings()
    hand_over(job.report(standings=table), job.settings)
    if table.notes and (job.settings.to or job.settings.output):
        say("\n".join(table.notes))
