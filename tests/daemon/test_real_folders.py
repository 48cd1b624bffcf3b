"""What folders and disks do on a real day."""

import errno
import os
import shutil
import time
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs.debounce import Writer
from pairwatch.job.files import is_on_network
from support.day import Day, corrected
from support.events import field, output, played, trf
from support.running import daemon, eventually, pairwatch

EVENT = played(field(12), 2)
NEXT = played(EVENT, 1)


@pytest.fixture
def day(tmp_path):
    day = Day(tmp_path)
    day.export(EVENT)
    return day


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


def test_a_table_that_fits_two_events_holds_both(day):
    day.export(replace(EVENT, name="Spring Blitz"), "blitz.trf")
    day.save("more.csv", "name,rating\nPlayer 0-0001,2000\n")
    assert "could belong to any of these" in day.status


def test_an_entry_list_that_joins_an_export_leaves_no_event_behind(tmp_path):
    day = Day(tmp_path)
    day.set("system: swiss")
    day.save("entries.csv", "name\n" + "".join(f"{one.name}\n" for one in EVENT.entrants))
    day.export(EVENT)
    assert [path.parent.name for path in tmp_path.glob("out/*/*.json")] == ["spring-open"] * 2


def test_a_deleted_input_is_reported_and_picked_up_again(day):
    (day.root / "open.trf").unlink()
    day.refresh()
    assert "no longer in the folder" in day.status
    day.export(EVENT)
    assert "draft 1" in day.status


def test_a_full_disk_is_named_tears_nothing_and_is_retried(day, monkeypatch):
    before = day.pairing

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        (status,) = day.export(corrected(EVENT, 6))
    assert "disk is full" in str(status.problems[0])
    assert day.pairing == before
    day.refresh()
    assert day.pairing["draft"] == 2
    assert not list(day.root.rglob("*.pairwatch-partial"))


@pytest.mark.parametrize("refusals", [2, 1000])
def test_an_output_held_open_is_retried_and_then_named(day, monkeypatch, refusals):
    real, tries = Path.replace, []

    def held(path, target):
        if target.name == "standings.trf" and len(tries) < refusals:
            tries.append(target)
            raise PermissionError(errno.EACCES, "used by another process")
        return real(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", held)
        day.export(NEXT)
    assert day.pairing["round"] == 4
    assert ("standings.trf" in day.status and "Excel" in day.status) == (refusals > 2)
    day.refresh()
    assert "Excel" not in day.status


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

    with daemon(root) as process:
        with export.open("wb", buffering=0) as stream:
            for start in range(0, len(trf(EVENT)), 300):
                stream.write(trf(EVENT)[start : start + 300])
                time.sleep(0.03)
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
            time.sleep(2.5)
            assert not root.exists()
            shutil.copytree(tmp_path / "unplugged", root)
            export.write_bytes(trf(played(NEXT, 1)))
            shows(5)
        assert process.poll() is None


def test_two_sections_entry_lists_are_not_paired_as_one_event(tmp_path):
    day = Day(tmp_path / "congress", "congress")
    day.save("pairwatch.yaml", "system: swiss", refresh=False)
    day.save("open.csv", "name\nA\nB\nC\nD\n", refresh=False)
    day.save("minor.csv", "name\nE\nF\nG\nH\n")
    assert (day.imports, "shares no entrant with open.csv" in day.status) == ([], True)


def players_file(*names):
    rows = (
        f"{number};{name};;;;2000{';' * 13}{name};;\r\n" for number, name in enumerate(names, 1)
    )
    labels = "Nr;Name;Titel;Identnr;EloNat;EloInt;Geburt;Fed;Sex;Typ;Gr;KlubNr;Klub;FideIdent;"
    return f"{labels}Quelle;Pkt;Wtg1;Rang;Nachname;Vorname;Atitel\r\n" + "".join(rows)


ROUND_ONE = (
    "Runde;Brett;IdentW;IdentS;NrW;NrS;ErgW;ErgS;Kontumaz;Erg;Mnr;ErgEloW;ErgEloS\r\n"
    "1;1;0;0;1;3;1;0;;1:0;0;;\r\n1;2;0;0;4;2;0;1;;0:1;0;;\r\n"
)


def test_swiss_managers_text_files_make_their_own_event_beside_finished_ones(tmp_path):
    day = Day(tmp_path / "listen", "listen")
    for year in (2024, 2025):
        day.export(played(field(8, f"Club {year}", rounds=3), 3), f"FIDE_Export_{year}.TXT")
    day.save("players.txt", players_file("Player 0-0001", "Player 0-0002", "Curlew", "Dunlin"))
    day.save("pairings.txt", ROUND_ONE)
    assert day.pairing["round"] == 2


def test_a_pairing_file_is_not_read_against_a_renumbered_list(tmp_path):
    day = Day(tmp_path / "listen", "listen")
    day.save("players.txt", players_file("Avocet", "Bittern", "Curlew", "Dunlin"))
    day.save("pairings.txt", ROUND_ONE)
    points = day.points
    day.save("players.txt", players_file("Curlew", "Bittern", "Avocet", "Dunlin"))
    assert (day.points, day.imports) == (points, [])
    assert "start numbers have changed" in day.status
    day.save("pairings.txt", ROUND_ONE.replace(";1;3;1;", ";3;1;1;"))
    assert (day.points, len(day.imports)) == (points, 1)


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
