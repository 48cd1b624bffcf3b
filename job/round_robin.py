"""Settle a round robin's groups and length under the settings."""

from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.pairing.round_robin.event import as_round_robin
from pairwatch.job.settings.keys import Settings


def with_round_robin(event: Tournament, settings: Settings) -> Tournament:
    """Its own length takes the place of `rounds`, but never in silence if it is longer."""
    event = as_round_robin(event, settings.options)
    needed = event.planned_rounds or 0
    if settings.rounds and needed > max(settings.rounds, event.last_round):
        raise InputError(
            f"The round robin takes {needed} rounds, but the settings plan {settings.rounds}.",
            'Leave "rounds" out, since the number of entrants settles it.',
        )
    return event
