"""No option and no way of naming the files gets past a lock in silence."""

import os
from dataclasses import replace

import pytest

from support.day import Day, corrected
from support.events import field, pairs, played, trf
from support.running import pairwatch

EVENT = played(field(12), 2)
CORRECTED = corrected(EVENT, 0)


@pytest.fixture
def day(tmp_path):
    """Round 3 is locked, and a later correction means that pairing afresh gives other boards."""
    day = Day(tmp_path / "watched")
    day.export(EVENT)
    day.run("publish")
    day.export(CORRECTED)
    (tmp_path / "elsewhere.trf").write_bytes(trf(CORRECTED))
    assert pairs(pair(tmp_path / "elsewhere.trf").json) != pairs(day.pairing)
    return day


def pair(*arguments):
    return pairwatch("pair", *arguments, "--to", "json")


def assert_locked(day, *arguments):
    ran = pair(*arguments)
    assert pairs(ran.json) == pairs(day.pairing)
    assert "Round 3 is locked, and is shown as it stands" in ran.messages


@pytest.mark.parametrize("name", ["open.trf", ".", "out/../open.trf"])
def test_an_encoding_does_not_ask_for_another_pairing(day, name):
    assert_locked(day, day.root / name, "--encoding", "windows-1252")


@pytest.mark.parametrize(
    "option", ["--system dutch", "--seed 1", "--rounds 7", "--after-round 2", "--lookahead"]
)
def test_a_pairing_option_says_that_the_round_is_locked(day, option):
    ran = pair(day.root / "open.trf", *option.split())
    assert f"This is NOT the locked round, but what {option.split()[0]} would" in ran.messages


def test_a_report_of_another_system_says_so(day, tmp_path):
    ran = pairwatch("report", day.root, "--system", "dutch", "-o", tmp_path / "page.html")
    assert ran.code == 0 and "NOT the locked round" in ran.messages


@pytest.mark.parametrize("name", ["newer.trf", "open.trf.bak"])
def test_a_file_that_no_daemon_has_read(day, name):
    day.save(name, trf(CORRECTED), refresh=False)
    assert_locked(day, day.root / name)


def test_a_file_renamed_along_with_its_event(day):
    (day.root / "open.trf").unlink()
    day.save("new.trf", trf(replace(CORRECTED, name="Summer Open")), refresh=False)
    assert_locked(day, day.root / "new.trf")


def test_an_older_file_from_outside_the_folder(day, tmp_path):
    os.utime(tmp_path / "elsewhere.trf", (0, 0))
    assert_locked(day, tmp_path / "elsewhere.trf", day.root / "open.trf")


@pytest.mark.only_on("linux", "darwin", reason="links need a privilege on Windows")
def test_links_into_and_out_of_the_folder(day, tmp_path):
    (tmp_path / "link.trf").symlink_to(day.root / "open.trf")
    assert_locked(day, tmp_path / "link.trf")
    (day.root / "open.trf").unlink()
    (day.root / "open.trf").symlink_to(tmp_path / "elsewhere.trf")
    assert_locked(day, day.root / "open.trf")


def test_another_encoding_that_changes_the_names(tmp_path):
    day = Day(tmp_path)
    day.save("open.trf", trf(EVENT).replace(b"Player", b"Pl\xe8yer"))
    day.run("publish")
    assert "Round 3 is locked" in pair(tmp_path / "open.trf", "--encoding", "windows-1250").messages


@pytest.mark.parametrize("seen", [True, False])
def test_another_event_in_the_folder_is_not_locked(day, seen):
    day.save("blitz.trf", trf(played(field(12, "Blitz", seed=1), 2)), refresh=seen)
    ran = pair(day.root / "blitz.trf")
    assert ran.code == 0 and "locked" not in ran.messages
