"""Make one event of the files in Vega's folder, which it writes at different moments.

`engine26.trf` is the state before the last automatic pairing, with the spaces and commas gone
from its names. `crosstable.txt` has the results, and `SortedPairs.txt` the latest round's boards.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pairwatch.adapters.common.numbering import renumbered
from pairwatch.adapters.contract import Combine, Merged, Reading
from pairwatch.adapters.formats.vega.crosstable import FORMAT
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.identity import HOST_SPELLING, letters, match_entrants
from pairwatch.core.model import Entrant, Game, Tournament
from pairwatch.core.progress import count_results
from pairwatch.core.wording import listed

_DUMMY_DATE = date(2126, 2, 1)  # in every engine26.trf


def merge(readings: Sequence[Reading], combine: Combine) -> Merged:
    """Make one reading of Vega's own files, in the place of the newest of them."""
    exports = [
        reading for reading in readings if reading.format == "trf" and not reading.event.matches
    ]
    tables = [reading for reading in readings if reading.format == FORMAT and reading.whole]
    lists = [reading for reading in readings if reading.format == FORMAT and not reading.whole]
    export, table, boards = map(_latest, (exports, tables, lists))
    base = _with_export(table, export) if table and export else table or export
    if base is None:
        return combine(readings)
    if boards:
        base = _with_boards(base, boards)
    if base.event.origin.start_date == _DUMMY_DATE:
        base = replace(base, event=base.event.with_origin(start_date=None))
    own = {id(reading) for reading in (*exports, *tables, *lists)}
    place = max(at for at, reading in enumerate(readings) if id(reading) in own)
    earlier = (reading for reading in readings[:place] if id(reading) not in own)
    return combine([*earlier, base, *readings[place + 1 :]])


def _latest(readings: Sequence[Reading]) -> Reading | None:
    return max(reversed(readings), key=lambda reading: _progress(reading.event), default=None)


def _progress(event: Tournament) -> tuple[int, int]:
    return event.last_round, count_results(event)


def _fullest_name(*names: str) -> str:
    """The fullest name, and of those the one that still has its spaces."""
    return max(names, key=lambda name: (" " in name, len(letters(name))))


def _with_export(table: Reading, export: Reading) -> Reading:
    """The results of whichever is further on, with the details that only the TRF has."""
    results, rules = table.event, export.event
    ids = match_entrants(rules.entrants, results.entrants, HOST_SPELLING).ids
    if rules.entrants and not ids:
        raise InputError(
            f"It has none of the players of {table.source.name}.",
            "Keep each event in a folder of its own.",
            export.source.name,
        )
    if _progress(rules) > _progress(results):
        names = {
            old: _fullest_name(results.by_id[new].name, rules.by_id[old].name)
            for old, new in ids.items()
        }
        entrants = tuple(
            replace(player, name=names.get(player.id, player.name)) for player in rules.entrants
        )
        return replace(export, event=replace(rules, entrants=entrants))
    shared = tuple(game for game in rules.games if game.home in ids and game.away in ids)
    rules = renumbered(replace(rules, games=shared), ids)
    event = replace(
        rules,
        entrants=tuple(
            _with_details(player, rules.by_id.get(player.id, player)) for player in results.entrants
        ),
        games=_with_sides(results.games, rules.games),
        byes=(*results.byes, *(bye for bye in rules.byes if bye.round > results.last_round)),
        adjustments=(),  # the table's points were checked without any
        scoring=results.scoring,
    )
    # The TRF's scoring also values results that have not yet occurred.
    declared = replace(event, scoring=rules.scoring)
    return replace(table, event=declared if declared.points == event.points else event)


def _with_details(shown: Entrant, full: Entrant) -> Entrant:
    return replace(shown, fide_id=full.fide_id, sex=full.sex, birth=full.birth)


def _with_sides(games: Sequence[Game], paired: Sequence[Game]) -> tuple[Game, ...]:
    """Take board numbers, and the colours of forfeits, from the same games in another file."""
    known = {(game.round, game.entrants): game for game in paired}

    def placed(game: Game) -> Game:
        other = known.get((game.round, game.entrants))
        if other is None:
            return game
        if not game.sides_known and other.sides_known:
            game = game.with_home(other.home)
        return replace(game, board=other.board or game.board)

    return tuple(map(placed, games))


def _with_boards(base: Reading, boards: Reading) -> Reading:
    """Add the latest round's boards where no result has taken their place."""
    event, number = base.event, boards.event.last_round
    ids = _start_numbers(boards, event)
    unknown = [player.name for player in boards.event.entrants if player.id not in ids]
    if unknown and number >= event.last_round:
        gap = (
            f"{boards.source.name} pairs players who are not in {base.source.name}: "
            f"{listed(unknown)}. Enter a result in Vega, so that it writes crosstable.txt."
        )
        event = event.with_origin(gaps=(Notice(gap),))
    known = tuple(game for game in boards.event.games if game.home in ids and game.away in ids)
    paired = renumbered(replace(boards.event, games=known), ids)
    entrants = tuple(
        replace(player, name=_fullest_name(player.name, paired.by_id.get(player.id, player).name))
        for player in event.entrants
    )
    event = replace(event, entrants=entrants, games=_with_sides(event.games, paired.games))
    if number > event.last_round + 1:
        gap = (
            f"{boards.source.name} has round {number}, but the results in {base.source.name} end "
            f"with round {event.last_round}. Add Vega's latest crosstable.txt."
        )
        event = event.with_origin(gaps=(Notice(gap),))
    if number >= event.last_round:
        event = _with_open_boards(event, paired)
    return replace(base, event=event)


def _with_open_boards(event: Tournament, paired: Tournament) -> Tournament:
    number = paired.last_round
    same_round = event.games_in(number)
    settled = [game for game in same_round if not game.is_open]
    seated = {who for game in settled for who in (game.home, game.away)}
    games = [game for game in paired.games if seated.isdisjoint((game.home, game.away))]
    byes = [bye for bye in paired.byes if bye.entrant not in seated]
    moved = {who for game in games for who in (game.home, game.away)}
    moved.update(bye.entrant for bye in byes)
    stay = (
        game
        for game in event.games
        if game.round != number or moved.isdisjoint((game.home, game.away))
    )
    return replace(
        event,
        games=(*stay, *games),
        byes=(
            *(bye for bye in event.byes if bye.round != number or bye.entrant not in moved),
            *byes,
        ),
    )


def _start_numbers(boards: Reading, event: Tournament) -> dict[int, int]:
    """Map the list's seats to start numbers. Namesakes are told apart by their opponents."""
    # The list's own ids are only seats, and must not pass for start numbers.
    seats = [replace(seat, id=-seat.id) for seat in boards.event.entrants]
    matching = match_entrants(seats, event.entrants, HOST_SPELLING)
    ids = {-seat: who for seat, who in matching.ids.items()}
    games = event.games_in(boards.event.last_round)
    met = {who: game.opponent(who) for game in games for who in (game.home, game.away)}
    free: dict[str, list[int]] = defaultdict(list)
    for who in sorted(event.by_id.keys() - ids.values()):
        free[letters(event.by_id[who].name)].append(who)
    opponent_seat = {
        who: game.opponent(who) for game in boards.event.games for who in (game.home, game.away)
    }
    open_seats = [seat for seat in boards.event.entrants if seat.id not in ids]
    expected = {seat.id: met.get(ids.get(opponent_seat.get(seat.id, 0), 0)) for seat in open_seats}
    for seat in sorted(open_seats, key=lambda seat: expected[seat.id] is None):
        if namesakes := free[letters(seat.name)]:
            ids[seat.id] = min(namesakes, key=lambda who: (who != expected[seat.id], who in met))
            namesakes.remove(ids[seat.id])
    return ids
