import shutil
from dataclasses import replace

import pytest

from pairwatch.daemon.folder import Folder
from pairwatch.daemon.outputs.outbox import folder_name
from support.events import field, output, paired, pairs, played, trf
from support.running import pairwatch
from support.shared import copy_example

EVENT = played(field(12), 2)


def refresh(folder):
    return list(Folder(folder, quiet=0).refresh())


@pytest.fixture
def club(tmp_path):
    return copy_example("club-swiss", tmp_path / "club")


def test_a_complete_round_is_paired_as_the_command_pairs_it(tmp_path):
    (tmp_path / "open.trf").write_bytes(trf(EVENT))
    assert pairwatch("watch", tmp_path, "--once").code == 0
    direct = pairwatch("pair", tmp_path / "open.trf", "--to", "json").json
    assert pairs(output(tmp_path, "pairings.json")) == pairs(direct)
    assert len(output(tmp_path, "standings.json")["rows"]) == 12
    assert (tmp_path / "open.trf").read_bytes() == trf(EVENT)


def test_an_incomplete_round_gives_standings_and_the_open_boards(tmp_path):
    (tmp_path / "open.trf").write_bytes(trf(paired(EVENT)))
    refresh(tmp_path)
    assert output(tmp_path, "status.txt").count("has no result") == 6
    assert not list(tmp_path.glob("out/*/pairings*"))
    assert output(tmp_path, "standings.json")["rows"]


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b""])
def test_the_last_good_outputs_survive_a_bad_save(tmp_path, spoil):
    (tmp_path / "open.trf").write_bytes(trf(EVENT))
    refresh(tmp_path)
    before = output(tmp_path, "pairings.json")
    (tmp_path / "open.trf").write_bytes(spoil(trf(played(EVENT, 1))))
    assert pairwatch("watch", tmp_path, "--once").code == 3
    assert output(tmp_path, "pairings.json") == before
    assert "What is wrong\n  open.trf" in output(tmp_path, "status.txt")


def test_a_broken_table_stops_its_event(club):
    with (club / "results.csv").open("a") as results:
        results.write("3,Avocet,Bittern,2-x\n")
    refresh(club)
    assert "results.csv, line 12" in output(club, "status.txt", "club")
    assert not list(club.glob("out/*/pairings*"))


def test_one_broken_event_does_not_hold_up_another(tmp_path):
    (tmp_path / "a.trf").write_bytes(trf(EVENT))
    (tmp_path / "b.trf").write_bytes(trf(played(field(12, "Minor", seed=1), 2))[:900])
    refresh(tmp_path)
    assert output(tmp_path, "pairings.json")["round"] == 3
    assert "b.trf" in output(tmp_path, "status.txt", "b")


def test_two_sections_under_one_name_are_not_mixed(tmp_path):
    (tmp_path / "a.trf").write_bytes(trf(EVENT))
    refresh(tmp_path)
    (tmp_path / "b.trf").write_bytes(trf(field(12, seed=1)))
    refresh(tmp_path)
    (tmp_path / "a.trf").write_bytes(trf(played(EVENT, 1)))
    refresh(tmp_path)
    assert output(tmp_path, "pairings.json")["round"] == 4
    assert output(tmp_path, "pairings.json", "spring-open-2")["round"] == 1


def test_a_nameless_export_of_other_people_is_another_event(tmp_path):
    (tmp_path / "a.trf").write_bytes(trf(EVENT))
    (tmp_path / "b.trf").write_bytes(
        trf(played(field(12, "", seed=1), 3)).replace(b"012 ", b"### ")
    )
    refresh(tmp_path)
    assert output(tmp_path, "pairings.json")["round"] == 3
    assert len(list(tmp_path.glob("out/*/pairings.json"))) == 2


def test_a_deleted_output_folder_is_rebuilt_and_nothing_else_is_redone(tmp_path):
    (tmp_path / "open.trf").write_bytes(trf(EVENT))
    folder = Folder(tmp_path, quiet=0)
    assert [len(list(folder.refresh())) for _ in range(2)] == [1, 0]
    shutil.rmtree(tmp_path / "out")
    list(folder.refresh())
    assert output(tmp_path, "pairings.json")["round"] == 3


def test_results_typed_into_an_output_are_never_lost(club):
    refresh(club)
    (sheet,) = club.glob("out/club/pairings-*.csv")
    typed = sheet.read_bytes() + b"typed by the arbiter"
    sheet.write_bytes(typed)
    refresh(club)
    assert "move it into the watched folder" in output(club, "status.txt", "club")
    (club / "pairwatch.yaml").write_text("rounds: 2")
    refresh(club)
    assert not sheet.exists()
    assert [path.read_bytes() for path in club.glob("out/club/*/*.csv")] == [typed]


def test_an_events_name_cannot_leave_the_output_folder(tmp_path):
    (tmp_path / "open.trf").write_bytes(trf(replace(EVENT, name="../../Open: A/B")))
    refresh(tmp_path)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["open-a-b"]
    assert [folder_name(title, {"x"}) for title in ("CON", "??", "X")] == [
        "con-event",
        "event",
        "x-2",
    ]


def test_an_output_may_have_a_name_near_the_systems_limit(tmp_path):
    (tmp_path / "open.trf").write_bytes(trf(EVENT))
    long = tmp_path / f"{'棋' * 80}.json"
    assert pairwatch("pair", tmp_path / "open.trf", "-o", long).code == 0
    assert long.read_bytes().startswith(b"{")


def test_a_table_of_standings_is_not_to_be_exported_again(tmp_path):
    (tmp_path / "open.trf").write_bytes(trf(EVENT))
    (tmp_path / "table.csv").write_bytes(b"name,rating,points\nAda,1500,2\nBo,1400,1\n")
    [status] = refresh(tmp_path)
    assert [found.name for found in status.unused] == ["table.csv"]
    assert not any("table.csv" in step for step in status.steps)
