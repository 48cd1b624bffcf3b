"""A round that fewer than two entrants are in."""

from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.model import Tournament
from pairwatch.core.results import Pairing

_REMEDY = "Check the withdrawals and the requested byes, or end the event here."


def require_somebody(event: Tournament) -> None:
    number = event.last_round + 1
    if len(event.sitting_out(number)) == len(event.entrants):
        raise NoLegalPairing(
            f"Nobody is left to pair in round {number}: everyone has withdrawn or sits it out.",
            _REMEDY,
        )


def pair_small_field(event: Tournament, system: str) -> Pairing | None:
    """Give a lone entrant the bye, if the rules allow it. Returns nothing for a larger field."""
    number = event.last_round + 1
    sitting_out = event.sitting_out(number)
    if len(event.entrants) - len(sitting_out) > 1:
        return None
    from pairwatch.core.pairing.swiss.rules import records_for  # loads the numerics

    require_somebody(event)
    (lone,) = records_for(event)
    if lone.no_bye_reason:
        raise NoLegalPairing(
            f"Only {lone.name} is left in round {number}. They {lone.no_bye_reason}, so they "
            "cannot have the bye.",
            _REMEDY,
        )
    return Pairing(
        round=number,
        system=system,
        boards=(),
        byes=(lone.id,),
        bye_reasons={lone.id: "Nobody else is in this round."},
        sitting_out=sitting_out,
        notes=(f"Only {lone.name} is in round {number}, so it has no games. {_REMEDY}",),
    )
