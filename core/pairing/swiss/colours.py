"""Who gets White, by the order of FIDE's Dutch system (C.04.3), and why."""

from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.swiss.rules import OTHER_SIDE, Claim, Record
from pairwatch.core.wording import side_name


def allocate(event: Tournament, higher: Record, lower: Record) -> tuple[Side, str]:
    """The higher-ranked entrant's side, with the sentence that explains it."""
    record, side, why = _decide(event, higher, lower)
    sentence = f"{record.name} has {side_name(event, side)}: {why}."
    return side if record is higher else OTHER_SIDE[side], sentence


def _decide(event: Tournament, higher: Record, lower: Record) -> tuple[Record, Side, str]:
    noun = "colour" if event.chess else "side"
    firmer, weaker = sorted((higher, lower), key=_firmness, reverse=True)
    if firmer.due is None:
        side = event.rules.first_side if higher.number % 2 else OTHER_SIDE[event.rules.first_side]
        return higher, side, f"neither is due a {noun}, so they alternate down the start list"
    if firmer.forced:
        return firmer, firmer.due, "the arbiter fixed it"
    if weaker.due is None:
        return firmer, firmer.due, f"it is due, and the opponent is due no {noun}"
    if firmer.due is not weaker.due:
        return firmer, firmer.due, f"both get the {noun} they are due"
    if _firmness(firmer) > _firmness(weaker):
        return firmer, firmer.due, "both are due it, and this claim is the stronger"
    for own, other in zip(reversed(higher.sides), reversed(lower.sides), strict=False):
        if own is not other:
            record = higher if other is firmer.due else lower
            why = f"both are due it, and this reverses the last time their {noun}s differed"
            return record, firmer.due, why
    return higher, firmer.due, "both are equally due it, and the higher-ranked comes first"


def _firmness(record: Record) -> tuple[Claim, int]:
    return record.claim, abs(record.balance) if record.claim is Claim.ABSOLUTE else 0
