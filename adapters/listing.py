"""A table for people and scripts, such as the prize list, as text, JSON, CSV or a workbook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pairwatch.adapters.common import grid, workbook
from pairwatch.adapters.common.cells import format_number, guard
from pairwatch.adapters.common.text import aligned, text_file
from pairwatch.adapters.formats.json import dump

KINDS = ("text", "json", "csv", "xlsx")


@dataclass(frozen=True)
class Listing:
    title: str
    event: str
    columns: Sequence[str]
    rows: Sequence[Mapping[str, Any]]
    notes: Sequence[str] = ()

    def written(self, kind: str) -> bytes:
        """The table in one of `KINDS`."""
        if kind == "json":
            return dump({"event": self.event, self.title.lower(): self.rows, "notes": self.notes})
        if kind == "xlsx":
            cells = [["" if row[c] is None else row[c] for c in self.columns] for row in self.rows]
            return workbook.write_sheets([workbook.Sheet(self.title, [self.columns, *cells])])
        if kind == "csv":
            body = ([guard(_text(row[key])) for key in self.columns] for row in self.rows)
            return grid.join([self.columns, *body], grid.Dialect())
        used = [key for key in self.columns if any(_text(row[key]) for row in self.rows)]
        sides = "".join("<" if isinstance(self.rows[0][key], str) else ">" for key in used)
        lines = [[_text(row[key]) for key in used] for row in self.rows]
        table = aligned([[key.capitalize() for key in used], *lines], sides)
        return text_file([": ".join(filter(None, (self.event, self.title))), *table, *self.notes])


def _text(value: str | float | None) -> str:
    return value if isinstance(value, str) else format_number(value)
