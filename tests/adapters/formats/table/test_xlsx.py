from dataclasses import replace
from datetime import date, time, timedelta
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, TooLarge, UnknownFormat
from pairwatch.core.results import Board, Pairing
from support.chess_results import random_event, workbook_of
from support.tables import games_by_name, points_by_name

ENTRIES = [["name", "rating", "fide_id"], ["Anna", 2000, 1503014], ["Carl", 1900.5], ["Dora"]]
HEADER = ["round", "white", "black", "result"]
SHEET = "xl/worksheets/sheet1.xml"


def with_part(source, name, change):
    out = BytesIO()
    with ZipFile(BytesIO(source.data)) as old, ZipFile(out, "w", ZIP_DEFLATED, True, 1) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return Source(source.name, out.getvalue())


def test_sheets_are_one_event():
    results = [[], ["", "Club night"], ["", *HEADER], ["", 1, "Carl", "Anna", "0-1"]]
    reading = registry.read(workbook_of(Results=results, Notes=[["tea at 4"]], Players=ENTRIES))
    event = reading.event
    assert points_by_name(event) == {"Anna": 1, "Carl": 0, "Dora": 0}
    assert (event.by_id[1].fide_id, event.by_id[2].rating) == ("1503014", 1900.5)
    assert reading.lists_entrants and '"Notes" was not read' in str(reading.notices[0])


def test_an_error_names_the_sheet_and_the_row():
    results = [[], HEADER, [1, "Anna", "Karl", "1-0"]]
    with pytest.raises(InputError, match=r'sheet "Results", line 3: "Karl" is not in'):
        registry.read(workbook_of(Players=ENTRIES, Results=results))


def test_sections_are_not_mixed():
    reading = registry.read(workbook_of(A=ENTRIES, B=[["name"], ["Emil"]]))
    assert {name: len(part.event.entrants) for name, part in reading.sections.items()} == {
        "A": 3,
        "B": 1,
    }


@pytest.mark.parametrize(
    ("cell", "points"),
    [
        (date(2000, 1, 1), (1, 0)),
        (time(1, 0), (1, 0)),
        (time(0, 1), (0, 1)),
        (timedelta(hours=25, minutes=23), (25, 23)),
        (0.5, (0.5, 0.5)),
    ],
)
def test_results_that_excel_converted(cell, points):
    book = workbook_of(Sheet=[HEADER, [1, "A", "B", cell]])
    if isinstance(cell, time | timedelta):
        book = with_part(book, "xl/styles.xml", lambda xml: xml.replace(b"d-mmm", b"[h]:mm"))
        book = with_part(
            book, "xl/styles.xml", lambda xml: xml.replace(b'numFmtId="16"', b'numFmtId="46"')
        )
    assert games_by_name(registry.read(book).event) == [(1, "A", "B", *points)]


def test_a_date_that_may_be_either_score_is_refused():
    with pytest.raises(InputError, match="turned the result into a date"):
        registry.read(workbook_of(Sheet=[HEADER, [1, "A", "B", date(2031, 3, 1)]]))


@pytest.mark.parametrize("seed", range(15))
def test_an_event_reads_back(seed):
    event = random_event(seed, teams=seed % 3 == 0)
    back = registry.read(Source("out", registry.write(Report(event), "xlsx").data)).event
    assert (back.entrants, back.points) == (event.entrants, event.points)
    assert {replace(game, awarded=None) for game in back.games} == set(event.games)


def test_pairings_come_in_the_arbiters_columns_and_join_the_event():
    rows = [["Runde", "Weiß", "Schwarz", "Ergebnis"], [1, "Anna", "Carl", "1-0"]]
    reading = registry.read(workbook_of(Players=ENTRIES, Results=rows))
    pairing = Pairing(2, "swiss", (Board(3, 1),), (2,))
    data = registry.write(Report(reading.event, (reading,), pairing), "xlsx").data
    assert b"Schwarz" in ZipFile(BytesIO(data)).read("xl/sharedStrings.xml")
    event, _ = combine([reading, registry.read(Source("round 2", data))])
    assert games_by_name(event)[1] == (2, "Dora", "Anna", 0, 0)


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml.replace(b'r="A4"', b'r="XFD1048576"'),
        lambda xml: xml.replace(b'ref="A1:C4"', b'ref="A1:XFD1048576"'),
        lambda xml: xml + b" " * 50_000_000,
    ],
    ids=["far cell", "declared", "unpacked"],
)
def test_a_small_file_cannot_unfold_into_a_huge_one(change):
    with pytest.raises(TooLarge):
        registry.read(with_part(workbook_of(Sheet=ENTRIES), SHEET, change))


def test_a_damaged_workbook_is_named():
    book = workbook_of(Sheet=ENTRIES)
    for broken in (
        Source("book.xlsx", book.data[:3000]),
        with_part(book, SHEET, lambda xml: xml[: len(xml) * 2 // 3]),
        with_part(book, SHEET, lambda xml: xml.replace(b"<v>0</v>", b"<v>99</v>")),
    ):
        with pytest.raises(InputError, match="damaged"):
            registry.read(broken)


def test_another_workbook_is_not_claimed():
    with pytest.raises(UnknownFormat):
        registry.read(workbook_of(Budget=[["item", "cost"], ["clocks", 400]]))
