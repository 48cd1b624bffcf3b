"""Pair a Swiss round around the boards that are pinned."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from pairwatch.core.advice import Advice, Widget
from pairwatch.core.errors import InputError
from pairwatch.core.model import Bye, ByeKind, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.board_order import in_board_order
from pairwatch.core.pairing.review import broken_constraints, paired_entrants, why_unplayable
from pairwatch.core.results import Board, Pairing

_LEFT_OVER = "Everyone else is on a pinned board."
_NOT_COUNTED = "Those whose boards were already fixed are not counted here."
_REMEDY = Advice(
    'Change or remove the entry under "pinned" in pairwatch.yaml.',
    "Change or remove the pin under Entrants.",
    Widget.ENTRANTS,
)


def around_pins(
    system: Callable[[Tournament, Options], Pairing], name: str, event: Tournament, options: Options
) -> Pairing:
    number = event.last_round + 1
    pins = [pin for pin in dict.fromkeys(event.constraints.pins) if pin.round == number]
    if not pins:
        return system(event, options)
    pinned = Pairing(
        round=number,
        system=name,
        boards=tuple(
            Board(pin.home, pin.away, f"This board stands because {pin.why}.")
            for pin in pins
            if pin.away is not None
        ),
        byes=tuple(pin.home for pin in pins if pin.away is None),
        bye_reasons={
            pin.home: f"This is so because {pin.why}." for pin in pins if pin.away is None
        },
        sitting_out=event.sitting_out(number),
    )
    taken = {*paired_entrants(pinned), *(bye.entrant for bye in pinned.sitting_out)}
    free = [entrant.id for entrant in event.entrants if entrant.id not in taken]
    rest = replace(pinned, boards=(), byes=tuple(free), bye_reasons=dict.fromkeys(free, _LEFT_OVER))
    _require_legal(event, replace(pinned, byes=(*pinned.byes, *free * (len(free) == 1))), options)
    if len(pinned.byes) + len(free) % 2 > 1:
        left = " The others are an odd number, so one of them needs it too." * (len(free) % 2)
        raise InputError(f"The pinned byes give round {number} more than one bye.{left}", _REMEDY)
    if len(free) > 1:
        aside = (Bye(number, entrant, ByeKind.ABSENT) for entrant in paired_entrants(pinned))
        rest = system(replace(event, byes=(*event.byes, *aside)), options)
        rest = _with_caveats(event, rest, pinned)
    return replace(
        rest,
        boards=in_board_order(event, [*rest.boards, *pinned.boards]),
        byes=(*pinned.byes, *rest.byes),
        bye_reasons={**pinned.bye_reasons, **rest.bye_reasons},
        sitting_out=pinned.sitting_out,
    )


def _with_caveats(event: Tournament, rest: Pairing, pinned: Pairing) -> Pairing:
    """Say so where a reason speaks of a score group from which somebody was set aside."""
    scores = dict(event.scores)
    for boost in event.constraints.accelerations:
        if boost.round == rest.round and boost.entrant in scores:
            scores[boost.entrant] += boost.points
    aside = {scores[entrant] for entrant in paired_entrants(pinned)}
    boards = (
        replace(board, reason=f"{board.reason} {_NOT_COUNTED}")
        if aside & {scores[board.home], scores[board.away]}
        else board
        for board in rest.boards
    )
    bye_reasons = {
        entrant: f"{reason} {_NOT_COUNTED}" if min(aside) <= scores[entrant] else reason
        for entrant, reason in rest.bye_reasons.items()
    }
    return replace(rest, boards=tuple(boards), bye_reasons=bye_reasons)


def _require_legal(event: Tournament, pinned: Pairing, options: Options) -> None:
    twice = [id_ for id_, count in Counter(paired_entrants(pinned)).items() if count > 1]
    faults = [
        *(f"{event.by_id[entrant].name} is pinned twice." for entrant in twice),
        *why_unplayable(event, pinned, Structure.SWISS, options),
        *broken_constraints(event, pinned, Structure.SWISS, set()),
    ]
    if faults:
        raise InputError(f"The pins of round {pinned.round} break a rule. {faults[0]}", _REMEDY)
