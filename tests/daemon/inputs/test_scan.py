"""Which files are read, and when."""

import pytest

from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs.debounce import Writer
from support.events import field, played, trf

EVENT = played(field(12), 2)
NEXT = played(EVENT, 1)


def refresh(folder):
    return list(Folder(folder, quiet=0).refresh())


def test_a_table_of_standings_is_not_to_be_exported_again(tmp_path):
    (tmp_path / "open.trf").write_bytes(trf(EVENT))
    (tmp_path / "table.csv").write_bytes(b"name,rating,points\nAda,1500,2\nBo,1400,1\n")
    [status] = refresh(tmp_path)
    assert [found.name for found in status.unused] == ["table.csv"]
    assert not any("table.csv" in step for step in status.steps)


@pytest.mark.parametrize(
    "name",
    [
        "~$open.trf",
        ".~lock.open.trf#",
        "open.trf.tmp",
        "open.trf.crdownload",
        "open (Hall's conflicted copy 2027-01-02).trf",
        "open.sync-conflict-20270102-101500-ABCDEFG.trf",
        "out/spring-open/copy.trf",
    ],
)
def test_temporary_files_and_conflict_copies_are_not_inputs(day, name):
    assert day.save(name, trf(NEXT)) == []
    assert day.pairing["round"] == 3


def test_unrelated_files_do_no_harm(day):
    day.save("notes.txt", "Buy more scoresheets.")
    day.save("logo.bin", bytes(range(256)) * 20)
    assert [path.name for path in (day.root / "out").iterdir()] == ["spring-open"]
    assert (day.pairing["draft"], "What is wrong" in day.status) == (1, False)


@pytest.mark.parametrize(
    ("name", "data", "taken"),
    [
        ("open.trf", trf(EVENT), True),
        ("open.trf", trf(EVENT)[:900], False),
        ("results.csv", b"round,white,black,result\n1,A,B,1-0\n", False),
    ],
    ids=["whole", "cut", "table"],
)
def test_only_a_whole_export_is_taken_as_soon_as_it_is_closed(tmp_path, name, data, taken):
    folder = Folder(tmp_path, quiet=3600)
    (folder.root / name).write_bytes(data)
    folder.debouncer.touch(folder.root / name, Writer.OPEN)
    assert list(folder.refresh()) == []
    folder.debouncer.touch(folder.root / name, Writer.DONE)
    assert bool(list(folder.refresh())) == taken
