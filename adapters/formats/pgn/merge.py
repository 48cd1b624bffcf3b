"""Decide which PGN files belong to an event, and join their games to its other files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from pairwatch.adapters.common.cells import quoted
from pairwatch.adapters.contract import Combine, Merged, Reading
from pairwatch.adapters.formats.pgn.boards import key_of
from pairwatch.adapters.formats.pgn.reader import GameFile, read_together
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.adapters.merge.gaps import missing_rounds, with_gaps
from pairwatch.adapters.registry import format_of
from pairwatch.core.errors import Gap, InputError, Notice
from pairwatch.core.identity import SHORTENED, match_entrants
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.wording import counted, listed


def merge(readings: Sequence[Reading], combine: Combine) -> Merged:
    others = [reading for reading in readings if not isinstance(reading, GameFile)]
    files, notices = [], []
    for file in (reading for reading in readings if isinstance(reading, GameFile)):
        if reason := _why_left_out(file, others):
            notices.append(Notice(f"This PGN file is not used: {reason}.", file=file.source.name))
        elif file.mistakes:
            raise file.mistakes.with_traceback(None)
        else:
            files.append(file)
    title = _one_title(files)
    games: Sequence[Reading] = files
    if len(files) > 1:
        games = read_together([file.boards for file in files])
    merged = combine([*others, *(_spelled_as_listed(reading, others) for reading in games)])
    event = replace(merged.event, name=merged.event.name or title)
    merged = replace(merged, event=event, notices=(*merged.notices, *notices))
    return with_gaps(merged, list(_gaps(event, files[0]))) if files else merged


def _known(others: Sequence[Reading]) -> list[Entrant]:
    """The entrants of the fullest entry list, or without one those of all the files."""
    lists = [reading.event.entrants for reading in others if is_entry_list(reading)]
    every = max(lists, key=len) if lists else [e for r in others for e in r.event.entrants]
    named = {key_of(entrant.name): entrant for entrant in every if entrant.name}
    return [replace(entrant, id=at) for at, entrant in enumerate(named.values())]


def _count_known(field: Sequence[Entrant], known: Sequence[Entrant]) -> int:
    matching = match_entrants(field, known, SHORTENED)
    return len(matching.ids.keys() | matching.candidates.keys())


def _why_left_out(file: GameFile, others: Sequence[Reading]) -> str:
    """Why a file is a stray, or only repeats what a program has exported. Else nothing."""
    with_games = [other for other in others if other.event.games]
    for other in with_games:
        entry = format_of(other)
        if other.whole or (entry and entry.host != "table"):
            return f"the results are taken from {other.source.name}"
    known = _known(others)
    own: Sequence[Entrant] = file.event.entrants
    lists = [other for other in others if is_entry_list(other)]
    if (lists or with_games) and own:
        players = file.event.players.entrants if file.event.players else ()
        fields = [field for field in (own, players, file.teams) if field]
        shared, own = max(
            ((_count_known(field, known), field) for field in fields), key=itemgetter(0)
        )
        if 2 * shared < min(len(own), len(own if lists else known)):
            where = (lists or with_games)[0].source.name
            return f"{where} has {shared} of its {counted(len(own), 'entrant')}"
    if not any(board.has_round for board in file.boards):
        rounds = {game.round for game in file.event.games}
        for other in with_games:
            if any(game.round in rounds and game.played for game in other.event.games):
                return f"its games have no round numbers, and {other.source.name} has the results"
    return ""


def _one_title(files: Sequence[GameFile]) -> str:
    named = list({key_of(file.title): file for file in files if file.title}.values())
    if len(named) > 1:
        events = listed(f"{quoted(file.title)} in {file.source.name}" for file in named)
        raise InputError(
            f"The PGN files are of different events: {events}.",
            "Move those of another event to another folder. If they are one event, give all "
            "its games the same Event tag.",
        )
    return named[0].title if named else ""


def _spelled_as_listed(reading: Reading, others: Sequence[Reading]) -> Reading:
    """The reading with its names as the other files spell them, since PGN shortens names."""
    matching = match_entrants(reading.event.entrants, _known(others), SHORTENED)
    names = {match.old.id: match.new.name for match in matching.inexact}
    entrants = (replace(own, name=names.get(own.id, own.name)) for own in reading.event.entrants)
    event = replace(reading.event, entrants=tuple(entrants))
    return replace(reading, event=event) if names else reading


def _gaps(event: Tournament, first: GameFile) -> Iterator[Gap]:
    for message in missing_rounds(event, event.last_round):
        yield Gap(message, "Add the PGN file of each round.", first.source.name)
