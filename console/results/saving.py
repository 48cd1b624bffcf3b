"""Check what was typed against the event, and save it as steps that can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from pairwatch.adapters import registry
from pairwatch.adapters.common.cells import tidy
from pairwatch.adapters.source import Source
from pairwatch.console.results.entries import RESULTS, RowKey, row_entry, row_keys
from pairwatch.console.results.sheet import KEYS, Line, Sheet, SheetTie
from pairwatch.console.store.steps import Entries, Store
from pairwatch.core.advice import in_console
from pairwatch.core.errors import PairwatchError, Question
from pairwatch.core.wording import BYE_NAMES
from pairwatch.job.prepare import prepare

_LONGEST = 200


class Entry(NamedTuple):
    """What a line of the form holds."""

    result: str
    white: str = ""  # the players of a team board
    black: str = ""

    def __str__(self) -> str:
        players = f" ({self.white or 'nobody'} - {self.black or 'nobody'})"
        return (self.result or "no result") + players * bool(self.white or self.black)


class Edit(NamedTuple):
    seen: Entry
    wanted: Entry


@dataclass(frozen=True)
class Refusal:
    """Why a line was not saved."""

    wanted: Entry
    message: str
    clash: bool = False  # it was changed elsewhere, and the arbiter chooses which stands


def entry_of(line: Line) -> Entry:
    return Entry(line.result, *(line.sides if line.key.of_teams else ()))


def save(
    store: Store, file: str, title: str, sheet: Sheet, edits: Mapping[str, Edit]
) -> dict[str, Refusal]:
    """Save every edit that can be saved. Edits and refusals go by the id of their line."""
    refusals: dict[str, Refusal] = {}
    by_tie: list[tuple[SheetTie, dict[str, Entry]]] = []
    for tie in sheet.ties:
        own = {}
        for line in (line for line in tie.lines if line.id in edits):
            seen, wanted = edits[line.id]
            text = tidy(wanted.result)[:_LONGEST]
            wanted = wanted._replace(result=KEYS.get(text.lower(), text) if sheet.one_key else text)
            if wanted != entry_of(line):
                if refusal := _refusal(line, seen, wanted):
                    refusals[line.id] = refusal
                else:
                    own[line.id] = wanted
        # The boards of a team match go together, since two players may have changed places.
        steps = [own] if sheet.by_board else [{line: entry} for line, entry in own.items()]
        by_tie += ((tie, step) for step in steps if step)
    typed_at = {line: at for at, line in enumerate(edits)}
    by_tie.sort(key=lambda step: min(typed_at[line] for line in step[1]))
    opening = _opening(sheet) if by_tie else {}
    entries = sheet.entries | opening
    changes = [_changes(sheet, entries, tie, own) for tie, own in by_tie]
    together = {key: value for change in changes for key, value in change.items()}
    sound = _are_plain(sheet, (entry for _, own in by_tie for entry in own.values())) or (
        len(changes) > 1 and not _mistake(sheet, file, entries | together)
    )
    for (tie, own), change in zip(by_tie, changes, strict=True):
        if not sound and (mistake := _mistake(sheet, file, entries | change)):
            refusals |= {line: Refusal(wanted, mistake) for line, wanted in own.items()}
            continue
        if opening:
            sentence = f"Round {sheet.round} began, with its boards as they were on the screen."
            store.edit(sentence, file, RESULTS, opening, event=title, round=sheet.round)
            opening = {}
        store.edit(_sentence(tie, own), file, RESULTS, change, event=title, round=sheet.round)
        entries |= change
    return refusals


def _refusal(line: Line, seen: Entry, wanted: Entry) -> Refusal | None:
    if seen != (now := entry_of(line)):
        message = f"This was changed elsewhere to {now}. You entered {wanted}."
        return Refusal(wanted, message, clash=True)
    if line.result and not (wanted.result or line.typed):
        message = "This result is in your own file. Remove it there, or type another here."
        return Refusal(wanted, message)
    return None


def _opening(sheet: Sheet) -> Entries:
    """The rows that put the whole round in the table, if the files lack any of its boards."""
    if all(tie.in_files for tie in sheet.ties):
        return {}
    rows: Entries = {}
    for tie in sheet.ties:
        rows |= _rows(sheet, tie, (line for line in tie.lines if not line.further))
    for bye in sheet.byes:
        name, kind = sheet.spellings[bye.entrant], BYE_NAMES[bye.kind]
        key = RowKey(sheet.round, name, kind, 0 if sheet.by_board else 1, sheet.by_board)
        rows[key.entry("row")] = _row_entry(sheet, "")
        rows |= {key.entry("players"): ["", ""]} if sheet.by_board else {}
    # The table may hold the round as it was before a repair.
    replaced = (
        key.entry(part)
        for key in row_keys(sheet.entries)
        if key.round == sheet.round and key.entry("result") not in sheet.entries
        for part in ("row", "players")
    )
    return rows | {entry: None for entry in replaced if entry not in rows}


def _row_entry(sheet: Sheet, board: str) -> object:
    return row_entry(board, sheet.job.event.chess or sheet.by_board, sheet.job.section)


def _rows(sheet: Sheet, tie: SheetTie, lines: Iterable[Line]) -> Entries:
    rows: Entries = {}
    for line in lines:
        key = line.key
        rows[key.entry("row")] = _row_entry(sheet, str(key.place if key.of_teams else tie.board))
        if key.of_teams:
            rows[key.entry("players")] = list(line.sides)
    return rows


def _changes(sheet: Sheet, entries: Entries, tie: SheetTie, wanted: Mapping[str, Entry]) -> Entries:
    """A tie goes into the table whole, so that its games keep their order."""
    kept = (line for line in tie.lines if not line.further or line.result or line.id in wanted)
    changes = {key: row for key, row in _rows(sheet, tie, kept).items() if not entries.get(key)}
    first = tie.lines[0].key
    turned = first._replace(home=first.away, away=first.home)
    if all(line.key != turned for line in tie.lines) and not turned.of_teams:
        changes[turned.entry("row")] = None  # the arbiter's own file has swapped the sides
    for line in tie.lines:
        key, entry = line.key, wanted.get(line.id)
        if key.of_teams:
            # A match is added up within one table, which therefore needs all its results.
            result = (entry or line).result or sheet.filed_result(line)
            changes[key.entry("result")] = result or None
            changes[key.entry("players")] = list(entry[1:] if entry else line.sides)
        elif entry:
            changes[key.entry("result")] = entry.result or None
            later = tie.lines[tie.lines.index(line) + 1 :]
            if line.further and not entry.result and not any(other.result for other in later):
                changes[key.entry("row")] = None
    return changes


def _are_plain(sheet: Sheet, wanted: Iterable[Entry]) -> bool:
    """Whether these are results of the chess keys, with no other file's games to contradict."""
    alone = all(reading.is_typed or not reading.event.games for reading in sheet.job.readings)
    keyed = {entry.result for entry in wanted} <= {"", *KEYS.values()}
    return alone and keyed and sheet.one_key and not sheet.by_board


def _mistake(sheet: Sheet, file: str, entries: Entries) -> str:
    """What would stop the event if its table held these entries, or ""."""
    job = sheet.job
    data = RESULTS.write({key: value for key, value in entries.items() if value is not None})
    unused, settings = job.unused_controls, job.settings
    controls = (control for at, control in enumerate(settings.controls) if at not in unused)
    others = [other for other in (*job.readings, *job.prior_readings) if other.source.name != file]
    try:
        table = registry.read_provisionally(Source(file, data))
        if job.section:
            table = replace(table.sections[job.section], section=job.section)
        prepare([*others, table], replace(settings, controls=tuple(controls)))
    except Question as question:
        # Outside chess only the arbiter can say what the scores are, and is asked once it is saved.
        if sheet.one_key:
            return f"{question.notice.message} Type 1, 0 or =, or + or - for a forfeit."
    except PairwatchError as problem:
        return f"{problem.notice.message} {in_console(problem.notice.remedy)}".strip()
    return ""


def _sentence(tie: SheetTie, wanted: Mapping[str, Entry]) -> str:
    parts = []
    for line in (line for line in tie.lines if line.id in wanted):
        label = f"{line.label.lower()}: " if line.label else ""
        before = f", in place of {entry_of(line)}" if line.result else ""
        parts.append(f"{label}{wanted[line.id]}{before}")
    return f"Round {tie.lines[0].key.round}, {' - '.join(tie.sides)}: {'; '.join(parts)}."
