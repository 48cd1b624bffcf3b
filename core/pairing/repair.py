"""Repair a round that has become impossible, disturbing as few boards as can be."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.model import Pin, Tournament
from pairwatch.core.pairing.board_order import keep_board_numbers
from pairwatch.core.pairing.review import paired_entrants
from pairwatch.core.results import Pairing

_KEPT = "it was already announced"
_MOST_SINGLE_TRIES = 40


def smallest_repair(
    before: Tournament,
    announced: Pairing,
    is_sound: Callable[[Pairing], bool],
    pair: Callable[[Tournament], Pairing],
) -> tuple[Pairing, tuple[Pin, ...]]:
    """Return the repaired round, and the pins that hold its undisturbed boards.

    The legal boards all stay if they can. Otherwise one more is paired again,
    the nearest in score that works, and only then several.
    """
    nobody = replace(announced, boards=(), byes=())
    boards = [
        Pin(announced.round, board.home, board.away, _KEPT)
        for board in announced.boards
        if is_sound(replace(nobody, boards=(board,)))
    ]
    byes = [
        Pin(announced.round, entrant, None, _KEPT)
        for entrant in announced.byes
        if is_sound(replace(nobody, byes=(entrant,)))
    ]
    kept = {id_ for pin in boards for id_ in (pin.home, pin.away)}
    loose = [before.scores[id_] for id_ in paired_entrants(announced) if id_ not in kept] or [0.0]
    boards.sort(key=lambda pin: min(abs(before.scores[pin.home] - score) for score in loose))
    for pins in _candidates(boards, byes):
        try:
            return keep_board_numbers(pair(before.with_constraints(pins=pins)), announced), pins
        except (InputError, NoLegalPairing):
            continue
    return pair(before.with_constraints(pins=())), ()


def _candidates(boards: list[Pin], byes: list[Pin]) -> Iterator[tuple[Pin, ...]]:
    if byes:
        yield (*boards, *byes)
    if len(byes) > 1:
        yield (*boards, *byes[:-1])
    yield tuple(boards)
    for index in range(min(len(boards), _MOST_SINGLE_TRIES)):
        yield (*boards[:index], *boards[index + 1 :])
    opened = 2
    while opened < len(boards):
        yield tuple(boards[opened:])
        opened += (opened + 1) // 2
