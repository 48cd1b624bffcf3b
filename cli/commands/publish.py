"""`pairwatch publish`."""

from typing import Annotated

from typer import Option

from pairwatch.cli.options import Event, FolderPath
from pairwatch.core.errors import InputError


def publish(
    folder: FolderPath,
    event: Event = None,
    every: Annotated[bool, Option("--all", help="Lock the draft of every event.")] = False,
) -> None:
    """Lock the round that is on offer, so that no later change alters it."""
    from pairwatch.cli.views.watch import tell
    from pairwatch.cli.watched import events_at, only
    from pairwatch.daemon.rounds import commands

    watched, groups = events_at([folder], event)
    offers = [(group, watched.offer(group)) for group in groups]
    drafts = [group for group, offer in offers if offer and offer["draft"]]
    chosen = drafts or [group for group, offer in offers if offer]
    if not chosen:
        raise InputError("No round is on offer.", "The event's status.txt says what is awaited.")
    for group in chosen if every or not drafts else [only(drafts)]:
        tell(watched.order(group, commands.publish, {}))
