"""The job that the daemon and the one-shot commands share: from files to the next round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pairwatch.adapters.combine import combine
from pairwatch.adapters.contract import Reading, Report
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import Tournament
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.pairing.systems import Choice, SystemUnknown, choose_system
from pairwatch.core.results import Pairing, Standings
from pairwatch.daemon.settings.keys import Settings


@dataclass(frozen=True)
class Job:
    event: Tournament
    so_far: Tournament  # the same, with any rounds that `after_round` leaves out
    readings: tuple[Reading, ...]
    settings: Settings
    notices: tuple[Notice, ...]

    def choice(self) -> Choice:
        try:
            return choose_system(self.event, self.settings.options)
        except SystemUnknown:
            return choose_system(self.so_far, self.settings.options)

    def pair(self) -> Pairing:
        rewound = self.event is not self.so_far
        return pair(self.event, self.settings.options, self.choice() if rewound else None)

    def standings(self) -> Standings:
        from pairwatch.core.standings.table import standings

        table = standings(self.event, self.settings.options)
        if self.settings.options.system == "ladder":
            note = "A ladder pairs like with like, so points say little. Read the ranks."
            return replace(table, notes=(*table.notes, note))
        return table

    def report(self, pairing: Pairing | None = None, standings: Standings | None = None) -> Report:
        return Report(self.event, self.readings, pairing, standings)


def prepare(readings: Sequence[Reading], settings: Settings) -> Job:
    """Make one event of the files, oldest first, under the arbiter's settings."""
    so_far, notices = combine(readings)
    so_far = replace(
        so_far,
        entrants_listed=any(reading.lists_entrants for reading in readings),
        planned_rounds=settings.rounds or so_far.planned_rounds,
    )
    event = so_far
    if settings.after_round is not None:
        if settings.after_round > so_far.last_round:
            raise InputError(
                f"The event has no round {settings.after_round} yet.",
                f"Its latest round is {so_far.last_round}.",
            )
        event = so_far.after_round(settings.after_round)
    return Job(event, so_far, tuple(readings), settings, notices)
