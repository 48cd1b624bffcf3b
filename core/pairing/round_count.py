"""Whether a Swiss has enough entrants for its number of rounds."""

from pairwatch.core.advice import Advice, Widget
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament

ALWAYS_SMALL = 16
LARGEST_SMALL = 24  # beyond it, searching all the rounds ahead takes too long


def may_run_out(event: Tournament) -> bool:
    """Whether the field is so small that this round could leave a later one unpairable."""
    rounds = event.planned_rounds or 0
    small = min(max(ALWAYS_SMALL, 2 * rounds), LARGEST_SMALL)
    return event.last_round + 1 < rounds and _field(event) <= small


def most_rounds(event: Tournament) -> int:
    """How many rounds the field can play without a rematch."""
    size = _field(event)
    return size - 1 + size % 2


def require_enough_opponents(event: Tournament) -> None:
    """Refuse to start an event that cannot be finished without a rematch."""
    size, rounds, most = _field(event), event.planned_rounds or 0, most_rounds(event)
    if not event.last_round and rounds > most:
        raise InputError(
            f"The event has {rounds} rounds, but {size} entrants can play at most {most}"
            " without meeting twice.",
            Advice(
                f'Add the missing entrants, or set "rounds: {most}" or fewer in pairwatch.yaml.'
                ' For everyone to meet twice, set "system: round-robin" and "cycles: 2".',
                f"Add the missing entrants, or set {most} rounds or fewer under Settings. For "
                "everyone to meet twice, choose a round robin of 2 cycles.",
                Widget.SETTINGS,
            ),
        )


def dead_end_warnings(event: Tournament) -> list[str]:
    """A warning before round 1 that a system which does not look ahead may not finish.

    Once nearly half the field has been met, the rest can fall into two odd groups.
    """
    size, rounds = _field(event), event.planned_rounds or 0
    if event.last_round or rounds < 3 or 2 * rounds <= size:
        return []
    return [
        f"With {size} entrants and {rounds} rounds, FIDE's system may reach a round that has no"
        " legal pairing, since it does not look ahead. Consider fewer rounds, a round robin or,"
        " if the event is not FIDE-rated, the Bayesian Swiss."
    ]


def _field(event: Tournament) -> int:
    """The entrants who have not withdrawn by the next round."""
    return sum(
        entrant.withdrawn_from is None or entrant.withdrawn_from > event.last_round + 1
        for entrant in event.entrants
    )
