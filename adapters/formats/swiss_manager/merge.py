"""Make one event of the files that Swiss-Manager exports at different moments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pairwatch.adapters.common.numbering import renumbered
from pairwatch.adapters.contract import Combine, Merged, Reading
from pairwatch.adapters.formats.swiss_manager.points import EXPORT, Outcome, check_points, with_gap
from pairwatch.adapters.formats.swiss_manager.readings import PlayerList
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.identity import HOST_SPELLING, RENAMED, match_entrants
from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.progress import unaccounted
from pairwatch.core.wording import counted, listed


def merge(readings: Sequence[Reading], combine: Combine) -> Merged:
    lists = [reading for reading in readings if isinstance(reading, PlayerList)]
    players = lists[-1] if lists else None
    current, dropped = _without_replaced(readings, players)
    merged = combine(current)
    event = merged.event
    named = (
        player if player.name else replace(player, name=f"Player {player.id}")
        for player in event.entrants
    )
    event, more = _check_complete(replace(event, entrants=tuple(named)), current)
    return replace(merged, event=event, notices=(*merged.notices, *dropped, *more))


def _check_complete(event: Tournament, readings: Sequence[Reading]) -> Outcome:
    paired = {game.round for game in event.games}
    if skipped := [str(number) for number in range(1, event.last_round) if number not in paired]:
        return with_gap(event, f"No file has round {listed(skipped, 20)}, so no score is known.")
    players = next((reading for reading in readings if isinstance(reading, PlayerList)), None)
    event, notices = check_points(event, players) if players else (event, ())
    if event.origin.gaps:
        return event, notices
    if unaccounted(event) and not any(reading.lists_entrants for reading in readings):
        cause = "Some players miss a round, and may have had a half-point bye."
        return with_gap(event, cause, ranked=True)
    return event, (*notices, *_warnings(event, readings))


def _without_replaced(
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
    return [
        _with_numbers_of(reading, players) if reading.format == "trf" else reading
        for reading in kept
    ], notices


def _without_rounds_of(newer: Reading, older: Reading) -> tuple[Reading, Notice | None]:
    """A round exported again replaces the earlier export, unless it has no result yet."""
    if older.format != "swiss-manager" or newer.format != older.format or older.lists_entrants:
        return older, None
    rounds = {game.round for game in newer.event.games if not game.is_open}
    same = {replace(game, board=None) for game in newer.event.games}
    changed = sum(
        game.round in rounds and not game.is_open and replace(game, board=None) not in same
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


def _same_numbers(event: Tournament, other: Tournament) -> bool:
    same = {who: who for who in other.by_id}
    ids = match_entrants(event.entrants, other.entrants, HOST_SPELLING).ids
    return event.by_id.keys() == same.keys() and ids == same


def _with_numbers_of(export: Reading, players: PlayerList) -> Reading:
    """A TRF under the player file's numbers and names, with those who have entered since."""
    old, new = export.event, players.event
    matching = match_entrants(old.entrants, new.entrants, (*HOST_SPELLING, RENAMED))
    ids = matching.ids
    renamed = (
        Notice(str(match), file=export.source.name)
        for match in matching.inexact
        if match.rule is RENAMED
    )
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
                replace(
                    event.by_id.get(player.id, player), name=player.name, fide_id=player.fide_id
                )
                for player in new.entrants
            ),
        ),
        notices=(*export.notices, *renamed),
        lines={ids[who]: line for who, line in export.lines.items() if who in ids},
    )


def _warnings(event: Tournament, readings: Sequence[Reading]) -> Iterator[Notice]:
    running = {game.round for game in event.games if game.is_open}
    if missing := {at: ids for at, ids in unaccounted(event).items() if at not in running}:
        names = listed(event.by_id[who].name for who in sorted(set().union(*missing.values())))
        formats = {reading.format for reading in readings if reading.event.games}
        # The results XML leaves out even the pairing's bye.
        which = "the pairing's or another" if "swiss-manager-xml" in formats else "a half-point"
        yield Notice(
            f"No file shows whether these had {which} bye or were absent: {names}.",
            f"They score nothing for it. {EXPORT} Spielerdaten again: its points settle that.",
        )
    declared = event.ids_sitting_out(event.last_round + 1)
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
