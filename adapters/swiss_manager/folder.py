"""Make one event of Swiss-Manager's files, and check it against the player file's points.

The pairing file covers only the rounds that were asked for, and omits half-point byes and
absences. The points in the player file are all that shows what is missing.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pairwatch.adapters.combine import combine
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.namesakes import counterparts
from pairwatch.adapters.swiss_manager.readings import PlayerList
from pairwatch.adapters.trf.shape import renumbered
from pairwatch.adapters.trf.totals import TOLERANCE, bye_kinds, other_scorings, rescoring_sentence
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import Adjustment, Bye, ByeKind, Status, Tournament
from pairwatch.core.progress import unaccounted
from pairwatch.core.wording import counted, listed, points_text

_EXPORT = "In Swiss-Manager choose Extras > Daten Import/Export, and export"
_BOTH = f"{_EXPORT} Spielerdaten, and Spielerauslosung from round 1 to the latest."

Outcome = tuple[Tournament, tuple[Notice, ...]]


class _Fit(NamedTuple):
    event: Tournament
    found: list[Bye]  # what the points show of the rounds without a game


def event_in(readings: Sequence[Reading]) -> Outcome:
    """The event in these files, which are given oldest first."""
    lists = [reading for reading in readings if isinstance(reading, PlayerList)]
    players = lists[-1] if lists else None
    current, dropped = _current(readings, players)
    event, notices = combine(current)
    event = replace(
        event,
        entrants=tuple(
            one if one.name else replace(one, name=f"Player {one.id}") for one in event.entrants
        ),
    )
    notices = (*notices, *dropped)
    paired = {game.round for game in event.games}
    if skipped := [str(number) for number in range(1, event.last_round) if number not in paired]:
        gap = f"No file has round {listed(skipped, 20)}, so the scores cannot be known. {_BOTH}"
        return replace(event, gaps=(gap,)), (*notices, Notice(gap))
    if players and any(reading is players for reading in current):
        event, checked = _checked(event, players)
        notices = (*notices, *checked)
    return event, (*notices, *(() if event.gaps else _warnings(event)))


def _current(
    readings: Sequence[Reading], players: PlayerList | None
) -> tuple[list[Reading], list[Notice]]:
    """Drop what a later export has replaced, and give a TRF the latest start numbers."""
    kept: list[Reading] = []
    notices = []
    for reading in readings:
        if isinstance(reading, PlayerList) and reading is not players:
            continue
        if reading.format.startswith("swiss-manager") and not reading.lists_entrants:
            pruned = [_without_rounds_of(reading, earlier) for earlier in kept]
            kept = [earlier for earlier, _ in pruned]
            notices += [notice for _, notice in pruned if notice]
        kept.append(reading)
    if players is None or not any(reading.format == "trf" for reading in kept):
        return kept, notices
    place = next(at for at, reading in enumerate(kept) if reading is players)
    exports = [reading for reading in kept if reading.format == "trf"]
    if any(export.event.matches for export in exports):
        return [reading for reading in kept if not reading.format.startswith("swiss-manager")], []
    outdated = any(reading.format == "trf" for reading in kept[place:])
    if outdated and not _same_numbers(exports[-1].event, players.event):
        return [reading for reading in kept if reading is not players], notices
    return [_onto(one, players) if one.format == "trf" else one for one in kept], notices


def _without_rounds_of(newer: Reading, older: Reading) -> tuple[Reading, Notice | None]:
    """A round exported again replaces the earlier export, unless it has no result yet."""
    if older.format != "swiss-manager" or newer.format != older.format or older.lists_entrants:
        return older, None
    rounds = {game.round for game in newer.event.games if game.status is not Status.OPEN}
    same = {replace(game, board=None) for game in newer.event.games}
    changed = sum(
        game.round in rounds
        and game.status is not Status.OPEN
        and replace(game, board=None) not in same
        for game in older.event.games
    )
    event = replace(
        older.event,
        games=tuple(game for game in older.event.games if game.round not in rounds),
        byes=tuple(bye for bye in older.event.byes if bye.round not in rounds),
    )
    notice = Notice(
        f"{newer.source.name} is newer, and lacks or changes {counted(changed, 'result')} of it.",
        "If this file is the right one, remove the other.",
        older.source.name,
    )
    return replace(older, event=event), notice if changed else None


def _same_numbers(one: Tournament, other: Tournament) -> bool:
    same = {who: who for who in other.by_id}
    return one.by_id.keys() == same.keys() and counterparts(one.entrants, other.entrants) == same


def _onto(export: Reading, players: PlayerList) -> Reading:
    """A TRF under the player file's numbers and names, with those who have entered since."""
    old, new = export.event, players.event
    ids = counterparts(old.entrants, new.entrants)
    free = new.by_id.keys() - ids.values()
    for one in old.entrants:  # a corrected name keeps its number and its rating
        if one.id not in ids and one.id in free and new.by_id[one.id].rating == one.rating:
            ids[one.id] = one.id
    playing = {who for game in old.games for who in (game.home, game.away)}
    if lost := [old.by_id[who].name for who in sorted(playing - ids.keys())]:
        raise InputError(
            f"{players.source.name} lacks players who have games here: {listed(lost)}.",
            "Export both files again, or remove the one that is not of this event.",
            export.source.name,
        )
    event = renumbered(old, ids)
    return replace(
        export,
        event=replace(
            event,
            entrants=tuple(
                replace(event.by_id.get(one.id, one), name=one.name, fide_id=one.fide_id)
                for one in new.entrants
            ),
        ),
        lines={ids[who]: line for who, line in export.lines.items() if who in ids},
    )


def _checked(event: Tournament, players: PlayerList) -> Outcome:
    """Fill in the rounds that only the points explain, or say that they do not fit."""
    stated, file = players.stated, players.source.name
    if not any(stated.values()):
        return event, ()
    if not event.games:
        carried = tuple(Adjustment(who, points) for who, points in stated.items() if points)
        gap = f"{file} has points, but no file has the games that they come from. {_BOTH}"
        return replace(event, adjustments=carried, gaps=(gap,)), (Notice(gap),)
    for scoring in (event.scoring, *other_scorings(event.scoring, declared=False)):
        if fit := _latest_fit(replace(event, scoring=scoring), stated):
            notices = [Notice(rescoring_sentence(scoring), file=file)] * (scoring != event.scoring)
            if scored := [bye for bye in fit.found if bye.kind is not ByeKind.ABSENT]:
                names = (f"{event.by_id[bye.entrant].name} in round {bye.round}" for bye in scored)
                message = f"The points show byes that the pairing file omits: {listed(names)}."
                notices.append(Notice(message, "Each is put in the earliest free round.", file))
            return replace(fit.event, byes=(*event.byes, *fit.found)), tuple(notices)
    wrong = [who for who, points in stated.items() if abs(points - event.points[who]) > TOLERANCE]
    told = (
        f"{event.by_id[who].name} has {points_text(stated[who])}, "
        f"not {points_text(event.points[who])}"
        for who in wrong
    )
    gap = (
        f"The points in {file} are not those of rounds 1 to {event.last_round}: "
        f"{listed(told, 3)}. A round or a result may be missing. {_BOTH}"
    )
    return replace(event, gaps=(gap,)), (Notice(gap),)


def _latest_fit(event: Tournament, stated: Mapping[int, float]) -> _Fit | None:
    """The points may be those of now, or of an earlier stage if the file was not exported again."""
    holes = unaccounted(event)
    running = min((game.round for game in event.games if game.status is Status.OPEN), default=None)
    for number in range(event.last_round, 0, -1):
        stage = event.after_round(number)
        if (found := _byes_shown(stage, stated, holes)) is not None:
            return _Fit(event, [bye for bye in found if bye.round != running])
        missed = {who for at, ids in holes.items() if at <= number for who in ids}
        if _is_midway(stage, {who: stated[who] for who in stated.keys() - missed}):
            return _Fit(event, [])  # it says nothing sure about anyone without a game
    return None


def _is_midway(stage: Tournament, stated: Mapping[int, float]) -> bool:
    """Whether the points count some results of the stage's last round, but not all."""
    before = stage.after_round(stage.last_round - 1).points
    counted_in = {who for who, points in stated.items() if points != before[who]}
    left_out = {who for who, points in stated.items() if points != stage.points[who]}
    latest = (game for game in stage.games if game.round == stage.last_round)
    torn = any(
        {game.home, game.away} & counted_in and {game.home, game.away} & left_out for game in latest
    )
    # A bye that alone is left out shows its value, not a round under way.
    byes = {bye.entrant for bye in stage.byes if bye.round == stage.last_round}
    under_way = left_out - byes or any(game.status is Status.OPEN for game in stage.games)
    return bool(counted_in and left_out and under_way) and not (torn or counted_in & left_out)


def _byes_shown(
    stage: Tournament, stated: Mapping[int, float], holes: Mapping[int, list[int]]
) -> list[Bye] | None:
    """The byes and absences that make everyone's points right, if there are such."""
    free: dict[int, list[int]] = {who: [] for who in stated}
    for number in range(1, stage.last_round + 1):
        for who in free.keys() & holes.get(number, ()):
            free[who].append(number)
    found: list[Bye] = []
    for who, points in stated.items():
        surplus = points - stage.points[who]
        kinds = _requested(stage, surplus, len(free[who]))
        if abs(surplus) > TOLERANCE and not kinds:
            return None
        kinds += [ByeKind.ABSENT] * len(free[who])
        found += (Bye(number, who, kind) for number, kind in zip(free[who], kinds, strict=False))
    return found


def _requested(stage: Tournament, surplus: float, room: int) -> list[ByeKind]:
    """Half-point byes are the usual kind, and the pairing's own bye is never omitted."""
    halves = round(surplus / stage.scoring.draw)
    if 0 <= halves <= room and abs(halves * stage.scoring.draw - surplus) < TOLERANCE:
        return [ByeKind.HALF] * halves
    plain = replace(stage.scoring, byes={})
    kinds = bye_kinds(plain, surplus, room)
    return [ByeKind.FULL if kind is ByeKind.PAIRING else kind for kind in kinds]


def _warnings(event: Tournament) -> Iterator[Notice]:
    running = {game.round for game in event.games if game.status is Status.OPEN}
    if holes := {at: ids for at, ids in unaccounted(event).items() if at not in running}:
        names = listed(event.by_id[who].name for who in sorted(set().union(*holes.values())))
        yield Notice(
            f"No file shows whether these had a half-point bye or were absent: {names}.",
            f"{_EXPORT} Spielerdaten again: its points settle that.",
        )
    declared = {bye.entrant for bye in event.sitting_out(event.last_round + 1)}
    absent = [
        event.by_id[bye.entrant].name
        for bye in event.byes
        if (bye.round, bye.kind) == (event.last_round, ByeKind.ABSENT)
        and bye.entrant not in declared
    ]
    if absent:
        yield Notice(
            f"Absent from round {event.last_round}, and paired again unless you say otherwise: "
            f"{listed(absent)}.",
            "Swiss-Manager's text files do not say who has withdrawn.",
        )
