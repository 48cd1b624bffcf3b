"""Apply the settings that describe the event: its name, its date and its number of boards."""

from dataclasses import replace

from pairwatch.core.model import Tournament
from pairwatch.job.settings.keys import Settings


def with_particulars(event: Tournament, settings: Settings) -> Tournament:
    if settings.boards and event.matches:
        event = event.with_rules(boards=settings.boards)
    if settings.start_date:
        event = event.with_origin(start_date=settings.start_date)
    return replace(event, name=settings.name) if settings.name else event
