"""Give a round robin its groups and length, and score its byes and withdrawals."""

from collections import Counter
from dataclasses import replace

from pairwatch.core.errors import InputError
from pairwatch.core.model import (
    Bye,
    ByeKind,
    Declaration,
    Game,
    GameStatus,
    Structure,
    Tournament,
)
from pairwatch.core.options import DEFAULTS, Options
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.round_robin.schedule import Schedule, schedule_of


def as_round_robin(event: Tournament, options: Options) -> Tournament:
    """The event with what follows from its being a round robin. Any other is left as it is."""
    why = why_round_robin(event, options)
    if not why or len(event.entrants) < 2:
        return event
    declared = event.origin.stated
    if not (declared and declared.structure is Structure.ROUND_ROBIN):
        declared = Declaration(Structure.ROUND_ROBIN, why, from_settings=True)
    try:
        schedule = schedule_of(event, options)
    except InputError:
        if declared.from_settings:
            raise
        return event  # a host's event still gets its standings
    group = {id_: name for name, ids in schedule.groups.items() for id_ in ids}
    event = replace(
        event, entrants=tuple(replace(old, group=group[old.id]) for old in event.entrants)
    ).with_origin(declared=declared)
    if declared.from_settings or options.top_cut or options.cycles:
        event = replace(event, planned_rounds=schedule.length)
    if schedule.cycles > 1 or event.rules.cycles:
        event = event.with_rules(cycles=schedule.cycles)
    # A host has scored its own byes and withdrawals, and its totals must stand.
    if declared.from_settings or options.system or options.cycles or options.groups:
        return _with_withdrawals(_with_worthless_byes(event), schedule)
    scored = any(bye.kind is ByeKind.PAIRING for bye in event.byes)
    odd = any(len(ids) % 2 for ids in schedule.groups.values())
    return _with_worthless_byes(event) if odd and not scored else event


def _with_worthless_byes(event: Tournament) -> Tournament:
    byes = {ByeKind.PAIRING: 0.0, **event.scoring.byes}
    return replace(event, scoring=replace(event.scoring, byes=byes))


def struck_out(event: Tournament, schedule: Schedule) -> set[int]:
    """Those who left with under half of their games played. No game of theirs scores."""
    games = (fixture.game for fixture in schedule.fixtures)
    played = Counter(id_ for game in games if game.played for id_ in (game.home, game.away))
    last = min(event.last_round + 1, schedule.length)
    return {
        id_
        for ids in schedule.groups.values()
        for id_ in ids
        if (event.by_id[id_].withdrawn_from or last + 1) <= last
        and 2 * played[id_] < schedule.cycles * (len(ids) - 1)
    }


def _with_withdrawals(event: Tournament, schedule: Schedule) -> Tournament:
    """Strike out an early leaver's results, and give a late one's games away in their rounds."""
    if not any(entrant.withdrawn_from for entrant in event.entrants):
        return event
    struck = struck_out(event, schedule)
    games: dict[Game, Game] = {}
    byes = {(bye.round, bye.entrant): bye for bye in event.byes}
    for fixture in schedule.fixtures:
        game, sides = fixture.game, (fixture.game.home, fixture.game.away)
        if struck.intersection(sides):
            games[game] = game if game.is_open else replace(game, awarded=(0.0, 0.0))
        elif fixture.void and game.round <= schedule.reached:
            stays = [not event.by_id[id_].withdrawn_from for id_ in sides]
            if fixture.listed:
                games[game] = _forfeited(event, game)
            elif any(stays):
                winner, points = sides[stays[1]], event.scoring.of_result(1, forfeit=True)
                bye = byes.get((game.round, winner), Bye(game.round, winner))
                if bye.kind is ByeKind.PAIRING:
                    byes[game.round, winner] = replace(bye, points=points)
    return replace(
        event, games=tuple(games.get(game, game) for game in event.games), byes=tuple(byes.values())
    )


def _forfeited(event: Tournament, game: Game) -> Game:
    home, away = (
        0.0 if event.by_id[id_].withdrawn_from else float(event.rules.boards or 1)
        for id_ in (game.home, game.away)
    )
    return replace(game, home_points=home, away_points=away, status=GameStatus.FORFEIT)


def for_tiebreaks(event: Tournament) -> Tournament:
    """An event that `as_round_robin` has prepared, as FIDE's tie-breaks see its withdrawals.

    Games that were struck out are gone. A bye in the place of a late leaver is a forfeit win over
    them, which in a round robin counts like any game.
    """
    anyone_left = any(entrant.withdrawn_from for entrant in event.entrants)
    if not (anyone_left and why_round_robin(event, DEFAULTS)):
        return event
    try:
        schedule = schedule_of(event, DEFAULTS)
    except InputError:
        return event
    struck = struck_out(event, schedule)
    games = [
        game
        for game in event.games
        if not (game.awarded == (0, 0) and struck.intersection((game.home, game.away)))
    ]
    byes = {
        (bye.round, bye.entrant): bye
        for bye in event.byes
        if bye.entrant not in struck or event.bye_points(bye)
    }
    for game in (due.game for due in schedule.fixtures if due.void and not due.listed):
        seats = [(game.round, game.home), (game.round, game.away)]
        if any(seat in byes and byes[seat].points for seat in seats):
            games.append(_forfeited(event, game))
            for seat in seats:
                byes.pop(seat, None)
    games.sort(key=lambda game: game.round)
    return replace(event, games=tuple(games), byes=tuple(byes.values()))
