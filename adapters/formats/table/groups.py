"""The column that says who is in which group, in an entry list or beside the results."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pairwatch.adapters.common.cells import tidy, unguard
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import SIDES
from pairwatch.adapters.merge.sections import joined
from pairwatch.core.model import name_key

_LABELS = {"group", "grp", "pool", "groupname", "gruppe", "grupo", "groupe", "poule", "girone"}


def group_column(header: Header) -> int | None:
    cells = enumerate(header.line.cells)
    return next((at for at, cell in cells if name_key(cell).replace(" ", "") in _LABELS), None)


def with_groups(reading: Reading, header: Header, lines: Iterable[Line], at: int) -> Reading:
    """The reading with each entrant's group from the column `at`.

    In results the first line counts, since later ones may be of the knockout.
    """
    cells, by_name = {}, dict[str, str]()
    for line in lines:
        cells[line.number] = cell = unguard(tidy(line.cell(at)))
        for side in SIDES if header.sides and cell else ():
            by_name.setdefault(name_key(line.cell(header.columns.get(side))), cell)
    entrants = tuple(
        replace(
            old,
            group=by_name.get(name_key(old.name)) or cells.get(reading.lines.get(old.id, 0), ""),
        )
        for old in reading.event.entrants
    )
    heading = tidy(header.line.cells[at])
    return replace(
        reading,
        event=replace(reading.event, entrants=entrants),
        used_columns=tuple(dict.fromkeys((*reading.used_columns, heading))),
        unused_columns=tuple(label for label in reading.unused_columns if label != heading),
    )


def all_groups(lists: Mapping[str, Reading]) -> Reading:
    """One entry list, from a list for each group."""
    whole = joined(lists)
    groups = (name for name, part in lists.items() for _ in part.event.entrants)
    entrants = zip(whole.event.entrants, groups, strict=True)
    event = replace(whole.event, entrants=tuple(replace(old, group=g) for old, g in entrants))
    return replace(whole, event=event, sections={})
