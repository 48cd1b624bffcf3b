"""Make one event of several files, whatever their formats."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.tables import scores
from pairwatch.adapters.tables.overlap import Overlap, Part
from pairwatch.adapters.tables.roster import Roster, is_entry_list, likely_misspellings
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import (
    Acceleration,
    Adjustment,
    Bye,
    ForcedSide,
    Game,
    Status,
    Tournament,
    name_key,
)
from pairwatch.core.wording import counted

Ids = Mapping[int, int]  # from a reading's ids to the event's
Term = TypeVar("Term", Adjustment, Acceleration, ForcedSide)


def combine(readings: Sequence[Reading]) -> tuple[Tournament, tuple[Notice, ...]]:
    """Merge readings, given oldest first. The notices include those of the readings used.

    Age decides only between two exports, two entry lists, or two pairings without results.
    """
    if not readings:
        raise InputError("There is no file to read.", "Give an entry list or a table of results.")
    ages = {id(reading): age for age, reading in enumerate(readings)}
    current, notices = _without_old_exports(list({id(each): each for each in readings}.values()))
    ordered = sorted(current, key=lambda reading: _precedence(reading, ages[id(reading)]))
    event, merging = _merge(ordered, ages) if len(ordered) > 1 else (ordered[0].event, [])
    if not is_entry_list(ordered[0]):
        merging += likely_misspellings(event)
    own = (notice for reading in ordered for notice in reading.notices)
    return event, (*own, *notices, *merging)


def _merge(ordered: Sequence[Reading], ages: Mapping[int, int]) -> tuple[Tournament, list[Notice]]:
    roster = Roster(ordered[0])
    joined = [(reading, roster.join(reading)) for reading in ordered]
    for reading, ids in sorted(joined, key=lambda each: ages[id(each[0])]):
        if is_entry_list(reading) and not reading.whole:
            roster.describe(reading, ids, overrule=True)
    for reading, ids in joined[1:]:
        roster.describe(reading, ids, overrule=False)
    event = replace(_rules(ordered), entrants=tuple(roster.entrants.values()))
    for reading, ids in joined[1:]:
        event = _with_terms(event, reading.event, ids)
    overlap = Overlap(event)
    event = overlap.merged([_part(each, ids, ages[id(each)], event) for each, ids in joined])
    return event, [*roster.notices, *overlap.notices]


def _without_old_exports(readings: Sequence[Reading]) -> tuple[list[Reading], list[Notice]]:
    """Of two exports the one with more rounds wins, then the newer."""
    best: dict[bool, Reading] = {}  # an export of games alone does not replace one of entrants
    for reading in readings:
        rival = best.get(is_entry_list(reading), reading)
        if reading.whole and reading.event.last_round >= rival.event.last_round:
            best[is_entry_list(reading)] = reading
    current, notices = [], []
    for reading in readings:
        winner = best[is_entry_list(reading)] if reading.whole else reading
        if winner is reading:
            current.append(reading)
        elif lost := _count_lost(reading.event, winner.event):
            longer = winner.event.last_round > reading.event.last_round
            why = "has more rounds" if longer else "is newer"
            notices.append(
                Notice(
                    f"{winner.source.name} is used instead, as it {why}. "
                    f"It lacks or changes {counted(lost, 'result')} of this file.",
                    "If this file is the right one, remove the other.",
                    reading.source.name,
                )
            )
    return current, notices


def _count_lost(old: Tournament, new: Tournament) -> int:
    """Count the results that an export has and its successor has not, whatever the numbering."""
    by_fide_id = {each.fide_id: each.id for each in new.entrants if each.fide_id.strip("0")}
    by_name = {name_key(each.name): each.id for each in new.entrants}
    ids = {
        each.id: each.id
        if each.id in new.by_id and new.by_id[each.id].name == each.name
        else by_fide_id.get(each.fide_id) or by_name.get(name_key(each.name), 0)
        for each in old.entrants
    }

    def result(game: Game, home: int, away: int) -> object:
        return (
            game.round,
            game.status,
            frozenset({(home, game.home_points), (away, game.away_points)}),
        )

    kept = {result(game, game.home, game.away) for game in new.games}
    decided = (game for game in old.games if game.status is not Status.OPEN)
    return sum(result(game, ids[game.home], ids[game.away]) not in kept for game in decided)


def _precedence(reading: Reading, age: int) -> tuple[tuple[int, ...], str, bytes]:
    """The export, then entry lists from the fullest down, then results in round order."""
    event = reading.event
    rank: tuple[int, ...]
    if is_entry_list(reading):
        rank = (0, not reading.whole, not reading.numbered, -len(event.entrants), -age)
    else:
        first_round = min((game.round for game in event.games), default=1_000)
        blank = all(game.status is Status.OPEN for game in event.games)
        rank = (1, not reading.whole, first_round, blank, -len(event.games))
    return rank, reading.source.name, reading.source.data


def _rules(readings: Sequence[Reading]) -> Tournament:
    """The first reading's event, scored as all the files together show."""
    events = [reading.event for reading in readings]
    first, chess = events[0], any(event.chess for event in events)
    games = [game for event in events for game in event.games]
    if readings[0].whole and (first.games or first.matches):
        stray = None if first.matches else next(filter(scores.is_match_score, games), None)
        rules = replace(first, chess=chess)
    else:
        # A file whose only sign of matches is a 0-0 is judged again beside the others.
        sure = [each for each in events if not any(map(scores.is_goalless, each.games))]
        matches = any(each.matches for each in sure) or scores.are_matches(games, chess)
        stray = scores.stray_score(games, chess)
        stated = (
            each.scoring for each in events if each.scoring != scores.usual_scoring(each.matches)
        )
        boards = (each.boards for each in events if not each.games)
        rules = replace(
            first,
            chess=chess,
            matches=matches,
            scoring=next(stated, scores.usual_scoring(matches)),
            boards=next(filter(None, boards), scores.count_boards(games)) if matches else None,
        )
    if stray:
        file = next(each.source.name for each in readings if stray in each.event.games)
        raise InputError(scores.describe_stray(stray), scores.STRAY_REMEDY, file)
    return rules


def _with_terms(event: Tournament, other: Tournament, ids: Ids) -> Tournament:
    """Add what a further file says beyond entrants, games and byes."""
    bans = (
        replace(ban, entrants=frozenset(ids[each] for each in ban.entrants if each in ids))
        for ban in other.bans
    )
    return replace(
        event,
        name=event.name or other.name,
        start_date=event.start_date or other.start_date,
        planned_rounds=event.planned_rounds or other.planned_rounds,
        declared=event.declared or other.declared,
        tiebreaks=event.tiebreaks or other.tiebreaks,
        bans=tuple(dict.fromkeys((*event.bans, *bans))),
        adjustments=_united(event.adjustments, other.adjustments, ids),
        accelerations=_united(event.accelerations, other.accelerations, ids),
        forced_sides=_united(event.forced_sides, other.forced_sides, ids),
    )


def _united(held: tuple[Term, ...], new: tuple[Term, ...], ids: Ids) -> tuple[Term, ...]:
    known = set(held)
    renumbered = [replace(term, entrant=ids[term.entrant]) for term in new if term.entrant in ids]
    return held + tuple(term for term in renumbered if term not in known)


def _part(reading: Reading, ids: Ids, age: int, event: Tournament) -> Part:
    own = reading.event
    games: Sequence[Game] = own.games
    if any(old != new for old, new in ids.items()):
        games = [replace(game, home=ids[game.home], away=ids[game.away]) for game in games]
    byes = [replace(bye, entrant=ids[bye.entrant]) for bye in own.byes if bye.entrant in ids]
    if not reading.whole:
        games = [scores.game_within(event, game) for game in games]
    if own.matches != event.matches:
        byes = [_recast(bye, event) for bye in byes]
    return Part(reading.source.name, age, reading.whole, games, byes, own.last_round)


def _recast(bye: Bye, event: Tournament) -> Bye:
    """Read a bye's score again, in a file that alone could not tell games from matches."""
    if event.matches:
        return scores.bye_within(event, replace(bye, points=None), bye.points)
    return scores.bye_within(event, bye, bye.game_points)
