"""Give an event's entrants other ids."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from pairwatch.adapters.chess_results.view import View
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.tables.roster import Roster, is_entry_list
from pairwatch.core.model import Game, Tournament


def renumbered_game(game: Game, ids: Mapping[int, int]) -> Game:
    winner = None if game.winner is None else ids[game.winner]
    return replace(game, home=ids[game.home], away=ids[game.away], winner=winner)


def renumbered(event: Tournament, ids: Mapping[int, int]) -> Tournament:
    """For events that hold only entrants, games, byes and adjustments."""
    entrants = (replace(entrant, id=ids[entrant.id]) for entrant in event.entrants)
    return replace(
        event,
        entrants=tuple(sorted(entrants, key=lambda entrant: entrant.id)),
        games=tuple(renumbered_game(each, ids) for each in event.games),
        byes=tuple(replace(each, entrant=ids[each.entrant]) for each in event.byes),
        adjustments=tuple(replace(each, entrant=ids[each.entrant]) for each in event.adjustments),
    )


def with_start_numbers(view: View, others: Sequence[Reading]) -> View:
    """Number a view as a list does, or a file that has everyone. Late entrants come last."""
    roster = Roster(view)
    for other in others:
        named = (each for each in other.event.entrants if each.name and other.numbered)
        found = {roster.find(each, other): each.id for each in named}
        if found and (is_entry_list(other) or found.keys() >= roster.entrants.keys()):
            spare = count(max(other.event.by_id) + 1)
            ids = {each: found.get(each) or next(spare) for each in roster.entrants}
            return renumbered_view(view, ids)
    return view


def renumbered_view(view: View, ids: Mapping[int, int]) -> View:
    return replace(
        view,
        event=renumbered(view.event, ids),
        numbered=True,
        lines={ids[each]: line for each, line in view.lines.items()},
        totals={ids[each]: points for each, points in view.totals.items()},
    )
