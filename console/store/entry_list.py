"""The entry list that the console made of pasted names, as entries: one for each row.

Its first line marks it as the console's own. A corrected name moves to a column "formerly".
"""

from pairwatch.adapters.common import grid
from pairwatch.adapters.formats import table
from pairwatch.adapters.source import Source
from pairwatch.console.store.steps import Entries, Layout, Refused, Step, register
from pairwatch.core.identity import is_formerly

_TITLE = "# pairwatch console list version 1"
_CORRECTED = ("name", "surname", "forename", "rating")


def as_own(data: bytes) -> bytes:
    text = f"{_TITLE}\r\n{data.decode('utf-8-sig')}"
    return _write(_read(text.encode()))


def is_own(source: Source) -> bool:
    """Once a spreadsheet has saved it in a code page, its accents are only a guess."""
    is_exact = source.data.isascii() or source.encoding.startswith("utf")
    return is_exact and source.text.startswith(_TITLE)


def changes_name(step: Step) -> bool:
    rows = step.after.keys() - {"header"}
    return any(step.after[key]["formerly"] != step.before[key]["formerly"] for key in rows)


def _read(data: bytes) -> Entries:
    """Rows are keyed by line. A cell is keyed by its role if it can be corrected, else by place."""
    source = Source("entries.csv", data)
    if not (is_own(source) and (found := table.locate(source))):
        raise Refused("The entry list is no longer the one that the console saved.")
    header, lines = found[0], list(grid.split(source, found[1]))
    roles = {at: role for role, at in header.columns.items() if role in _CORRECTED}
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
    headings = [f"formerly {number}".removesuffix(" 1") for number in range(1, most + 1)]
    rows[header] = {"rating": "rating", **rows[header], "formerly": headings}
    lines: list[list[str]] = [[] for _ in range(max(rows))]
    for number, row in rows.items():
        former = (row["formerly"] + [""] * most)[:most]
        lines[number - 1] = [row.get(key, "") for key in keys] + former
    return grid.join([[_TITLE], *lines[1:]], grid.Dialect())


ENTRY_LIST = register(Layout("entry list", _read, _write))
