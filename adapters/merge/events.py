"""Make one event of several files, whatever their formats."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from importlib import import_module
from itertools import islice
from typing import TypeVar

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.numbering import Ids, renumbered
from pairwatch.adapters.contract import Combine, Merged, Reading
from pairwatch.adapters.merge.entrants import Roster, is_entry_list, with_listed_numbers
from pairwatch.adapters.merge.exports import without_old_exports
from pairwatch.adapters.merge.games import Correction, FileGames, GameMerger, in_real_rounds
from pairwatch.adapters.merge.gaps import export_gaps, with_gaps
from pairwatch.adapters.merge.infer_scoring import (
    check_match_scores,
    merged_scoring,
    results_answer,
)
from pairwatch.adapters.merge.line_ups import is_squads, under_squads
from pairwatch.adapters.merge.misspellings import likely_misspellings
from pairwatch.adapters.merge.stages import with_stages_numbered
from pairwatch.adapters.registry import FORMATS, plugins
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import Game, PrintedRank, Tournament

T = TypeVar("T")
Joined = list[tuple[Reading, Ids]]


def combine(readings: Sequence[Reading]) -> tuple[Tournament, tuple[Notice, ...]]:
    merged = merge_files(readings)
    return merged.event, merged.notices


def merge_files(readings: Sequence[Reading], has_legs: bool = False) -> Merged:
    """Merge readings, given oldest first. The notices include those of the readings used.

    Age decides only between two exports, two entry lists, or two pairings without results.
    With `has_legs`, two tables may each hold a leg of the same tie.
    """
    if not readings:
        raise InputError("There is no file to read.", "Give an entry list or a table of results.")
    merge: Combine = partial(_combine, has_legs=has_legs)
    names = {reading.format for reading in readings}
    entries = [*FORMATS.values(), *(plugins().values() if names - FORMATS.keys() else ())]
    hooks = dict.fromkeys(entry.merge for entry in entries if entry.merge and entry.name in names)
    for module in reversed(hooks):
        merge = partial(import_module(module).merge, combine=merge)
    merged = merge(list({id(reading): reading for reading in readings}.values()))
    event = merged.event.with_origin(
        entrants_listed=any(reading.lists_entrants for reading in readings),
        numbered=any(reading.numbered for reading in readings),
    )
    return replace(merged, event=event)


def _combine(readings: Sequence[Reading], has_legs: bool) -> Merged:
    """The merge that all formats share, which their hooks are wrapped around."""
    current, notices = without_old_exports(under_squads(with_stages_numbered(readings)))
    event, joined, merging = _merge_readings(current, has_legs)
    if len(joined) > 1 and not (joined[0][0].whole and event.players):
        event, corrections = _with_players(event, joined)
        merging += corrections
    with_results = (file for file in current if file.event.games or file.event.matches)
    if all(reading.guesses_matches for reading in with_results) and not results_answer(current):
        event, warnings = check_match_scores(event, lambda game: _file_of(game, joined))
        merging += warnings
    published = any(reading.published for reading in current)
    misspellings = (
        [] if published or any(map(is_entry_list, current)) else likely_misspellings(event)
    )
    own = (notice for reading, _ in joined for notice in reading.notices)
    merged = Merged(event, tuple(dict.fromkeys((*own, *notices, *merging))), joined)
    gaps = () if published else islice(export_gaps(event, joined[0][0]), 1)
    return with_gaps(merged, [*gaps, *misspellings])


def _merge_readings(
    readings: Sequence[Reading], has_legs: bool = False
) -> tuple[Tournament, Joined, list[Notice]]:
    if len(readings) == 1:
        event = readings[0].event
        return event, [(readings[0], {who: who for who in event.by_id})], []
    order = sorted(range(len(readings)), key=lambda age: _precedence(readings[age], age))
    ordered = [readings[age] for age in order]
    if ordered[0].published and not ordered[0].numbered:
        ordered[0] = with_listed_numbers(ordered[0], ordered[1:])
    ages = {id(reading): age for reading, age in zip(ordered, order, strict=True)}
    roster = Roster(ordered[0])
    joined: Joined = [(reading, roster.join(reading)) for reading in ordered]
    for reading, ids in sorted(joined, key=lambda pair: ages[id(pair[0])]):
        if is_entry_list(reading) and not reading.whole and not reading.published:
            roster.copy_details(reading, ids, overrule=True)
    for reading, ids in joined[1:]:
        roster.copy_details(reading, ids, overrule=False)
    event = replace(merged_scoring(ordered), entrants=tuple(roster.entrants.values()))
    renumbered_events = [_under_ids(reading.event, ids) for reading, ids in joined]
    event = reduce(_with_settings_of, renumbered_events[1:], event)
    parts = [
        _file_games(reading, own, ages[id(reading)], event)
        for reading, own in zip(ordered, renumbered_events, strict=True)
    ]
    if not ordered[0].rounds_known:
        dated = [game for part in parts[1:] for game in part.games]
        parts[0] = replace(parts[0], games=in_real_rounds(parts[0].games, dated))
    merger = GameMerger(event, has_legs)
    return merger.merged(parts), joined, [*roster.notices, *merger.notices]


def _under_ids(event: Tournament, ids: Ids) -> Tournament:
    return event if all(ids.get(who) == who for who in event.by_id) else renumbered(event, ids)


def _file_of(game: Game, joined: Joined) -> str:
    def meeting(played: Game) -> object:
        return played.round, played.entrants, played.is_open

    for reading, ids in joined:
        if meeting(game) in map(meeting, _under_ids(reading.event, ids).games):
            return reading.source.name
    return ""


def _with_players(event: Tournament, joined: Joined) -> tuple[Tournament, list[Notice]]:
    """Merge the games under a team event as its matches were, and list their corrections."""
    teams = [
        (reading, ids, reading.event.players) for reading, ids in joined if reading.event.players
    ]
    if not teams:
        return event, []
    teams = [team for team in teams if team[2].games or is_squads(team[0])] or teams[:1]
    readings = [
        replace(
            reading,
            event=players.with_origin(entrants_listed=False, numbered=False),
            whole=False,
            lines={},
        )
        for reading, _, players in teams
    ]
    merged, players_joined, notices = _merge_readings(readings)
    player_ids = {id(reading.source): ids for reading, ids in players_joined}
    members: dict[int, dict[int, None]] = {team: {} for team in event.by_id}
    for reading, ids, _ in teams:
        new = player_ids[id(reading.source)]
        for team in reading.event.entrants:
            if team.id in ids:
                members[ids[team.id]] |= {
                    new[member]: None for member in team.members if member in new
                }
    entrants = tuple(replace(team, members=tuple(members[team.id])) for team in event.entrants)
    merged = merged.with_origin(entrants_listed=True, numbered=True)
    corrections: list[Notice] = [note for note in notices if isinstance(note, Correction)]
    return replace(event, entrants=entrants, players=merged), corrections


def _precedence(reading: Reading, age: int) -> tuple[tuple[int, ...], str, bytes]:
    """The export, then entry lists from the fullest down, then results in round order."""
    event = reading.event
    rank: tuple[int, ...]
    if is_entry_list(reading):
        rank = (0, not reading.whole, not reading.numbered, -len(event.entrants), -age)
    else:
        first_round = min((game.round for game in event.games), default=1_000)
        blank = all(game.is_open for game in event.games)
        rank = (1, not reading.whole, first_round, blank, -len(event.games))
    return rank, reading.source.name, reading.source.data


def _with_settings_of(event: Tournament, other: Tournament) -> Tournament:
    """Add what a further file says beyond entrants, games and byes."""
    declared = filter(None, (event.origin.declared, other.origin.declared))
    held, new = event.constraints, other.constraints
    return (
        replace(
            event,
            name=event.name or other.name,
            planned_rounds=event.planned_rounds or other.planned_rounds,
            adjustments=_union(event.adjustments, other.adjustments),
        )
        .with_rules(
            tiebreaks=event.rules.tiebreaks or other.rules.tiebreaks,
            games_per_tie=event.rules.games_per_tie or other.rules.games_per_tie,
            games_by_round=event.rules.games_by_round or other.rules.games_by_round,
        )
        .with_constraints(
            bans=tuple(dict.fromkeys(held.bans + new.bans)),
            accelerations=_union(held.accelerations, new.accelerations),
            forced_sides=_union(held.forced_sides, new.forced_sides),
        )
        .with_origin(
            gaps=_union(event.origin.gaps, other.origin.gaps),
            start_date=event.origin.start_date or other.origin.start_date,
            printed_ranks=max(event.origin.printed_ranks, other.origin.printed_ranks, key=_points),
            ending=event.origin.ending or other.origin.ending,
            declared=min(declared, key=lambda declaration: declaration.assumed, default=None),
        )
    )


def _points(printed: Sequence[PrintedRank]) -> float:
    """The total of the printed points, which is higher in the later of two files."""
    return sum(row.points for row in printed)


def _union(held: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    known = set(held)
    return held + tuple(term for term in new if term not in known)


def _file_games(reading: Reading, own: Tournament, age: int, event: Tournament) -> FileGames:
    """The games and byes of `own`, a reading's renumbered event, under the event's scoring."""
    games = own.games if reading.whole else [scoring.scored_game(event, game) for game in own.games]
    alike = own.matches == event.matches
    byes = own.byes if alike else [scoring.rescored_bye(event, bye) for bye in own.byes]
    name, whole, published = reading.source.name, reading.whole, reading.published
    return FileGames(name, age, whole, published, games, byes, own.last_round, reading.is_typed)
