"""Look up a column of the entry list by its heading, as a setting names it."""

from pairwatch.adapters.common.entrant_cells import PLACEHOLDERS, label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.core.model import Entrant, Tournament

_FIELDS = ("club", "federation", "title", "sex", "birth", "group")


def headings(event: Tournament) -> list[str]:
    others = (heading for entrant in event.entrants for heading, _ in entrant.columns)
    return [*_FIELDS, *dict.fromkeys(others)]


def cells_under(event: Tournament, heading: str) -> dict[int, str]:
    """Each entrant's filled cell, by id. A heading such as "school" also finds the clubs."""
    from pairwatch.adapters.formats.table.columns import find_header

    others = headings(event)[len(_FIELDS) :]
    own = next((other for other in others if label_key(other) == label_key(heading)), None)
    header = find_header([Line(1, ["name", heading])])
    roles = (role for role, at in header.columns.items() if at) if header else ()
    role = next(iter(roles), label_key(heading))
    cells = {
        entrant.id: dict(entrant.columns).get(own, "") if own else _field(entrant, role)
        for entrant in event.entrants
    }
    blank = PLACEHOLDERS | {"none"}
    return {entrant: cell for entrant, cell in cells.items() if cell.casefold() not in blank}


def _field(entrant: Entrant, role: str) -> str:
    if role == "surname" and "," in entrant.name:
        return entrant.name.partition(",")[0]
    return str(getattr(entrant, role)) if role in _FIELDS else ""
