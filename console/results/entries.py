"""The console's table of results as entries that can be changed and undone one by one.

A row is up to three entries: that it is there, its result and, in a team match, its players.
"""

import json
from collections import Counter
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from pairwatch.adapters.formats.table import typed
from pairwatch.adapters.formats.table.typed import TypedRow, TypedTable
from pairwatch.adapters.source import Source
from pairwatch.console.store.steps import Entries, Layout, Refused, register
from pairwatch.job.prepare import Job

_REMEMBERED = 1 << 15


class RowKey(NamedTuple):
    round: int
    home: str
    away: str  # or the kind of bye
    place: int  # the board of a team match, and otherwise the count of this pair's rows so far
    of_teams: bool = False

    def entry(self, part: str) -> str:
        return _entry(part, self)


# Each key that is typed reads and writes the whole table, nearly all of which stays the same.
@lru_cache(maxsize=_REMEMBERED)
def _entry(part: str, key: RowKey) -> str:
    return json.dumps([part, *key], ensure_ascii=False)


@lru_cache(maxsize=_REMEMBERED)
def _key(entry: str) -> RowKey:
    return RowKey(*json.loads(entry)[1:])


def table_name(job: Job, event_folder: str) -> str:
    """The event's table, or the name that it will have beside the event's other files."""
    beside = PurePosixPath(job.readings[0].source.name)
    own = (reading.source.name for reading in job.readings if reading.is_typed)
    return next(own, str(beside.with_name(f"console-results-{event_folder}.csv")))


def row_keys(entries: Entries) -> list[RowKey]:
    return [_key(entry) for entry in entries if entry.startswith('["row"')]


def rows_given(changes: Entries) -> set[RowKey]:
    return {key for key in row_keys(changes) if changes[key.entry("row")]}


def rows_scored(changes: Entries) -> set[RowKey]:
    return {_key(entry) for entry in changes if entry.startswith('["result"') and changes[entry]}


def row_entry(board: str, chess: bool, section: str) -> dict[str, object]:
    return {"board": board, "chess": chess, "section": section}


def _read(data: bytes) -> Entries:
    return dict(_entries_of(data))


@lru_cache(maxsize=4)
def _entries_of(data: bytes) -> Entries:
    source = Source("console-results-….csv", data)
    if not typed.recognises(source):
        raise Refused("Another file has the name of the console's table of results.", "Rename it.")
    table, entries, seen = typed.read_rows(source), Entries(), Counter[tuple[int, str, str]]()
    for row in table.rows:
        if row.home_team:
            board = int(row.board) if row.board.isdecimal() else 0
            key = RowKey(row.round, row.home_team, row.away_team, board, True)
            entries[key.entry("players")] = [row.home, row.away]
        else:
            seen[row.round, row.home, row.away] += 1
            key = RowKey(row.round, row.home, row.away, seen[row.round, row.home, row.away])
        entries[key.entry("row")] = row_entry(row.board, table.chess, table.section)
        if row.result:
            entries[key.entry("result")] = row.result
    return entries


def _write(entries: Entries) -> bytes:
    rows, chess, section, results = [], False, "", 0
    for key in row_keys(entries):
        row, result = entries[key.entry("row")], entries.get(key.entry("result"), "")
        sides = entries.get(key.entry("players"), ["", ""]) if key.of_teams else key[1:3]
        teams = key[1:3] if key.of_teams else ("", "")
        rows.append(TypedRow(key.round, row["board"], sides[0], sides[1], result, *teams))
        chess, section, results = chess or row["chess"], row["section"], results + bool(result)
    if results < sum(entry.startswith('["result"') for entry in entries):
        raise Refused("Those boards have results now.", "Undo or clear the results first.")
    return typed.write_rows(TypedTable(rows, chess, section))


RESULTS = register(Layout("results", _read, _write))
