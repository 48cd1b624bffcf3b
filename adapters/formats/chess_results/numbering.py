"""Give a view the start numbers that it lacks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from pairwatch.adapters.common.numbering import in_id_order, renumbered
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.chess_results.view import View
from pairwatch.adapters.merge.entrants import Roster, is_entry_list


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
        event=in_id_order(renumbered(view.event, ids)),
        numbered=True,
        lines={ids[each]: line for each, line in view.lines.items()},
        totals={ids[each]: points for each, points in view.totals.items()},
    )
