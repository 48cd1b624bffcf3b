"""`pairwatch prizes` and `pairwatch boards`."""

from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from pairwatch.cli import options as opt
from pairwatch.cli.terminal import say

if TYPE_CHECKING:
    from pairwatch.adapters.listing import Listing
    from pairwatch.job.prepare import Job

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
    from pairwatch.job.listings import prize_listing

    job = open_job(files, event, **opt.settings_given(context))
    _write(prize_listing(job, job.standings()), job, to, output)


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
    from pairwatch.job.listings import board_listing

    job = open_job(files, event, **opt.settings_given(context))
    _write(board_listing(job), job, to, output)


def _write(listing: "Listing", job: "Job", to: str | None, output: str | None) -> None:
    from pairwatch.adapters.listing import KINDS
    from pairwatch.cli.one_shot import hand_over
    from pairwatch.cli.views.output import kind_of

    kind = kind_of(to, output, KINDS)
    hand_over(listing.written(kind), output, job.paths)
    for note in listing.notes if kind in ("csv", "xlsx") else ():
        say(note)
