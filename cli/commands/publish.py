"""`pairwatch publish`."""

from typing import Annotated

from typer import Option

from pairwatch.cli import options as opt


def publish(
    folder: opt.FolderPath,
    event: opt.Event = None,
    every: Annotated[bool, Option("--all", help="Lock the draft of every event.")] = False,
) -> None:
    """Lock the round that is on offer, so that no later change alters it."""
    from pairwatch.cli.views.watch import tell
    from pairwatch.daemon.watched import Selection

    for status in Selection([folder], event).publish(every):
        tell(status)
