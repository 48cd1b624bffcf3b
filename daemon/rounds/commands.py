"""What the arbiter can order for a round: publish it, redo it, repair it or undo that."""

from collections.abc import Callable

from pairwatch.core.errors import InputError
from pairwatch.daemon.state.locks import Ledger

Order = Callable[[Ledger], None]


def publish(ledger: Ledger) -> None:
    """Lock the draft that was last put out, even if the files have changed since."""
    offered = ledger.memory.outputs.get("offer")
    number = offered["round"] if offered else 0
    draft = ledger.draft(number)
    if draft and not ledger.standing(number) and number > ledger.job.event.last_round:
        facts = {key: draft[key] for key in ("round", "pairing", "basis", "made_from")}
        ledger.journal.append("lock", cause="publish", draft=draft["number"], **facts)


def redo(ledger: Ledger, even_a_draft: bool = False) -> None:
    """Pair the round again from the files as they are now, and lock that in its place.

    Where the files have lost rounds, it accepts that, and the next round is a draft again.
    """
    last = ledger.job.event.last_round
    if ledger.memory.reached > last:
        ledger.journal.append("rewind", round=last)
        return
    number = _round_in_hand(ledger)
    pairing = ledger.job.after_round(number - 1).pair()
    if ledger.standing(number + 1):
        ledger.journal.append("rewind", round=number)
    if even_a_draft or ledger.standing(number) or number == last:
        ledger.replace_standing(pairing, "redo", None)


def repair(ledger: Ledger) -> None:
    number = _round_in_hand(ledger)
    entry = ledger.standing(number)
    if entry is None:
        raise InputError(f"Round {number} is not locked, so it needs no repair.")
    pairing, pins = ledger.repair(ledger.issued(entry).pairing)
    ledger.replace_standing(pairing, "repair", pins)


def undo(ledger: Ledger) -> None:
    """Bring back the pairing that the latest redo or repair replaced."""
    number = _round_in_hand(ledger)
    stack = ledger.memory.standing[number]
    replacing = [
        at for at, entry in enumerate(stack) if at and entry["cause"] in ("redo", "repair")
    ]
    if not replacing:
        raise InputError(f"Round {number} has no replaced pairing to bring back.")
    depth = len(stack) - replacing[-1]
    ledger.journal.append("undo", round=number, depth=depth, over=ledger.hosts_digest(number))


def _round_in_hand(ledger: Ledger) -> int:
    """The round that is paired and has no result yet, else the next."""
    event = ledger.job.event
    latest = [game for game in event.games if game.round == event.last_round]
    waiting = [game for game in latest if game.is_open]
    if len(waiting) == len(latest) > 0:
        return event.last_round
    if any(game not in ledger.job.provisional for game in waiting):
        raise InputError(
            f"Round {event.last_round} already has results, so its pairing cannot be replaced.",
            "Change single boards in your own program.",
        )
    return event.last_round + 1
