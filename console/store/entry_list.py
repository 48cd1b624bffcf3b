"""The entry list that the console made of pasted names, as entries: one for each row.

Its first line marks it as the console's own. A corrected name moves to a column "formerly".
"""

from typing import NamedTuple

from pairwatch.adapters.common import grid
from pairwatch.adapters.common.cells import guard
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats import table
from pairwatch.adapters.formats.table.sections import section_column
from pairwatch.adapters.formats.table.teams import with_team_columns
from pairwatch.adapters.source import Source
from pairwatch.console.store.steps import Entries, Layout, Refused, Store, register
from pairwatch.core.identity import formerly_columns, is_formerly
from pairwatch.core.model import Entrant
from pairwatch.job.prepare import Job

_TITLE = "# pairwatch console list version 1"
_ROLES = ("name", "surname", "forename", "rating", "team", "board", "section")


class OwnList(NamedTuple):
    reading: Reading
    ids: dict[int, int]  # from the event's to the list's

    @property
    def file(self) -> str:
        return self.reading.source.name

    def entries(self, store: Store) -> Entries:
        if store.contents(self.file) != self.reading.source.data:
            message = f"{self.file} is being changed outside the console."
            raise Refused(message, "Try again in a moment.")
        return store.entries(self.file, ENTRY_LIST)


def own_list(job: Job) -> OwnList | None:
    """The console's list, unless a host keeps the event."""
    for reading, ids in job.merged.used:
        if reading.whole:
            break
        if _is_own(reading.source):
            return OwnList(reading, {ids[who]: who for who in reading.lines if who in ids})
    return None


def as_own(data: bytes) -> bytes:
    text = f"{_TITLE}\r\n{data.decode('utf-8-sig')}"
    return _write(_read(text.encode()))


def _is_own(source: Source) -> bool:
    """Whether the console saved this list, and nothing has since recoded its accents."""
    is_exact = source.data.isascii() or source.encoding.startswith("utf")
    return is_exact and source.text.startswith(_TITLE)


def new_row(own: OwnList, entries: Entries, cells: Entries) -> tuple[str, Entries]:
    """A row for the end of the list, in the event's section, and its key."""
    last = max(int(key) for key in entries if key != "header")
    section = {"section": guard(own.reading.section)} if own.reading.section else {}
    return str(last + 1), {"formerly": [], **section, **cells}


def with_name(entries: Entries, row: Entries, name: str) -> Entries:
    _, columns = entries["header"]
    key = "name" if "name" in columns else "surname"
    if "forename" in columns and not {"name", "surname"} <= {*columns}:
        surname, _, forename = name.partition(", ")
        return row | {key: guard(surname), "forename": guard(forename)}
    return row | {key: guard(name)}


def with_rating(entries: Entries, key: str, row: Entries, old: Entrant, new: Entrant) -> Entries:
    """The changes that put a row under this key, with the new rating if that differs."""
    if new.rating != old.rating:
        row = row | {"rating": "" if new.rating is None else f"{new.rating:.12g}"}
    changes: Entries = {key: {role: cell for role, cell in row.items() if cell != ""}}
    header, columns = entries["header"]
    if "rating" not in columns:  # so that an undo takes it away
        changes["header"] = [header, [*columns, "rating"]]
    return changes


def _read(data: bytes) -> Entries:
    """The list's rows by line.

    A cell is keyed by its role if it can be corrected, else by place.
    """
    source = Source("entries.csv", data)
    if not (_is_own(source) and (found := table.locate(source))):
        raise Refused("The entry list is no longer the one that the console saved.")
    header, lines = found[0], list(grid.split(source, found[1]))
    columns = {**with_team_columns(header).columns, "section": section_column(header)}
    roles = {at: role for role, at in columns.items() if role in _ROLES}
    former = [at for at, heading in enumerate(header.line.cells) if is_formerly(heading)]
    width = max(len(line.cells) for line in lines)
    keys = {at: roles.get(at, str(at)) for at in range(width) if at not in former}
    entries: Entries = {"header": [header.line.number, list(keys.values())]}
    for line in lines:
        row = {key: line.cell(at) for at, key in keys.items() if line.cell(at)}
        names = [line.cell(at) for at in former if line.cell(at) and line != header.line]
        entries[str(line.number)] = {**row, "formerly": names}
    return entries


def _write(entries: Entries) -> bytes:
    """The columns of former names are there only while a row needs them."""
    rows = {int(key): row for key, row in entries.items() if key != "header"}
    header, keys = entries["header"]
    most = max(len(row["formerly"]) for row in rows.values())
    is_rated = any("rating" in row for number, row in rows.items() if number != header)
    # Names with one unknown column beside them would be taken for a phone list.
    if "rating" not in keys and (most or is_rated):
        keys = [*keys, "rating"]
    headings = [heading for heading, _ in formerly_columns([""] * most)]
    rows[header] = {"rating": "rating", **rows[header], "formerly": headings}
    lines: list[list[str]] = [[] for _ in range(max(rows))]
    for number, row in rows.items():
        former = (row["formerly"] + [""] * most)[:most]
        lines[number - 1] = [row.get(key, "") for key in keys] + former
    return grid.join([[_TITLE], *lines[1:]], grid.Dialect())


ENTRY_LIST = register(Layout("entry list", _read, _write))
