"""The priors' covariances as a square table, with the entrants' names along both edges."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import BadCell, parse_number, quoted, tidy, unguard
from pairwatch.adapters.common.entrant_cells import is_total, parse_name, parse_prior
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source
from pairwatch.core.errors import TooLarge, UnknownFormat, did_you_mean
from pairwatch.core.model import Entrant, Priors, Tournament, name_key

FORMAT = "covariance"
_MOST_ENTRANTS = 1024
_HEAD = 300_000  # characters that hold the header and two rows of the widest table
_TITLE_LINES = 12
_ROWS_TRIED = 6
_ASIDE = ("", "id", "no", "#")
_MEANS = ("mu", "μ", "mean")
_LIKELY_ELO = 100  # a variance, in model units, of nearly 3,000 Elo either way

Triangle = list[list[float | None]]


@dataclass(frozen=True, slots=True)
class _Layout:
    separator: str
    header: grid.Line
    label: int  # the column of the rows' names


def recognises(source: Source) -> bool:
    return _locate(source) is not None


def read(source: Source) -> Reading:
    layout = _locate(source)
    if layout is None:
        remedy = "Put the entrants' names along the top and down the side."
        raise UnknownFormat("No table of covariances was found.", remedy, source.name)
    columns, mean_column = _columns(layout, source)
    rows = _rows(layout, columns, source)
    order = [columns[key] for key in rows]
    entrants, cells = [], []
    for number, line in enumerate(rows.values(), 1):
        try:
            cells.append([_number(line.cell(column)) for column in order])
            mu = None if mean_column is None else _mean(line.cell(mean_column))
            name = parse_name(line.cells[layout.label])
        except BadCell as bad:
            raise source.error(bad.message, bad.remedy, line.number) from None
        entrants.append(Entrant(number, name, mu=mu))
    lines = {number: line.number for number, line in enumerate(rows.values(), 1)}
    matrix = tuple(_mirrored(cells, entrants, lines, source))
    if median(row[place] for place, row in enumerate(matrix)) > _LIKELY_ELO:
        raise source.error(
            "The variances are too large to be in model units.",
            "If they are in Elo squared, divide every entry by 80,000.",
        )
    event = Tournament(entrants=tuple(entrants), priors=Priors(covariance=matrix))
    return Reading(event.with_origin(numbered=False), source, FORMAT, whole=False, lines=lines)


def _key(cell: str) -> str:
    return name_key(unguard(tidy(cell)))


def _locate(source: Source) -> _Layout | None:
    for separator in filter(source.text[:_HEAD].__contains__, grid.SEPARATORS):
        lines = grid.head(source, separator, _HEAD, _TITLE_LINES + _ROWS_TRIED)
        if not _repeats_a_name(lines):
            continue
        texts = [_texts(line) for line in lines]
        for place, header in enumerate(lines[:_TITLE_LINES]):
            below = slice(place + 1, place + 1 + _ROWS_TRIED)
            if (label := _label_column(texts[place], texts[below], lines[below])) is not None:
                return _Layout(separator, header, label)
    return None


def _repeats_a_name(lines: Sequence[grid.Line]) -> bool:
    """A quick test that most other tables fail: some word stands in two different columns."""
    columns: dict[str, int] = {}
    for line in lines:
        for at, cell in enumerate(line.cells):
            word = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", cell))).casefold()
            if word and columns.setdefault(word, at) != at:
                return True
    return False


def _texts(line: grid.Line) -> dict[str, int]:
    """The column of each cell that could be a name."""
    cells = enumerate(line.cells)
    return {key: at for at, cell in cells if parse_number(cell) is None and (key := _key(cell))}


def _label_column(
    header: Mapping[str, int], texts: Sequence[Mapping[str, int]], rows: Sequence[grid.Line]
) -> int | None:
    """The column of row names: those that also head a column, with a number on the diagonal."""
    diagonals: dict[int, dict[str, float]] = {}
    for row, names in zip(rows, texts, strict=True):
        for name in sorted(names.keys() & header.keys()):
            cell = row.cell(header[name])
            if (value := parse_number(cell)) is not None and "½" not in cell:  # that is a result
                diagonals.setdefault(names[name], {})[name] = value
    return next(
        (at for at, values in diagonals.items() if len(values) > 1 and any(values.values())), None
    )


def _columns(layout: _Layout, source: Source) -> tuple[dict[str, int], int | None]:
    """The column of each name, and that of the means."""
    columns: dict[str, int] = {}
    for at, cell in enumerate(layout.header.cells):
        key = _key(cell)
        if at != layout.label and key not in _ASIDE and columns.setdefault(key, at) != at:
            message = f"Two columns are headed {quoted(cell)}."
            raise source.error(message, "Rename or remove one of them.", layout.header.number)
    mean_column = next((columns.pop(key) for key in _MEANS if key in columns), None)
    if len(columns) > _MOST_ENTRANTS:
        message = f"The table has more than {_MOST_ENTRANTS:,} entrants, which is the limit."
        raise TooLarge(message, "Give each a mu and a variance in the entry list.", source.name)
    return columns, mean_column


def _rows(layout: _Layout, columns: Mapping[str, int], source: Source) -> dict[str, grid.Line]:
    rows: dict[str, grid.Line] = {}
    header = layout.header
    for line in grid.split(source, layout.separator):
        label = line.cell(layout.label)
        key = _key(label)
        remark = key not in columns and (len(line.cells) == 1 or is_total(label))
        if line.number <= header.number or line.cells == header.cells or remark:
            continue
        if key not in columns:
            close = did_you_mean(label, (header.cells[at] for at in columns.values()))
            message = f"The row {quoted(label)} has no column."
            raise source.error(message, close or "Add one, or delete the row.", line.number)
        if len(line.cells) > len(header.cells):
            message = f"The line has {len(line.cells)} cells, but the header {len(header.cells)}."
            remedy = "Put quotation marks around a name or number that holds a comma."
            raise source.error(message, remedy, line.number)
        if rows.setdefault(key, line) is not line:
            message = f"{quoted(label)} is also on line {rows[key].number}."
            raise source.error(message, "Delete one of the lines.", line.number)
    for key, at in columns.items():
        cells = (line.cell(at) for line in rows.values())
        if key not in rows and not any(cell and parse_number(cell) is None for cell in cells):
            message = f"The column {quoted(header.cells[at])} has no row."
            raise source.error(message, "Add one, or delete the column.", header.number)
    return rows


def _number(text: str) -> float | None:
    number = parse_number(unguard(text))
    if text and number is None:
        raise BadCell(f"{quoted(text)} is not a number.", "Correct it. No covariance is 0.")
    return number


def _mean(text: str) -> float:
    mu = parse_prior("mu", text)
    if mu is None:
        raise BadCell("The mu is missing.", "Give one on every line, or remove the column.")
    return mu


def _mirrored(
    cells: Triangle, entrants: Sequence[Entrant], lines: Mapping[int, int], source: Source
) -> Iterator[tuple[float, ...]]:
    """Fill each empty cell from across the diagonal, since many tables give only one half."""
    for entrant, row, column in zip(entrants, cells, zip(*cells, strict=True), strict=True):
        filled = [other if own is None else own for own, other in zip(row, column, strict=True)]
        if None in filled:
            raise source.error(
                f"The entry for {entrant.name} and {entrants[filled.index(None)].name} is empty.",
                "Fill it in. No covariance is 0.",
                lines[entrant.id],
            )
        yield tuple(value or 0.0 for value in filled)
