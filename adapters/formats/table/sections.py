"""Read a table that has a section column: each section's rows are a table of their own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from pairwatch.adapters.common.cells import guard, quoted, tidy, unguard
from pairwatch.adapters.common.entrant_cells import PLACEHOLDERS, is_total, label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.contract import Reading, Report
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.teams import with_team_columns
from pairwatch.adapters.merge.sections import joined
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice
from pairwatch.core.mistakes import MOST_SHOWN, Mistakes, collecting
from pairwatch.core.model import name_key

_LABELS = {"section", "sections", "sect", "sectionname", "sektion", "seccion", "sezione"}
_MOST = 100


def section_column(header: Header) -> int | None:
    labels = map(label_key, header.line.cells)
    return next((at for at, label in enumerate(labels) if label in _LABELS), header.sections_at)


def check_sections(count: int, source: Source) -> None:
    if count > _MOST:
        remedy = "Split the file. If a column is not about separate events, rename it."
        raise source.error(f"The file has more than {_MOST} sections.", remedy)


def read_sections(
    header: Header, grid: Iterable[Line], source: Source, read: Callable[[Iterable[Line]], Reading]
) -> Reading:
    """Read each section's rows with `read`. Results without a section are the part named ""."""
    at = section_column(header)
    if at is None or source.answer("sections") == "no":
        return read(grid)
    lines = list(grid)
    with collecting() as mistakes:
        body = list(header.body(lines, source, mistakes))
    with_teams = with_team_columns(header)
    body = [line for line in body if _names_somebody(with_teams, line, line.cell(at))]
    cells = [unguard(tidy(line.cell(at))) for line in body]
    cells = ["" if cell.casefold() in PLACEHOLDERS else cell for cell in cells]
    if not any(cells):
        return read(lines)
    notices: tuple[Notice, ...] = ()
    if not header.sides and not all(cells):
        if not header.rounds:  # a wall chart may have two lines for each entrant
            notices = (_require_headings(body, cells, source),)
        cells = list(_filled_down(cells))
    spellings: dict[str, str] = {}
    rows: dict[str, list[Line]] = {}
    for line, cell in zip(body, cells, strict=True):
        rows.setdefault(spellings.setdefault(name_key(cell), cell), []).append(line)
    check_sections(len(rows), source)
    parts = {}
    label = tidy(header.line.cell(at))
    with collecting() as mistakes:
        for name, own in rows.items():
            with mistakes:
                part = read(own)
                parts[name] = replace(
                    part,
                    notices=(*notices, *part.notices),
                    used_columns=tuple(dict.fromkeys((*part.used_columns, label))),
                    unused_columns=tuple(other for other in part.unused_columns if other != label),
                )
    return joined(parts)


def with_section(rows: list[list[str]], report: Report) -> list[list[str]]:
    """A round's sheet says its section, since the same people may play in another too."""
    name = next((reading.section for reading in report.readings if reading.section), "")
    if not (name and report.pairing):
        return rows
    header, *body = rows
    labels = list(map(label_key, header))
    at = next((at for at, label in enumerate(labels) if label in _LABELS), len(header))
    header = header if at < len(header) else [*header, "section"]
    return [header, *([*row[:at], guard(name), *row[at + 1 :]] for row in body)]


def _names_somebody(header: Header, line: Line, section: str) -> bool:
    """Whether a line has an entrant, and is no subheading, line of sums or blank form."""
    row = header.by_role(line)
    if header.rounds:
        return True
    if header.sides:
        return bool(row.keys() & {"home", "away", "home_team", "away_team"})
    return bool(row.keys() - {"id"} and (section or not is_total(row.get("name", ""))))


def _require_headings(body: list[Line], cells: list[str], source: Source) -> Notice:
    """Refuse empty section cells, unless each section is named just once, as by merged cells."""
    named = [name_key(cell) for cell in cells if cell]
    if cells[0] and len(named) == len(set(named)) > 1:
        message = "Each section is named once, so it holds for the lines below it too."
        return Notice(message, "If that is wrong, fill in every line's section.", source.name)
    remedy = (
        f"Fill it in, as with {quoted(next(filter(None, cells)))}. "
        "If there are no separate events, give the column another heading."
    )
    mistakes = Mistakes()
    for line in [line for line, cell in zip(body, cells, strict=True) if not cell][:MOST_SHOWN]:
        mistakes.add(source.error("This entrant has no section.", remedy, line.number))
    raise mistakes.error()


def _filled_down(cells: list[str]) -> Iterator[str]:
    above = next(filter(None, cells))
    for cell in cells:
        above = cell or above
        yield above
