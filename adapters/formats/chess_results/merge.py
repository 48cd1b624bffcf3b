"""Fit several views of one event together, and find what they still leave out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from pairwatch.adapters.common.numbering import Ids
from pairwatch.adapters.contract import Combine, Merged, Reading
from pairwatch.adapters.formats.chess_results.view import EXPORT, Holds, View
from pairwatch.adapters.merge.gaps import missing_rounds, with_gaps
from pairwatch.core.errors import Gap, Notice
from pairwatch.core.model import ByeKind, Structure, Tournament
from pairwatch.core.progress import open_games
from pairwatch.core.wording import listed, points_text

_LISTS = (Holds.ENTRANTS, Holds.TOTALS)
_NOT_ENOUGH_ALONE = {
    Holds.TOTALS: "This list has the entrants' totals, but not their games.",
    Holds.PLAYERS: "This list has the players of a team event, but not its matches.",
    Holds.ABSENCES: "This list has only those who miss a round.",
}


def merge(readings: Sequence[Reading], combine: Combine) -> Merged:
    merged = combine(_without_redundant(readings))
    event, readings = merged.event, merged.readings
    views = [(reading, ids) for reading, ids in merged.used if isinstance(reading, View)]
    if gap := next((gap for view, ids in views for gap in _gaps(event, view, ids, readings)), None):
        return with_gaps(merged, [gap])
    assumed = _assumptions(event, views[0][0], readings) if views else ()
    merged = replace(merged, notices=(*merged.notices, *assumed))
    return with_gaps(merged, _rounds_since(event, [view for view, _ in views]))


def _rounds_since(event: Tournament, views: Sequence[View]) -> list[Notice]:
    """A round that the site already shows is not paired again. The earlier ones can be ranked."""
    latest = max(views, key=lambda view: view.latest_round, default=None)
    if not latest or latest.latest_round <= event.last_round:
        return []
    message = (
        f"The event has reached round {latest.latest_round}, "
        f"but these files end at {event.last_round}."
    )
    return [Notice(message, EXPORT, latest.source.name)]


def _holds(reading: Reading, *what: Holds) -> bool:
    return isinstance(reading, View) and reading.holds in what


def _is_cut(reading: Reading) -> bool:
    return isinstance(reading, View) and reading.cut is not None


def _without_redundant(readings: Sequence[Reading]) -> list[Reading]:
    """Leave out the views, and the parts of views, that other files give better."""
    kept = [
        reading
        for reading in readings
        if not any(_makes_redundant(other, reading) for other in readings)
    ]
    if cut := [reading for reading in kept if _is_cut(reading) and reading.whole]:
        return cut  # nothing can be fitted to its missing rows
    newest = {reading.holds: reading for reading in kept if isinstance(reading, View)}
    last = max(reading.event.last_round for reading in kept)
    return [
        _without_played_rounds(reading, last) if isinstance(reading, View) else reading
        for reading in kept
        if not (
            isinstance(reading, View)
            and reading.holds in _LISTS
            and reading is not newest[reading.holds]
        )
    ]


def _makes_redundant(other: Reading, view: Reading) -> bool:
    if not isinstance(view, View) or other is view or _is_cut(other):
        return False
    if view.holds is Holds.PLAYERS:
        return other.event.matches
    if view.cut:
        reaches = other.event.last_round >= view.event.last_round
        return reaches and (other.whole or (_holds(other, view.holds) and view.holds in _LISTS))
    if view.holds is Holds.GRID and other.whole and not _holds(other, Holds.GRID):
        return len(other.event.games) - len(open_games(other.event)) >= len(view.event.games)
    return False


def _without_played_rounds(view: View, last: int) -> View:
    """Drop the totals and absences that the games up to round `last` already account for."""
    event = view.event
    if last and view.holds in (Holds.TOTALS, Holds.PLAYERS):
        totals = {total.entrant: total.points for total in event.adjustments}
        return replace(view, event=replace(event, adjustments=()), totals=totals)
    if view.holds is Holds.ABSENCES:
        byes = tuple(bye for bye in event.byes if bye.round > last)
        return replace(view, event=replace(event, byes=byes))
    return view


def _gaps(event: Tournament, view: View, ids: Ids, readings: Sequence[Reading]) -> Iterator[Gap]:
    if view.cut:
        yield view.cut
    find = _missing_pages if view.holds is Holds.ROUNDS else _missing_games
    for message in find(event, view, ids, readings):
        yield Gap(message, EXPORT, view.source.name)


def _missing_games(
    event: Tournament, view: View, ids: Ids, readings: Sequence[Reading]
) -> Iterator[str]:
    fills_in = view.holds is Holds.ABSENCES and any(reading.lists_entrants for reading in readings)
    if view.holds in _NOT_ENOUGH_ALONE and not (event.games or fills_in):
        yield _NOT_ENOUGH_ALONE[view.holds]
    if view.holds is Holds.ENTRANTS and view.latest_round and not event.games:
        yield (
            f"The page links to round {view.latest_round}, so the event has begun, "
            "but no file has its games."
        )
    if view.holds is Holds.EVERYTHING:
        yield from missing_rounds(event, event.last_round)
    for who, printed in view.totals.items():
        if who in ids and not event.matches and printed > event.points[ids[who]]:
            name = view.event.by_id[who].name
            yield f"{name} has {points_text(printed)} here, more than the games in the files give."


def _missing_pages(
    event: Tournament, view: View, ids: Ids, readings: Sequence[Reading]
) -> Iterator[str]:
    listed_elsewhere = any(reading.lists_entrants for reading in readings)
    yield from missing_rounds(event, max(view.after_round, view.event.last_round))
    if len(readings) == 1 and view.latest_round > event.last_round:
        yield f"This page is only a part of the event, now in round {view.latest_round}."
    if not listed_elsewhere and not event.games:
        yield _NOT_ENOUGH_ALONE[Holds.ABSENCES]
    if not listed_elsewhere and readings[0].numbered and max(event.by_id) > len(event.entrants):
        absent = next(number for number in count(1) if number not in event.by_id)
        yield f"Start number {absent} is on none of the pages, so an entrant is missing."
    if not any(
        reading.whole and reading.event.last_round >= view.after_round for reading in readings
    ):
        yield from _unexplained_points(event, view, ids)


def _unexplained_points(event: Tournament, view: View, ids: Ids) -> Iterator[str]:
    """The site can drop a round's byes from its page once the next round is paired."""
    before = event.after_round(view.after_round)
    if not open_games(before):
        for who, printed in view.totals.items():
            if printed != (known := before.points[ids[who]]):
                yield (
                    f"{view.event.by_id[who].name} has {points_text(printed)} before round "
                    f"{view.after_round + 1}, but the earlier pages give {points_text(known)}."
                )


def _assumptions(event: Tournament, first: View, readings: Sequence[Reading]) -> Iterator[Notice]:
    file = first.source.name
    if first.holds is Holds.GRID and not all(game.sides_known for game in event.games):
        yield Notice(
            "A round-robin grid has no rounds or colours. Its games are put in the rounds of the "
            "Berger table, which need not be the real ones, and their colours stay unknown.",
            'For the real ones, add the "Pairings/Results" page.',
            file,
        )
    if first.whole and not any(reading.numbered for reading in readings):
        message = (
            "A ranking crosstable has no start numbers, so its rows are numbered from the top."
        )
        yield Notice(message, 'To pair by the real ones, add the "Starting rank" list.', file)
    if names := _perhaps_withdrawn(event):
        yield Notice(
            f"Not paired in round {event.last_round}, and perhaps withdrawn: {listed(names)}.",
            'They are paired next, unless you withdraw them or add the "not paired" page.',
            file,
        )


def _perhaps_withdrawn(event: Tournament) -> list[str]:
    last, declared = event.last_round, event.origin.declared
    if last == event.planned_rounds or (declared and declared.structure is not Structure.SWISS):
        return []
    out = {bye.entrant for bye in event.byes if bye.round == last and bye.kind is ByeKind.ZERO}
    out -= event.ids_sitting_out(last + 1)
    return [event.by_id[who].name for who in sorted(out)]
