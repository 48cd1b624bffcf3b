"""Who gets White, by the order of FIDE's Dutch system (C.04.3), and why."""

from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.swiss.rules import OTHER_SIDE, Preference, Record
from pairwatch.core.wording import side_name


def allocate(event: Tournament, higher: Record, lower: Record) -> tuple[Side, str]:
    """The higher-ranked entrant's side, with the sentence that explains it."""
    record, side, why = _decide(event, higher, lower)
    sentence = f"{record.name} has {side_name(event, side)}: {why}."
    return side if record is higher else OTHER_SIDE[side], sentence


def _decide(event: Tournament, higher: Record, lower: Record) -> tuple[Record, Side, str]:
    noun = "colour" if event.chess else "side"
    stronger, weaker = sorted((higher, lower), key=_preference_strength, reverse=True)
    if stronger.due is None:
        side = event.rules.first_side if higher.number % 2 else OTHER_SIDE[event.rules.first_side]
        return higher, side, f"neither is due a {noun}, so they alternate down the start list"
    if stronger.forced:
        return stronger, stronger.due, "the arbiter fixed it"
    if weaker.due is None:
        return stronger, stronger.due, f"it is due, and the opponent is due no {noun}"
    if stronger.due is not weaker.due:
        return stronger, stronger.due, f"both get the {noun} they are due"
    if _preference_strength(stronger) > _preference_strength(weaker):
        other_side = side_name(event, OTHER_SIDE[stronger.due])
        had = "twice running" if stronger.repeated and abs(stronger.balance) < 2 else "more often"
        why = f"both are due it, and {stronger.name} has the stronger claim"
        return stronger, stronger.due, f"{why}, having had {other_side} {had}"
    for own, other in zip(reversed(higher.sides), reversed(lower.sides), strict=False):
        if own is not other:
            record = higher if other is stronger.due else lower
            why = f"both are due it, and this reverses the last time their {noun}s differed"
            return record, stronger.due, why
    why = "both are equally due it, and the higher-ranked, by score and then seed, comes first"
    return higher, stronger.due, why


def _preference_strength(record: Record) -> tuple[Preference, int]:
    return record.preference, abs(record.balance) if record.preference is Preference.ABSOLUTE else 0
