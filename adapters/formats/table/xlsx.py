"""Plain tables in a workbook. Its sheets are one event, as several CSV files would be."""

import re
from dataclasses import replace

from pairwatch.adapters.common import workbook
from pairwatch.adapters.common.cells import format_number, parse_number, unguard
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.formats.table import bare_list, no_header, read_grid
from pairwatch.adapters.formats.table.columns import find_header
from pairwatch.adapters.formats.table.entries import is_standings
from pairwatch.adapters.formats.table.groups import all_groups
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.headings import is_group, is_section, is_waiting_list
from pairwatch.adapters.formats.table.layout import Rows, entry_rows, lay_out
from pairwatch.adapters.formats.table.losses import losses
from pairwatch.adapters.formats.table.sections import with_section
from pairwatch.adapters.merge.entry_lists import LATE, without_non_players
from pairwatch.adapters.merge.events import merge_files
from pairwatch.adapters.merge.sections import joined, split_sections
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, PairwatchError, UnknownFormat
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import name_key

FORMAT = "xlsx"
_LEG = re.compile(r"\bleg|hinspiel|r[üu]e?ckspiel|aller|retour", re.I)
_NO_SECTION = re.compile(
    r"^(?:sheet|tabelle|feuil|hoja|foglio|blad|arkusz)\w? ?\d*$|^(?:players|teams)$|entr[aiy]"
    r"|particip|teilnehm|inscri|member|mitglied|membre|rating|20\d\d",
    re.I,
)


def recognises(source: Source) -> bool:
    try:
        return workbook.is_workbook(source) and bool(_headers(source))
    except PairwatchError:
        return True  # it may hold the event's results, so reading it must report the damage


def _headers(source: Source) -> dict[str, Header]:
    sheets = workbook.read_sheets(source)
    found = {name: header for name, lines in sheets.items() if (header := find_header(lines))}
    if not found and bare_list.is_meant(source):
        filled = [name for name, lines in sheets.items() if any(lines)]
        header = bare_list.bare_header(sheets[filled[0]]) if len(filled) == 1 else None
        return {filled[0]: header} if header else {}
    usable = {
        name: header
        for name, header in found.items()
        if (header.of_entrants or header.rounds)
        and not (is_standings(header, sheets[name]) or is_waiting_list(name))
    }
    return usable or found  # reading standings says why they are of no use


def read(source: Source) -> Reading:
    sheets, headers = workbook.read_sheets(source), _headers(source)
    if not headers:
        raise no_header(source)
    remedy = "If it holds entrants or results, check its header."
    skipped = tuple(
        Notice(f'The sheet "{name}" was not read.', remedy, source.name)
        for name, lines in sheets.items()
        if name not in headers and any(lines)
    )
    if len(headers) == 1:
        [(name, header)] = headers.items()
        reading = read_grid(replace(header, sheet=name), sheets[name], source, FORMAT)
        return replace(reading, notices=reading.notices + skipped)
    parts = {}
    with collecting() as mistakes:
        for name, header in headers.items():
            sheet = replace(source, name=f'{source.name}, sheet "{name}"')
            with mistakes:
                try:
                    part = read_grid(replace(header, sheet=name), sheets[name], sheet, FORMAT)
                    parts[name] = replace(part, sheet=name)
                except UnknownFormat as other:
                    skipped += (other.notice,)
    if not parts:
        raise no_header(source)
    lists = [name for name, part in parts.items() if part.lists_entrants]
    if len(lists) > 1 and all(is_group(name) and not parts[name].event.games for name in lists):
        parts = {lists[0]: all_groups({name: parts.pop(name) for name in lists}), **parts}
    sections = []
    if source.answer("sections") != "no":
        sections = split_sections(list(_as_sections(parts).values()))
    if not sections:
        return _combined(parts, source, skipped)
    for section in sections:
        if section.problems:
            raise section.problems[0]
    names = {part.source.name: name for name, part in parts.items()}
    shares = {
        section.name: {names[part.source.name]: part for part in section.readings}
        for section in sections
    }
    return joined({name: _combined(own, source, skipped) for name, own in shares.items()})


def _combined(parts: dict[str, Reading], source: Source, skipped: tuple[Notice, ...]) -> Reading:
    lists = {name: part for name, part in parts.items() if part.lists_entrants}
    wanted = (source.answer("entry_list") or "").casefold().splitlines()
    entered, left_out = without_non_players(
        list(parts.values()), lambda name: name.casefold() in wanted
    )
    merged = merge_files(entered, has_legs=any(map(_LEG.search, parts)))
    event, notices = merged.event, merged.notices
    return Reading(
        # What is lacking is judged again beside the other files.
        event.with_origin(
            gaps=(), numbered=any(part.numbered for part in (lists or parts).values())
        ),
        source,
        FORMAT,
        whole=any(part.whole for part in parts.values()),
        notices=(*left_out, *notices, *skipped),
        used_columns=tuple(
            f"{label} ({name})" for name, part in parts.items() for label in part.used_columns
        ),
        unused_columns=tuple(
            f"{label} ({name})" for name, part in parts.items() for label in part.unused_columns
        ),
        named_winners=tuple(
            (line, replace(game, home=ids[game.home], away=ids[game.away], winner=ids[game.winner]))
            for part, ids in merged.used
            for line, game in part.named_winners
            if game.winner and ids.keys() >= game.entrants
        ),
        guesses_matches=all(part.guesses_matches for part in parts.values() if part.event.games),
    )


def _as_sections(parts: dict[str, Reading]) -> dict[str, Reading]:
    """Make each sheet's entry list a section or a group, if the lists share nobody."""
    lists = {
        name: part for name, part in parts.items() if part.lists_entrants and not LATE.search(name)
    }
    names = [name_key(who.name) for part in lists.values() for who in part.event.entrants]
    named = not any(_NO_SECTION.search(name) or part.sections for name, part in lists.items())
    if len(lists) < 2 or not named:
        return parts
    if len(set(names)) < len(names) and not all(map(is_section, lists)):
        return parts
    return parts | {name: replace(part, sections={name: part}) for name, part in lists.items()}


def write(report: Report) -> Written:
    """Write a round to fill in, else standings, else the entrants and their results."""
    headers = [
        header
        for reading in report.readings
        if reading.format == FORMAT
        for header in _headers(reading.source).values()
        if header.is_model
    ]
    rows, event = lay_out(report, headers[-1] if headers else None, "."), report.event
    if report.pairing or report.standings:
        name = f"Round {report.pairing.round}" if report.pairing else "Standings"
        return Written(workbook.write_sheets([_sheet(name, with_section(rows, report))]))
    sheets = [_sheet("Entrants", entry_rows(event, "."))]
    sheets += [_sheet("Results", rows)] if event.games else []
    return Written(workbook.write_sheets(sheets), losses(event, with_entries=True))


def _sheet(name: str, rows: Rows) -> workbook.Sheet:
    """A column is of numbers only if that changes none of its cells: 007 stays text."""
    header, *body = rows
    numeric = [
        all(format_number(parse_number(row[at])) == row[at] and len(row[at]) < 16 for row in body)
        for at in range(len(header))
    ]
    cells: list[list[workbook.Cell]] = [[unguard(label) for label in header]]
    for row in body:
        typed = zip(row, numeric, strict=True)
        cells.append([float(text) if text and number else unguard(text) for text, number in typed])
    return workbook.Sheet(name, cells)
