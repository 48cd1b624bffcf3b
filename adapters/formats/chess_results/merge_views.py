"""Fit several views of one event together, and find what they still leave out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice

from pairwatch.adapters.contract import Gap, Reading
from pairwatch.adapters.formats.chess_results.view import ALL_ROWS, EXPORT, MISSING_ROW, Holds, View
from pairwatch.core.errors import Notice
from pairwatch.core.model import ByeKind, Game, Structure, Tournament
from pairwatch.core.progress import open_games
from pairwatch.core.wording import listed, points_text

Ids = Mapping[int, int]
_LISTS = (Holds.ENTRANTS, Holds.TOTALS)
_ALONE = {
    Holds.TOTALS: "This list has the entrants' totals, but not their games.",
    Holds.PLAYERS: "This list has the players of a team event, but not its matches.",
    Holds.ABSENCES: "This list has only those who miss a round.",
}


def holds(reading: Reading, *what: Holds) -> bool:
    return isinstance(reading, View) and reading.holds in what


def is_cut(reading: Reading) -> bool:
    return isinstance(reading, View) and reading.cut is not None


def useful(readings: Sequence[Reading]) -> list[Reading]:
    """Leave out the views, and the parts of views, that other files give better."""
    kept = [each for each in readings if not any(_outdoes(other, each) for other in readings)]
    if cut := [each for each in kept if is_cut(each) and each.whole]:
        return cut  # nothing can be fitted to its missing rows
    newest = {each.holds: each for each in kept if isinstance(each, View)}
    last = max(each.event.last_round for each in kept)
    return [
        _beside_games(each, last) if isinstance(each, View) else each
        for each in kept
        if not (isinstance(each, View) and each.holds in _LISTS and each is not newest[each.holds])
    ]


def _outdoes(other: Reading, view: Reading) -> bool:
    if not isinstance(view, View) or other is view or is_cut(other):
        return False
    if view.holds is Holds.PLAYERS:
        return other.event.matches
    if view.cut:
        reaches = other.event.last_round >= view.event.last_round
        return reaches and (other.whole or (holds(other, view.holds) and view.holds in _LISTS))
    if view.holds is Holds.GRID and other.whole and not holds(other, Holds.GRID):
        return len(other.event.games) - len(open_games(other.event)) >= len(view.event.games)
    return False


def _beside_games(view: View, last: int) -> View:
    """Totals must not be added to the games that made them, nor a star overrule a bye's worth."""
    event = view.event
    if last and view.holds in (Holds.TOTALS, Holds.PLAYERS):
        totals = {each.entrant: each.points for each in event.adjustments}
        return replace(view, event=replace(event, adjustments=()), totals=totals)
    if view.holds is Holds.ABSENCES:
        byes = tuple(bye for bye in event.byes if bye.round > last)
        return replace(view, event=replace(event, byes=byes))
    return view


def as_start_list(view: View) -> View:
    """An outdated crosstable still knows the start numbers."""
    event = replace(view.event, games=(), byes=())
    return replace(view, event=event, whole=False, holds=Holds.ENTRANTS, notices=())


def under_real_rounds(grid: Sequence[Game], others: Sequence[Game]) -> list[Game]:
    """Move a grid's games to the rounds that other files give them, and the rest to free ones."""
    real: dict[frozenset[int], set[int]] = defaultdict(set)
    busy = set()
    for game in others:
        real[frozenset((game.home, game.away))].add(game.round)
        busy |= {(game.round, game.home), (game.round, game.away)}
    moved = []
    for game in grid:
        if rounds := real[frozenset((game.home, game.away))]:
            rounds.remove(number := min(rounds))
        else:
            number = next(
                each
                for each in count(game.round)
                if busy.isdisjoint({(each, game.home), (each, game.away)})
            )
            busy |= {(number, game.home), (number, game.away)}
        moved.append(replace(game, round=number))
    return moved


def findings(event: Tournament, joined: Sequence[tuple[Reading, Ids]]) -> list[Notice]:
    """What the merged event lacks, as gaps, and what had to be made up, as notices."""
    views = [(each, ids) for each, ids in joined if isinstance(each, View)]
    if not views:
        return list(islice(_converted_gaps(event, joined[0][0]), 1))
    readings = [each for each, _ in joined]
    gaps = (gap for view, ids in views for gap in _gaps(event, view, ids, readings))
    first = next(gaps, None)
    return [first] if first else list(_remarks(event, views[0][0], readings))


def _converted_gaps(event: Tournament, first: Reading) -> Iterator[Gap]:
    """A part of an event is still a part once it has been converted to another format."""
    for entrant in event.entrants:
        if entrant.name.startswith(MISSING_ROW.partition("{")[0]):
            message = f'"{entrant.name}" shows that the file was made from a cut crosstable.'
            yield Gap(message, ALL_ROWS, first.source.name)
    if first.whole and event.origin.declared and event.origin.declared.structure is Structure.SWISS:
        for message in _empty_rounds(event, event.last_round):
            yield Gap(message, "Export the whole event again.", first.source.name)


def _gaps(event: Tournament, view: View, ids: Ids, readings: Sequence[Reading]) -> Iterator[Gap]:
    if view.cut:
        yield view.cut
    find = _lacking_rounds if view.holds is Holds.ROUNDS else _lacking_games
    for message in find(event, view, ids, readings):
        yield Gap(message, EXPORT, view.source.name)


def _lacking_games(
    event: Tournament, view: View, ids: Ids, readings: Sequence[Reading]
) -> Iterator[str]:
    fills_in = view.holds is Holds.ABSENCES and any(each.lists_entrants for each in readings)
    if view.holds in _ALONE and not (event.games or fills_in):
        yield _ALONE[view.holds]
    if view.holds is Holds.EVERYTHING:
        yield from _empty_rounds(event, event.last_round)
    for each, said in view.totals.items():
        if each in ids and not event.matches and said > event.points[ids[each]]:
            name = view.event.by_id[each].name
            yield f"{name} has {points_text(said)} here, more than the games in the files give."


def _lacking_rounds(
    event: Tournament, view: View, ids: Ids, readings: Sequence[Reading]
) -> Iterator[str]:
    listed_elsewhere = any(each.lists_entrants for each in readings)
    yield from _empty_rounds(event, max(view.after_round, view.event.last_round))
    if len(readings) == 1 and view.latest_round > event.last_round:
        yield f"This page is only a part of the event, now in round {view.latest_round}."
    if not listed_elsewhere and not event.games:
        yield _ALONE[Holds.ABSENCES]
    if not listed_elsewhere and readings[0].numbered and max(event.by_id) > len(event.entrants):
        absent = next(number for number in count(1) if number not in event.by_id)
        yield f"Start number {absent} is on none of the pages, so an entrant is missing."
    if not any(each.whole and each.event.last_round >= view.after_round for each in readings):
        yield from _unexplained_points(event, view, ids)


def _empty_rounds(event: Tournament, last: int) -> Iterator[str]:
    paired = {game.round for game in event.games}
    if missing := [str(number) for number in range(1, last + 1) if number not in paired]:
        which = f"round {missing[0]}" if len(missing) == 1 else f"rounds {', '.join(missing)}"
        yield f"This file is only a part of the event: no file has the games of {which}."


def _unexplained_points(event: Tournament, view: View, ids: Ids) -> Iterator[str]:
    """The site can drop a round's byes from its page once the next round is paired."""
    before = event.after_round(view.after_round)
    if not open_games(before):
        for each, said in view.totals.items():
            if said != (known := before.points[ids[each]]):
                yield (
                    f"{view.event.by_id[each].name} has {points_text(said)} before round "
                    f"{view.after_round + 1}, but the earlier pages give {points_text(known)}."
                )


def _remarks(event: Tournament, first: View, readings: Sequence[Reading]) -> Iterator[Notice]:
    file = first.source.name
    if first.holds is Holds.GRID and not all(game.sides_known for game in event.games):
        yield Notice(
            "A round-robin grid has no rounds or colours. Its games are put in the rounds of the "
            "Berger table, which need not be the real ones, and their colours stay unknown.",
            'For the real ones, add the "Pairings/Results" page.',
            file,
        )
    if first.whole and not any(each.numbered for each in readings):
        message = (
            "A ranking crosstable has no start numbers, so its rows are numbered from the top."
        )
        yield Notice(message, 'To pair by the real ones, add the "Starting rank" list.', file)
    latest = max((each.latest_round for each in readings if isinstance(each, View)), default=0)
    if len(readings) > 1 and latest > event.last_round:
        message = (
            f"The event has reached round {latest}, but these files end at {event.last_round}."
        )
        yield Notice(message, EXPORT, file)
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
    out -= {bye.entrant for bye in event.sitting_out(last + 1)}
    return [event.by_id[each].name for each in sorted(out)]
