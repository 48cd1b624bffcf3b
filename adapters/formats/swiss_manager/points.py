"""Check an event against the points in Swiss-Manager's player file.

The pairing file covers only the rounds that were asked for, and omits half-point byes and
absences. These points are all that shows what is missing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from pairwatch.adapters.common.totals import PrintedPoints, describe_rescoring, rescorings
from pairwatch.adapters.formats.swiss_manager.readings import PlayerList
from pairwatch.core.errors import Gap, Notice
from pairwatch.core.identity import HOST_SPELLING, match_entrants
from pairwatch.core.model import Adjustment, Bye, ByeKind, GameStatus, Tournament
from pairwatch.core.progress import unaccounted
from pairwatch.core.wording import listed, points_text

EXPORT = "In Swiss-Manager choose Extras > Daten Import/Export, and export"
_BOTH = f"{EXPORT} Spielerdaten, and Spielerauslosung from round 1 to the latest."

Outcome = tuple[Tournament, tuple[Notice, ...]]


def with_gap(event: Tournament, cause: str, remedy: str = _BOTH, ranked: bool = False) -> Outcome:
    """Stop the pairing, and unless the event can still be `ranked`, the standings too."""
    notice = (Notice if ranked else Gap)(cause, remedy)
    return event.with_origin(gaps=(*event.origin.gaps, notice)), (notice,)


def check_points(event: Tournament, players: PlayerList) -> Outcome:
    """Fill in the rounds that only the points explain, or say that they do not fit."""
    ids, file = (
        match_entrants(players.event.entrants, event.entrants, HOST_SPELLING).ids,
        players.source.name,
    )
    stated = {ids[who]: points for who, points in players.stated.items() if who in ids}
    if not any(stated.values()):
        return event, ()
    if not event.games:
        carried = tuple(Adjustment(who, points) for who, points in stated.items() if points)
        cause = f"{file} has points, but no file has the games that they come from."
        return with_gap(replace(event, adjustments=carried), cause, ranked=True)
    for rescored in rescorings(event):
        if (found := _latest_fit(rescored, stated)) is not None:
            notices = [Notice(describe_rescoring(rescored.scoring), file=file)] * (
                rescored is not event
            )
            event, more = _with_byes(rescored, found, file)
            return event, (*notices, *more)
    told = (
        f"{event.by_id[who].name} has {points_text(stated[who])}, "
        f"not {points_text(event.points[who])}"
        for who in PrintedPoints(stated).misfits(event)
    )
    return with_gap(
        event,
        f"The points in {file} are not those of rounds 1 to {event.last_round}: "
        f"{listed(told, 3)}. A round or a result may be missing.",
    )


def _with_byes(event: Tournament, found: Sequence[Bye], file: str) -> Outcome:
    latest = {bye.kind: bye.entrant for bye in found if bye.round == event.last_round}
    if latest.keys() >= {ByeKind.FULL, ByeKind.ABSENT}:
        name = event.by_id[latest[ByeKind.FULL]].name
        return with_gap(
            event,
            f"{name} has a win's points but no game in round "
            f"{event.last_round}, so a board may be missing.",
            f"{_BOTH} If it was a full-point bye, add a CSV file with these two lines: "
            f'round,white,black,result and {event.last_round},"{name}",full-point bye',
        )
    event = replace(event, byes=(*event.byes, *found))
    scored = [bye for bye in found if bye.kind is not ByeKind.ABSENT]
    names = listed(f"{event.by_id[bye.entrant].name} in round {bye.round}" for bye in scored)
    message = f"The points show byes that the pairing file omits: {names}."
    return event, (Notice(message, "Each is put in the earliest free round.", file),) * bool(scored)


def _latest_fit(event: Tournament, stated: Mapping[int, float]) -> list[Bye] | None:
    """The points may be those of now, or of an earlier stage if the file was not exported again."""
    holes = unaccounted(event)
    running = min(
        (game.round for game in event.games if game.status is GameStatus.OPEN), default=None
    )
    for number in _likely_rounds(event, stated, holes):
        stage = event.after_round(number)
        if (found := _byes_shown(stage, stated, holes)) is not None:
            return [bye for bye in found if bye.round != running]
        missed = {who for at, ids in holes.items() if at <= number for who in ids}
        if _is_midway(stage, {who: stated[who] for who in stated.keys() - missed}):
            return []  # it says nothing sure about anyone without a game
    return None


def _likely_rounds(
    event: Tournament, stated: Mapping[int, float], holes: Mapping[int, list[int]]
) -> list[int]:
    """The rounds, latest first, during which the points could have had their total."""
    scored = [0.0] * (event.last_round + 1)
    for game in event.games:
        sides = zip((game.home, game.away), event.awarded(game), strict=True)
        scored[game.round] += sum(points for who, points in sides if who in stated)
    room = [len(holes.get(number, ())) for number in range(event.last_round + 1)]
    for bye in event.byes:
        if bye.round <= event.last_round:
            room[bye.round] += 1
    least, spare = list(accumulate(scored)), list(accumulate(room))
    total, doubt = sum(stated.values()), sum(abs(bonus.points) for bonus in event.adjustments) + 1
    return [
        number
        for number in range(event.last_round, 0, -1)
        if least[number - 1] - doubt
        <= total
        <= least[number] + spare[number] * event.scoring.win + doubt
    ]


def _is_midway(stage: Tournament, stated: Mapping[int, float]) -> bool:
    """Whether the points count some results of the stage's last round, but not all."""
    before = stage.after_round(stage.last_round - 1).points
    counted_in = {who for who, points in stated.items() if points != before[who]}
    left_out = {who for who, points in stated.items() if points != stage.points[who]}
    latest = stage.games_in(stage.last_round)
    torn = any(game.entrants & counted_in and game.entrants & left_out for game in latest)
    # A bye that alone is left out shows its value, not a round under way.
    byes = {bye.entrant for bye in stage.byes if bye.round == stage.last_round}
    under_way = left_out - byes or any(game.status is GameStatus.OPEN for game in stage.games)
    return bool(counted_in and left_out and under_way) and not (torn or counted_in & left_out)


def _byes_shown(
    stage: Tournament, stated: Mapping[int, float], holes: Mapping[int, list[int]]
) -> list[Bye] | None:
    """The byes and absences that make everyone's points right, if there are such."""
    free: dict[int, list[int]] = {who: [] for who in stated}
    for number in range(1, stage.last_round + 1):
        for who in free.keys() & holes.get(number, ()):
            free[who].append(number)
    printed, found = PrintedPoints(stated), []
    for who in stated:
        byes = printed.missing_byes(stage, who, free[who], allocated=False)
        if byes is None:
            return None
        found += byes
    return found
