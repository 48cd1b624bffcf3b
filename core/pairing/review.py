"""Judge a round that is already paired, whoever paired it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import ByeKind, Side, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.round_robin.groups import cycles_of, groups_of
from pairwatch.core.progress import is_finished
from pairwatch.core.results import Board, Pairing
from pairwatch.core.wording import counted, side_name

_IF_LAST = 'That is allowed if this is the last round. If it is, set "rounds: {}".'


def paired_entrants(pairing: Pairing) -> list[int]:
    """Everyone who has a board or the bye."""
    return [*(id_ for board in pairing.boards for id_ in (board.home, board.away)), *pairing.byes]


def as_paired(event: Tournament, number: int, system: str = "") -> Pairing:
    """One of an event's own rounds as a pairing."""
    games = sorted(event.games_in(number), key=lambda game: game.board or 0)
    boards: dict[frozenset[int], Board] = {}  # a tie of several games is one board
    for game in games:
        boards.setdefault(game.entrants, Board(game.home, game.away))
    byes = [bye for bye in event.byes if bye.round == number]
    return Pairing(
        round=number,
        system=system,
        boards=tuple(boards.values()),
        byes=tuple(bye.entrant for bye in byes if bye.kind is ByeKind.PAIRING),
        sitting_out=tuple(bye for bye in byes if bye.kind is not ByeKind.PAIRING),
    )


def why_unplayable(
    before: Tournament, pairing: Pairing, structure: Structure, options: Options
) -> list[str]:
    """Why a round cannot be played as paired. `before` is the event without that round."""
    name = {entrant.id: entrant.name for entrant in before.entrants}
    out = before.ids_sitting_out(pairing.round)
    faults = [
        f"{name[id_]} is not playing in this round."
        for id_ in paired_entrants(pairing)
        if id_ in out
    ]
    if structure is Structure.KNOCKOUT:
        beaten = _beaten(before, pairing, options) - out
        return faults + [f"{name[id_]} is out of the knockout." for id_ in sorted(beaten)]
    if structure is Structure.ROUND_ROBIN:
        return [*faults, *_outside_schedule(before, pairing, options)]
    met = {game.entrants: game.round for game in before.games if game.played}
    return faults + [
        f"{name[board.home]} and {name[board.away]} have already met, in round {number}."
        for board in pairing.boards
        if (number := met.get(board.entrants))
    ]


def _outside_schedule(before: Tournament, pairing: Pairing, options: Options) -> Iterator[str]:
    groups = groups_of(before, options)
    group = {id_: name for name, ids in groups.items() for id_ in ids}
    cycles = cycles_of(before, options, groups)
    meetings = Counter(game.entrants for game in before.games if game.played)
    for board in pairing.boards:
        names = f"{before.by_id[board.home].name} and {before.by_id[board.away].name}"
        if group[board.home] != group[board.away]:
            yield f"{names} are not in the same group."
        elif meetings[board.entrants] >= cycles:
            yield f"{names} have already played their {counted(cycles, 'game')}."


def broken_rules(
    event: Tournament, number: int, structure: Structure, options: Options
) -> list[str]:
    """Every hard rule that one of an event's rounds breaks."""
    before, pairing = event.after_round(number - 1), as_paired(event, number)
    games = event.games_in(number)
    unknown = {id_ for game in games if not game.sides_known for id_ in (game.home, game.away)}
    broken = list(broken_constraints(before, pairing, structure, unknown))
    if not event.planned_rounds and number == event.last_round:
        # A rating report seldom gives the number of rounds, and the last has looser colour rules.
        as_last = replace(before, planned_rounds=number)
        anyway = set(broken_constraints(as_last, pairing, structure, unknown))
        broken = [
            rule if rule in anyway else f"{rule} {_IF_LAST.format(number)}"
            for rule in broken
            if rule in anyway or not is_finished(event)
        ]
    return [*why_unplayable(before, pairing, structure, options), *broken]


def broken_constraints(
    before: Tournament, pairing: Pairing, structure: Structure, colourless: set[int]
) -> Iterator[str]:
    """The bans, forced sides, colour rules and bye rules that a pairing breaks."""
    name = {entrant.id: entrant.name for entrant in before.entrants}
    sides = {board.home: Side.HOME for board in pairing.boards}
    sides |= {board.away: Side.AWAY for board in pairing.boards}
    sides = {entrant: side for entrant, side in sides.items() if entrant not in colourless}
    bans = before.constraints.banned(pairing.round)
    for board in pairing.boards:
        if any(board.home in ban and board.away in ban for ban in bans):
            yield f"{name[board.home]} and {name[board.away]} may not meet."
    for forced in before.constraints.forced_sides:
        if pairing.round in forced.rounds and sides.get(forced.entrant) not in (None, forced.side):
            yield f"{name[forced.entrant]} must have {side_name(before, forced.side)}."
    if structure is Structure.SWISS:
        yield from _broken_swiss_rules(before, pairing, sides)


def _broken_swiss_rules(
    before: Tournament, pairing: Pairing, sides: dict[int, Side]
) -> Iterator[str]:
    from pairwatch.core.pairing.swiss.rules import records_for

    records = {record.id: record for record in records_for(before)}
    for board in pairing.boards:
        pair = [records[id_] for id_ in (board.home, board.away) if id_ in records]
        if any(record.colour_waiver or record.forced for record in pair):
            continue
        for record in pair:
            if (side := sides.get(record.id)) and not record.may_take(side):
                running = record.sides[-2:] == [side, side]
                how = "a third time running" if running else "three times more than the other side"
                yield f"{record.name} has {side_name(before, side)} {how}."
    for entrant in pairing.byes:
        if entrant in records and records[entrant].no_bye_reason:
            yield f"{records[entrant].name} has the bye, but {records[entrant].no_bye_reason}."


def undecided_ties(before: Tournament, options: Options) -> list[str]:
    """What a knockout still waits for, without which nobody has qualified for its next round."""
    try:
        _qualified(before, options)
    except NotReady as waiting:
        return waiting.notice.message.split("\n")
    return []


def _qualified(before: Tournament, options: Options) -> set[int]:
    from pairwatch.core.pairing.knockout.field import next_field

    if options.top_cut:
        from pairwatch.core.pairing.knockout.top_cut import knockout_stage

        before = knockout_stage(before, options)
    return set(next_field(before.with_constraints(pins=()), options).entrants)


def _beaten(before: Tournament, pairing: Pairing, options: Options) -> set[int]:
    try:
        field = _qualified(before, options)
    except (NotReady, InputError, NothingToPair):
        return set()  # who is out cannot be told, as while a tie is in its second game
    for_third = pairing.boards[1:] if len(field) == 2 else ()
    pairs = (board.entrants for board in for_third)
    playing_for_third = {id_ for pair in pairs if not field & pair for id_ in pair}
    return set(paired_entrants(pairing)) - field - playing_for_third
