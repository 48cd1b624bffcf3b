"""A known format that is not read is named, with what to do instead."""

import json

import pytest

from pairwatch.adapters import registry, unread
from pairwatch.adapters.source import Source
from pairwatch.core.errors import UnknownFormat

SETS = {"nodes": [{"id": 1, "slots": [{"entrant": {"id": 2, "name": "Arnvik"}}]}]}
BINARY = bytes(range(256))


@pytest.mark.parametrize(
    ("name", "data", "program"),
    [
        ("sets.json", json.dumps({"data": {"event": {"sets": SETS}}}, indent=2), "start.gg"),
        ("a.json", '{"entities": {"sets": [{"entrant1Id": 4}]}}'.encode("utf-16"), "start.gg"),
        ("Open.TUNx", BINARY, "Swiss-Manager"),
        ("League.TUMX", BINARY, "Swiss-Manager"),
        ("open.vegz", BINARY, "Vega"),
        ("open.sce", b"SQLite format 3\0" + BINARY, "Sharly"),
        ("open.papi", BINARY, "Papi"),
        ("open.trn", BINARY, "Swiss Perfect"),
        ("Open.S3C", BINARY, "SwissSys"),
        ("cup.xml", "<AppData><EventList><Event/></EventList></AppData>", "Tio"),
        ("cup.tdf", '<tournament type="2" stage="4"><data/><pods/></tournament>', "TOM"),
        ("go.xml", '<Tournament dataVersion="201"><Players/></Tournament>', "OpenGotha"),
        ("results.xls", b"\xd0\xcf\x11\xe0" + BINARY, "old Excel"),
        ("results.ods", b"PK\3\4" + BINARY, "OpenDocument"),
        ("download", b"%PDF-1.7\n" + BINARY, "PDF"),
    ],
)
def test_the_format_is_named_with_a_remedy(name, data, program):
    with pytest.raises(UnknownFormat, match=program) as refusal:
        registry.read(Source(name, data if isinstance(data, bytes) else data.encode()))
    assert refusal.value.notice.remedy


def test_the_content_counts_before_the_name():
    table = Source("entries.xls", b"name\trating\nArnvik\t1900\nBrisco\t1800\n")
    assert len(registry.read(table).event.entrants) == 2


@pytest.mark.parametrize("name", ["pdf", "notes.", "film.srt", "a.pdf/results.csv"])
def test_other_names_say_nothing(name):
    assert unread.by_name(name) is None
