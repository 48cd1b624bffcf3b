"""Join Challonge's separate responses: the tournament, its participants and its matches."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pairwatch.adapters.contract import Combine, Merged, Reading
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice

if TYPE_CHECKING:
    from pairwatch.adapters.common.brackets.records import Fields, Record

FORMATS = ("challonge-xml", "challonge-json")
_LISTS = {"participants": "participant", "matches": "match"}
_PAGE = 25  # items, unless more are asked for
_ALL_PAGES = "Save its other pages too, or ask for it with per_page=1000."


def merge(readings: Sequence[Reading], combine: Combine) -> Merged:
    return combine(joined(readings))


def joined(readings: Sequence[Reading]) -> list[Reading]:
    """Put one reading of the whole tournament in place of its parts, given oldest first."""
    parts = [reading for reading in readings if reading.format in FORMATS and not reading.whole]
    if not parts:
        return list(readings)
    from pairwatch.adapters.common.brackets.records import dump_json
    from pairwatch.adapters.formats.challonge.reader import Part, load, read_whole

    records = [load(reading.source) for reading in parts]
    held = {field for record in records for field in _LISTS if field in record.fields}
    if len(held) < len(_LISTS):
        if not any(isinstance(reading, Part) for reading in parts):
            return list(readings)
        if any(reading.format in FORMATS and reading.whole for reading in readings):
            return [reading for reading in readings if not isinstance(reading, Part)]
    _check_one_tournament(records)
    heads = [record.fields for record in records if record.kind == "tournament"]
    tournament: Fields = dict(heads[-1]) if heads else {}
    notices: list[Notice] = []
    for field in (field for field in _LISTS if field in held):
        tournament[field] = _items(field, [r for r in records if field in r.fields], notices)
    with_matches = (at for at, record in enumerate(records) if "matches" in record.fields)
    newest = parts[max(with_matches, default=-1)]
    source = Source(newest.source.name, dump_json({"tournament": tournament}))
    whole = read_whole(source, newest.format)
    whole = replace(whole, notices=(*whole.notices, *notices))
    replaced = set(map(id, parts))
    kept = (reading for reading in readings if reading is newest or id(reading) not in replaced)
    return [whole if reading is newest else reading for reading in kept]


def _rows(record: "Record", field: str) -> list["Record"]:
    rows = (record.of(record.source, _LISTS[field], item) for item in record.items(field))
    return [row.part(row.kind) if row.kind in row.fields else row for row in rows]


def _check_one_tournament(records: Sequence["Record"]) -> None:
    files: dict[str, Source] = {}
    for record in records:
        rows = (row for field in _LISTS for row in _rows(record, field))
        for key in (record.text("id"), *(row.text("tournament_id") for row in rows)):
            if key.isdecimal():
                files.setdefault(key, record.source)
    if len(files) > 1:
        (first, source), (second, other), *_ = files.items()
        raise other.error(
            f"This is from Challonge's tournament {second}, but {source.name} is from {first}.",
            "Keep each tournament's files in a folder of their own.",
        )


def _items(field: str, records: Sequence["Record"], notices: list[Notice]) -> list[object]:
    """The newest list, with as many older pages as it takes to complete it."""
    from pairwatch.adapters.formats.challonge.version_2 import TOTAL

    *older, newest = records
    if TOTAL not in newest.fields:
        return newest.items(field)
    total = newest.integer(TOTAL)
    rows = {row.key(): row for row in _rows(newest, field)}
    sizes = [len(rows)]
    for page in reversed(older):
        more = {row.key(): row for row in _rows(page, field)}
        is_page = _PAGE in (*sizes, len(more)) and rows.keys().isdisjoint(more)
        if len(rows) < total or (not total and is_page):
            rows = more | rows
            sizes.append(len(more))
    if len(rows) < total:
        message = f"The files have {len(rows)} of the tournament's {total} {field}."
        raise newest.source.error(message, _ALL_PAGES)
    if not total and set(sizes) == {_PAGE}:
        message = f"The list ends after {len(rows)} {field}, which is where Challonge ends a page."
        notices.append(Notice(message, f"Are there more? {_ALL_PAGES}", newest.source.name))
    in_order = sorted(rows.items(), key=lambda item: (len(item[0]), item[0]))
    return [{row.kind: row.fields} for _, row in in_order]
