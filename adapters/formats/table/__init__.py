"""Plain CSV tables: entry lists, results, wall charts and standings."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import parse_whole
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.formats.table import aligned, bare_list
from pairwatch.adapters.formats.table.chart.reader import read_chart
from pairwatch.adapters.formats.table.columns import TITLE_LINES, find_header, may_have_header
from pairwatch.adapters.formats.table.entries import read_entries, with_ranking_points
from pairwatch.adapters.formats.table.groups import group_column, with_groups
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.headings import read_blocks, with_rounds
from pairwatch.adapters.formats.table.layout import lay_out
from pairwatch.adapters.formats.table.losses import losses
from pairwatch.adapters.formats.table.results.reader import read_results
from pairwatch.adapters.formats.table.sections import read_sections, section_column, with_section
from pairwatch.adapters.formats.table.teams import read_boards, read_squads, with_team_columns
from pairwatch.adapters.source import Source
from pairwatch.core.errors import UnknownFormat
from pairwatch.core.mistakes import Mistakes

FORMAT = "csv"
_ALIGNED = " "  # in place of a separator: the columns are lined up with spaces
_HEAD = 16_384  # characters in which the header is looked for
_FRACTION = re.compile(r"(?:^|[-:])\s*\d+([.,])(?:\d\d?|\d{4,})(?:$|\s*[-:])")


def recognises(source: Source) -> bool:
    return locate(source) is not None


def read(source: Source) -> Reading:
    found = locate(source)
    if found is None:
        raise no_header(source)
    header, separator = found
    if separator == _ALIGNED:
        return read_grid(header, aligned.split(source.text), source, FORMAT)
    last = grid.last_line(source, separator)
    if last.cell(header.columns.get("home")) and last.cell(header.columns.get("away")):
        source.check_limits(rounds=parse_whole(last.cell(header.columns.get("round"))) or 0)
    return read_grid(header, grid.split(source, separator), source, FORMAT)


def no_header(source: Source) -> UnknownFormat:
    return UnknownFormat(
        "No header of an entry list or of results was found.",
        "Head an entry list name, rating; and results round, white, black, result.",
        source.name,
    )


def read_grid(header: Header, lines: Iterable[grid.Line], source: Source, format: str) -> Reading:
    """Read a table from its cells, whatever kind of file held them."""
    if "score" in header.columns and header.of_entrants and not (header.sides or header.rounds):
        lines = list(lines)
        header = with_ranking_points(header, lines, source)

    def read_part(header: Header, lines: Iterable[grid.Line]) -> Reading:
        return read_sections(
            header, lines, source, lambda own: _read_one(header, own, source, format)
        )

    if header.sides:
        header, lines, notices = with_rounds(header, lines, source)
        reading = read_part(header, lines)
        return replace(reading, notices=(*notices, *reading.notices)) if notices else reading
    if section_column(header) is not None or "team" in with_team_columns(header).columns:
        return read_part(header, lines)
    return read_blocks(header, lines, source, read_part)


def _read_one(header: Header, lines: Iterable[grid.Line], source: Source, format: str) -> Reading:
    reader = read_results if header.sides else read_chart if header.rounds else read_entries
    groups = group_column(header)
    lines = lines if groups is None else list(lines)
    header = with_team_columns(header)
    if "team" in header.columns or "home_team" in header.columns:
        reader = read_boards if header.sides else read_squads
    reading = reader(header, lines, source, format)
    used, unused = header.headings()
    used += tuple(label for label in unused if label in reading.used_columns)
    unused = tuple(label for label in unused if label not in reading.used_columns)
    notices = (*header.notices(source), *reading.notices)
    reading = replace(reading, notices=notices, used_columns=used, unused_columns=unused)
    return reading if groups is None else with_groups(reading, header, lines, groups)


def write(report: Report) -> Written:
    """Write a round to fill in, else standings, else the event, in the arbiter's own style."""
    tables = [
        (reading.source, *found)
        for reading in report.readings
        if reading.format == FORMAT and (found := locate(reading.source))
    ]
    tables = [table for table in tables if not table[1].rounds or table[2] in ",;"]
    dialect, model, mark = grid.Dialect(), None, "."
    if tables:
        tables.sort(key=lambda table: bool(table[1].sides))  # the newest results come last
        source, header, separator = tables[-1]
        dialect, model = grid.dialect_of(source, separator), header if header.is_model else None
        marks = (_decimal_mark(*table) for table in reversed(tables))
        mark = next(filter(None, marks), "," if separator == ";" else ".")
    data = grid.join(with_section(lay_out(report, model, mark), report), dialect)
    return Written(data, () if report.pairing or report.standings else losses(report.event))


@lru_cache(maxsize=1)  # a file is recognised, and then read
def locate(source: Source) -> tuple[Header, str] | None:
    """The header, and the separator under which most of its labels are known."""
    found: list[tuple[Header, str]] = []
    head = source.text[:_HEAD]
    # All the separators that are not in the text give the same one column.
    repeats = [separator for separator in grid.SEPARATORS if separator not in head][1:]
    separators = [separator for separator in grid.SEPARATORS if separator not in repeats]
    for separator in separators if may_have_header(head) else ():
        if found and separator not in head:
            continue  # one column cannot have more known labels
        if header := find_header(grid.head(source, separator, _HEAD, TITLE_LINES)):
            found.append((header, separator))
    if not found and (header := find_header(aligned.split(head))) and header.rounds:
        return header, _ALIGNED
    if not found and bare_list.is_meant(source):
        separator = next((mark for mark in "\t;" if mark in head), ",")
        header = bare_list.bare_header(grid.head(source, separator, _HEAD, TITLE_LINES), head)
        return (header, separator) if header else None
    return max(found, key=lambda located: len(located[0].headings()[0]), default=None)


def _decimal_mark(source: Source, header: Header, separator: str) -> str:
    for row in map(header.by_role, header.body(grid.split(source, separator), source, Mistakes())):
        for role in ("home_points", "away_points", "result", "rating", "rd", "mu", "variance"):
            if fraction := _FRACTION.search(row.get(role, "")):
                return fraction[1]
    return ""
