"""Give an event's entrants other ids."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from pairwatch.core.model import (
    Acceleration,
    Adjustment,
    Bye,
    ForcedSide,
    Game,
    PrintedRank,
    Tournament,
)

Ids = Mapping[int, int]  # from the old ids to the new
Own = TypeVar("Own", Bye, Adjustment, Acceleration, ForcedSide, PrintedRank)


def renumbered(event: Tournament, ids: Ids) -> Tournament:
    """The event under new ids. An entrant who is given none is dropped, and must have no game."""
    printed = event.origin.printed_ranks
    return replace(
        event,
        entrants=tuple(replace(old, id=ids[old.id]) for old in event.entrants if old.id in ids),
        games=tuple(renumbered_game(game, ids) for game in event.games),
        byes=_renumbered_own(event.byes, ids),
        adjustments=_renumbered_own(event.adjustments, ids),
        origin=replace(event.origin, printed_ranks=_renumbered_own(printed, ids)),
    ).with_constraints(
        accelerations=_renumbered_own(event.constraints.accelerations, ids),
        forced_sides=_renumbered_own(event.constraints.forced_sides, ids),
        bans=tuple(
            replace(ban, entrants=frozenset(ids[who] for who in ban.entrants if who in ids))
            for ban in event.constraints.bans
        ),
        pins=tuple(
            replace(pin, home=ids[pin.home], away=None if pin.away is None else ids[pin.away])
            for pin in event.constraints.pins
            if pin.home in ids and (pin.away is None or pin.away in ids)
        ),
    )


def in_id_order(event: Tournament) -> Tournament:
    return replace(event, entrants=tuple(sorted(event.entrants, key=lambda entrant: entrant.id)))


def renumbered_game(game: Game, ids: Ids) -> Game:
    winner = None if game.winner is None else ids[game.winner]
    return replace(game, home=ids[game.home], away=ids[game.away], winner=winner)


def _renumbered_own(items: Iterable[Own], ids: Ids) -> tuple[Own, ...]:
    """Renumber records that each belong to one entrant, and drop those without a new id."""
    return tuple(replace(old, entrant=ids[old.entrant]) for old in items if old.entrant in ids)
