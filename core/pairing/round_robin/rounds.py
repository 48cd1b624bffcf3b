"""A round robin's rounds as pairings: the next one, and the whole schedule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pairwatch.core.advice import Advice
from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import Bye, ByeKind, Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.round_robin.berger import cycle_length
from pairwatch.core.pairing.round_robin.event import as_round_robin
from pairwatch.core.pairing.round_robin.groups import ROUND_ROBIN, why_round_robin
from pairwatch.core.pairing.round_robin.schedule import Fixture, Schedule, schedule_of
from pairwatch.core.progress import lacks_result
from pairwatch.core.results import Board, Pairing
from pairwatch.core.wording import counted, game_name, listed

_IRREGULAR = (
    "The games so far follow no table, so the others are shared among the rounds to come, and may "
    "yet move. To fix them, save the schedule among the event's files."
)


def pair_round_robin(event: Tournament, options: Options) -> Pairing:
    """The round that is due. With a fixture list, it is one that the files already have."""
    schedule = schedule_of(event, options)
    number = schedule.due
    if number is None and not schedule.awaited:
        raise NothingToPair(
            f"The round robin is finished: round {schedule.length} was its last.",
            Advice('It gets standings only. For more rounds, raise "cycles:" in pairwatch.yaml.'),
        )
    if number is None or number == event.last_round:
        latest = number or schedule.length
        require_results(event, (game for game in schedule.awaited if game.round <= latest))
    pairing = _pairing(event, schedule, number or 0)
    _require_pins_kept(event, pairing)
    notes = [*_postponed(event, schedule, pairing.round), *_notes(event, schedule)]
    return replace(pairing, notes=tuple(notes))


def require_results(event: Tournament, games: Iterable[Game]) -> None:
    if lines := [lacks_result(event, game) for game in games]:
        raise NotReady(
            "\n".join(lines),
            "Enter each result under its own round. A game that is never played needs a forfeit.",
        )


def whole_schedule(event: Tournament, options: Options) -> tuple[Tournament, tuple[Pairing, ...]]:
    """The event with every game to come as an open one, and each round as a pairing."""
    if not why_round_robin(event, options):
        raise InputError(
            "Only a round robin has a schedule before its results.",
            'If this is one, set "system: round-robin".',
        )
    event = as_round_robin(event, options)
    schedule = schedule_of(event, options)
    rounds = [_pairing(event, schedule, number, explained=False) for number in schedule.rounds]
    if not rounds:
        raise InputError("The event has fewer than two entrants.", "Add the entry list.")
    rounds[0] = replace(rounds[0], notes=tuple(_notes(event, schedule)))
    games = [fixture.game for fixture in schedule.fixtures if fixture.listed or not fixture.void]
    byes = {(bye.round, bye.entrant): bye for bye in event.byes if bye.round <= schedule.length}
    resting = (Bye(pairing.round, id_) for pairing in rounds for id_ in pairing.byes)
    byes = {(bye.round, bye.entrant): bye for bye in resting} | byes
    for game in games:
        for id_ in (game.home, game.away):
            byes.pop((game.round, id_), None)
    return replace(event, games=tuple(games), byes=tuple(byes.values())), tuple(rounds)


def _pairing(event: Tournament, schedule: Schedule, number: int, explained: bool = True) -> Pairing:
    """One round of the schedule. The game of anyone who asked for the round off is postponed."""
    out = {bye.entrant: bye for bye in event.sitting_out(number)}
    boards, reasons = [], {}
    for fixture in schedule.rounds[number]:
        game = fixture.game
        off = fixture.void or (explained and not fixture.listed and out.keys() & game.entrants)
        if not off:
            reason = _reason(event, schedule, fixture) if explained else ""
            boards.append(Board(game.home, game.away, reason))
            continue
        for id_ in (game.home, game.away):
            why = "has withdrawn" if fixture.void else "is away, so the game is postponed"
            reasons[id_] = f"{event.by_id[game.opponent(id_)].name} {why}."
    playing = {id_ for board in boards for id_ in (board.home, board.away)}
    byes = {
        id_: reasons.get(id_, "The schedule has no game for them in this round.")
        for id_ in event.by_id
        if id_ not in playing and id_ not in out
    }
    return Pairing(
        round=number,
        system=ROUND_ROBIN,
        boards=tuple(boards),
        byes=tuple(byes),
        bye_reasons=byes,
        sitting_out=tuple(
            bye
            for id_, bye in out.items()
            if id_ not in playing and bye.kind is not ByeKind.PAIRING
        ),
    )


def _reason(event: Tournament, schedule: Schedule, fixture: Fixture) -> str:
    game, group = fixture.game, f"Group {fixture.group}. " * bool(fixture.group)
    if fixture.listed:
        return f"{group}The fixture list has this game in round {game.round}."
    if game.home not in schedule.numbers:
        return f"{group}They have a game left to play, and both are free in this round."
    home, away = schedule.numbers[game.home], schedule.numbers[game.away]
    size = len(schedule.groups[fixture.group])
    cycle = (game.round - 1) // cycle_length(size) + 1
    again = f" In cycle {cycle} the {'colours' if event.chess else 'sides'} are exchanged."
    return (
        f"{group}Number {home} meets number {away}, by the "
        f"{'Berger' if event.chess else 'round-robin'} table for {size}.{again * (cycle > 1)}"
    )


def _require_pins_kept(event: Tournament, pairing: Pairing) -> None:
    kept = {(board.home, board.away) for board in pairing.boards}
    for pin in event.constraints.pins:
        if pin.round == pairing.round and pin.away and (pin.home, pin.away) not in kept:
            raise InputError(
                f"{event.by_id[pin.home].name} - {event.by_id[pin.away].name} is pinned in round "
                f"{pin.round}, but the schedule does not have that game then.",
                "Remove the pin. To play other rounds, save your own fixture list with the files.",
            )


def _postponed(event: Tournament, schedule: Schedule, number: int) -> Iterator[str]:
    if games := [game for game in schedule.awaited if game.round < number]:
        names = (f"{game_name(event, game)} (round {game.round})" for game in games)
        yield f"Still without a result: {listed(names)}. The schedule does not depend on results."


def _notes(event: Tournament, schedule: Schedule) -> Iterator[str]:
    if schedule.irregular:
        yield _IRREGULAR
    if event.constraints.bans or event.constraints.forced_sides:
        yield "Forbidden pairs and forced sides do not change the schedule of a round robin."
    turn = cycle_length(max(map(len, schedule.groups.values())))
    if schedule.cycles > 1 and event.last_round < turn - 1 and (thrice := _thrice(schedule)):
        side, advice = ("colour", ", as FIDE recommends") if event.chess else ("side", "")
        yield (
            f"Where one cycle follows another, {counted(thrice, 'entrant')} will have the same "
            f"{side} three rounds running. To avoid it{advice}, set "
            f'"reverse_last_rounds: yes" before round {turn - 1}.'
        )


def _thrice(schedule: Schedule) -> int:
    """How many have the same side in three successive rounds of a table."""
    rounds = defaultdict(set)
    for fixture in schedule.fixtures:
        if not fixture.listed and fixture.game.home in schedule.numbers:
            rounds[fixture.game.home, True].add(fixture.game.round)
            rounds[fixture.game.away, False].add(fixture.game.round)
    return len({id_ for (id_, _), own in rounds.items() if any({n + 1, n + 2} <= own for n in own)})
