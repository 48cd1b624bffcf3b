"""The files under `out/`, on disks that fail and with people who edit them."""

import errno
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pairwatch.daemon.folder import Folder
from pairwatch.daemon.outputs.outbox import folder_name
from support.day import corrected
from support.events import field, output, played, trf
from support.running import pairwatch

EVENT = played(field(12), 2)
NEXT = played(EVENT, 1)


def refresh(folder):
    return list(Folder(folder, quiet=0).refresh())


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
    assert "move it beside your other files" in output(club, "status.txt", "club")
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


def test_a_full_disk_is_named_tears_nothing_and_is_retried(day, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        (status,) = day.export(corrected(EVENT, 6))
    assert "disk is full" in str(status.problems[0])
    assert (day.pairing, day.imports) == (None, [])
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
