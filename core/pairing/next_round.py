"""Pair an event's next round, if it has one and is ready for it."""

from dataclasses import replace
from pkgutil import resolve_name

from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import MAX_ROUNDS, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.systems import SYSTEMS, Choice, choose_system
from pairwatch.core.progress import missing_results, open_boards
from pairwatch.core.results import Pairing

DEFAULTS = Options()


def pair(event: Tournament, options: Options = DEFAULTS, choice: Choice | None = None) -> Pairing:
    """Return the next round.

    Raises `NotReady` while results are missing, `NothingToPair` for a finished event or a round
    robin, and `NoLegalPairing` when the hard rules cannot all be kept.
    """
    if len(event.entrants) < 2:
        raise InputError("The event has fewer than two entrants.", "Add the entry list.")
    if boards := open_boards(event):
        raise NotReady("\n".join(boards), "Enter the results, and the next round is paired.")
    if event.gaps:
        raise NotReady("\n".join(event.gaps))
    choice = choice or choose_system(event, options)
    system = SYSTEMS[choice.system]
    if system.structure is Structure.SWISS:
        _require_another_round(event)
    pairing: Pairing = resolve_name(system.function)(event, options)
    return replace(pairing, why_system=choice.why)


def _require_another_round(event: Tournament) -> None:
    if event.last_round >= (event.planned_rounds or MAX_ROUNDS):
        raise NothingToPair(
            f"The event is finished: round {event.last_round} was its last.",
            'It gets standings only. For more rounds, raise "rounds:" in pairwatch.yaml.',
        )
    if missing := missing_results(event):
        raise NotReady(
            "\n".join(missing),
            'Add their results, or declare each absent with a row whose opponent is "absent".',
        )
