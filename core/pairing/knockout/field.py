"""Who is to be paired in a knockout's next round, or why there is none."""

from typing import NamedTuple

from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.length import TieLengths
from pairwatch.core.pairing.knockout.state import Progress, absent, byes_owed, names_of, progress_of
from pairwatch.core.pairing.knockout.ties import (
    Tie,
)


class Field(NamedTuple):
    """Those to be paired in a round, and how many of them get a bye."""

    round: int
    entrants: tuple[int, ...]
    byes: int
    absentees: tuple[int, ...] = ()  # unbeaten, but out since the last pairing
    third_place: tuple[int, ...] = ()  # the beaten semi-finalists, if they are to meet now
    granted: int = 0  # how many more go through on a bye that they asked for
    for_third: bool = False  # the entrants are the beaten semi-finalists

    def games_per_tie(self, lengths: TieLengths) -> int:
        return lengths.of(self.round, len(self.entrants) + self.granted, self.for_third)


def next_field(event: Tournament, options: Options) -> Field:
    """The next round's field, or an error that says why there is none."""
    progress = _faultless_progress(event, options)
    if waits := progress.waits():
        raise NotReady("\n".join(waits), progress.remedy())
    number = event.last_round + 1
    leaving = progress.alive & absent(event, number)
    staying = progress.alive if len(progress.alive) == 1 else progress.alive - leaving
    if len(staying) < 2:
        raise NothingToPair(_ending(event, staying))
    granted = event.ids_sitting_out(number) & staying
    to_pair = sorted(staying - granted)
    if len(to_pair) < 2:
        raise InputError(
            f"The full-point byes of {names_of(event, granted)} leave no game in round {number}.",
            "Remove those byes.",
        )
    byes = max(byes_owed(len(staying)) - len(granted), len(to_pair) % 2)
    absentees = tuple(sorted(leaving | progress.absentees))
    beaten = progress.semi_finalists - absent(event, number)
    pinned = any(
        {pin.home, pin.away} == beaten for pin in event.constraints.pins if pin.round == number
    )
    wanted = (options.rules_for(event).third_place or pinned) and not progress.third_place
    third_place = tuple(sorted(beaten)) if wanted and len(beaten) == len(staying) == 2 else ()
    return Field(number, tuple(to_pair), byes, absentees, third_place, len(granted))


def still_in(event: Tournament, options: Options) -> tuple[frozenset[int], tuple[Tie, ...]]:
    """Who is unbeaten at any moment, and the ties that are undecided."""
    progress = _faultless_progress(event, options)
    return frozenset(progress.alive), tuple(progress.undecided)


def _faultless_progress(event: Tournament, options: Options) -> "Progress":
    progress = progress_of(event, options)
    if progress.fault:
        raise InputError(
            progress.fault, "Correct that result, or choose another system if losers play on."
        )
    return progress


def _ending(event: Tournament, left: set[int]) -> str:
    if not left:
        return "Nobody is left in the knockout."
    if not event.games:
        return f"{names_of(event, left)} is the only entrant, so there is nobody to pair."
    return f"The knockout is over: {names_of(event, left)} has won."
