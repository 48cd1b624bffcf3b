"""A pass over a folder, with the saves of a real day."""

import os
import shutil
from datetime import date

import pytest

from pairwatch.daemon.folder import Folder
from pairwatch.job.files import is_on_network
from support.day import corrected
from support.events import field, output, paired, pairs, played, trf
from support.running import daemon, eventually, pairwatch

EVENT = played(field(12), 2)
NEXT = played(EVENT, 1)


def refresh(folder):
    return list(Folder(folder, quiet=0).refresh())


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


def test_years_of_finished_events_get_standings_only(day):
    for year in (2024, 2025):
        old = played(field(8, seed=year, rounds=3), 3)
        day.export(old.with_origin(start_date=date(year, 4, 1)), f"FIDE_Export_{year}.TXT")
    shutil.rmtree(day.root / "out")
    day.save("open.trf", trf(EVENT.with_origin(start_date=date(2027, 4, 1))))
    assert len(list(day.root.glob("out/*/standings.json"))) == 3
    assert len(list(day.root.glob("out/*/pairings.json"))) == 1


def test_a_header_without_players_keeps_the_last_outputs(day):
    boards = day.boards
    day.save("open.trf", trf(NEXT).partition(b"001 ")[0])
    assert (day.boards, "What is wrong" in day.status) == (boards, True)


def test_a_deleted_input_is_reported_and_picked_up_again(day):
    (day.root / "open.trf").unlink()
    day.refresh()
    assert "no longer in the folder" in day.status
    day.export(EVENT)
    assert "draft 1" in day.status


def test_the_page_gives_way_to_a_fresh_save_and_is_drawn_later(day):
    calls = iter([False, True])
    day.folder.draw_pages(lambda: next(calls))
    assert not list(day.root.rglob("index.html"))
    day.folder.draw_pages()
    assert day.boards[0][0] in output(day.root, "index.html")
    assert "spring-open/index.html" in (day.root / "out" / "index.html").read_text("utf-8")


def test_a_share_is_told_from_a_local_disk(tmp_path, monkeypatch):
    from types import SimpleNamespace

    import psutil

    mounts = [
        SimpleNamespace(mountpoint=tmp_path.anchor, fstype="ext4", opts="rw"),
        SimpleNamespace(mountpoint=str(tmp_path / "share"), fstype="cifs", opts="rw"),
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    assert [is_on_network(tmp_path / name) for name in ("disk", "share/open")] == [False, True]


def test_a_running_daemon_sees_every_kind_of_save(tmp_path):
    root = tmp_path / "event"
    root.mkdir()
    export = root / "open.trf"

    def shows(number, draft=1):
        def state():
            pairing = output(root, "pairings.json")
            return (pairing["round"], pairing["draft"]) == (number, draft)

        return eventually(state)

    export.write_bytes(trf(EVENT))
    with (tmp_path / "log").open("wb") as log, daemon(root, log=log) as process:
        shows(3)
        assert pairwatch("watch", root, "--once").code == 5

        stamp = export.stat()
        export.write_bytes(trf(corrected(EVENT, 6)))
        os.utime(export, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
        assert export.stat().st_size == stamp.st_size
        shows(3, draft=2)

        assert pairwatch("publish", root).code == 0
        (root / "open.tmp").write_bytes(trf(NEXT))
        (root / "open.tmp").replace(export)
        shows(4)

        if os.name != "nt":  # Windows does not let a folder with an open lock file be moved
            root.rename(tmp_path / "unplugged")
            eventually(lambda: b"no such folder" in (tmp_path / "log").read_bytes())
            assert not root.exists()
            shutil.copytree(tmp_path / "unplugged", tmp_path / "copy").rename(root)
            export.write_bytes(trf(played(NEXT, 1)))
            shows(5)
        assert process.poll() is None
