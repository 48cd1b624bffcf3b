"""An event keeps its lock and its address when its name, date, folder or files change."""

import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from pairwatch.daemon.folder import Folder
from support.day import Day
from support.events import field, output, played
from support.running import daemon, eventually, pairwatch
from support.shared import copy_example

START = field(12).with_origin(start_date=date(2027, 4, 1))
CORRECTIONS = {
    "spelling": ("Sprng Open", START.origin.start_date),
    "year": ("Spring Open 2027", START.origin.start_date),
    "sponsor": ("Harbour Bank Spring Open", START.origin.start_date),
    "date": ("Spring Open", date(2027, 4, 8)),
    "both": ("Spring Opne", date(2026, 4, 1)),
}


def addresses(root):
    return sorted(path.parent.name for path in root.glob("out/*/status.txt"))


def lock(day):
    assert day.run("publish").code == 0
    return day.boards


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("old", ["overwritten", "kept", "deleted", "deleted later"])
@pytest.mark.parametrize("rounds", [0, 2])
@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_corrected_name_or_date(tmp_path, correction, rounds, old, restart):
    day, event = Day(tmp_path), played(START, rounds)
    day.export(event)
    boards = lock(day)
    name, start = CORRECTIONS[correction]
    if restart:
        day.restart()
    if old == "deleted":
        (tmp_path / "open.trf").unlink()
    again = replace(event, name=name).with_origin(start_date=start)
    day.export(again, "open.trf" if old == "overwritten" else "again.trf")
    if old == "deleted later":
        (tmp_path / "open.trf").unlink()
        day.refresh()
    assert addresses(tmp_path) == ["spring-open"]
    assert (day.boards, day.pairing["state"], len(day.imports)) == (boards, "locked", 1)
    assert day.status.splitlines()[0] == name


def test_two_rounds_in_common_outweigh_a_wholly_new_name(tmp_path):
    day, event = Day(tmp_path), played(START, 2)
    day.export(event)
    day.export(replace(played(event, 1), name="Memorial Kowalski"), "again.trf")
    assert (addresses(tmp_path), day.pairing["round"]) == (["spring-open"], 4)


@pytest.mark.parametrize("rounds", [0, 1])
@pytest.mark.parametrize(
    "names",
    [
        ("Club Rapid", "Club Blitz"),
        ("Blitz 1", "Blitz 2"),
        ("Club Championship A", "Club Championship B"),
        ("City Open", "City Open Blitz"),
    ],
)
def test_the_same_people_can_play_two_events(tmp_path, names, rounds):
    day = Day(tmp_path)
    for name in names:
        day.export(replace(played(START, rounds), name=name), f"{name}.trf")
    assert len(list(tmp_path.glob("out/*/pairings-*"))) == 2


def test_next_weeks_evening_is_another_event(tmp_path):
    day, evening = Day(tmp_path), replace(START, planned_rounds=3)
    day.export(played(evening, 3))
    day.export(played(evening, 1).with_origin(start_date=date(2027, 4, 8)), "next.trf")
    assert output(tmp_path, "pairings.json", "spring-open-2")["round"] == 2


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("example", ["club-swiss", "club-cup"])
def test_a_renamed_subfolder(tmp_path, example, restart):
    copy_example(example, tmp_path / "club")
    day = Day(tmp_path, "club")
    day.refresh()
    boards = lock(day)
    (tmp_path / "club").rename(tmp_path / "Tuesday evening")
    if restart:
        day.restart()
    day.refresh()
    assert (addresses(tmp_path), day.boards, day.pairing["state"]) == (["club"], boards, "locked")


def test_a_running_daemon_follows_a_renamed_subfolder(tmp_path):
    copy_example("club-swiss", tmp_path / "club")
    with daemon(tmp_path):
        eventually(lambda: output(tmp_path, "pairings.json", "club"))
        (tmp_path / "club").rename(tmp_path / "league")
        eventually(lambda: "league/results.csv" in output(tmp_path, "status.txt", "club"))
    assert addresses(tmp_path) == ["club"]


@pytest.fixture
def two_events(tmp_path):
    return shutil.copytree(Path(__file__).parents[2] / "cases/two-events", tmp_path / "day")


def test_two_subfolders_with_the_same_round_one_are_both_paired(two_events):
    assert pairwatch("watch", two_events, "--once").code == 0
    rounds = [output(two_events, "pairings.json", name)["round"] for name in ("rapid", "blitz")]
    assert rounds == [2, 3]


def test_two_renamed_subfolders_do_not_swap_addresses(two_events):
    list(Folder(two_events, quiet=0).refresh())
    (two_events / "rapid").rename(two_events / "a")
    (two_events / "blitz").rename(two_events / "b")
    list(Folder(two_events, quiet=0).refresh())
    assert "a/results.csv" in output(two_events, "status.txt", "rapid")
    assert addresses(two_events) == ["blitz", "rapid"]


def test_a_backup_of_plain_tables_is_not_paired(two_events):
    (two_events / "rapid").rename(two_events / "backup")
    list(Folder(two_events, quiet=0).refresh())
    assert [path.parent.name for path in two_events.glob("out/*/pairings-*")] == ["blitz"]


@pytest.mark.parametrize("restart", [False, True])
def test_a_crosstable_joins_its_start_list(tmp_path, restart):
    pages = copy_example("chess-results", tmp_path / "pages")
    day = Day(tmp_path / "day")
    day.set("system: swiss")
    day.save("start.xlsx", (pages / "starting-rank.xlsx").read_bytes())
    before = addresses(day.root)
    assert day.run("publish").code == 0
    if restart:
        day.restart()
    day.save("crosstable.html", (pages / "crosstable.html").read_bytes())
    assert addresses(day.root) == before
    assert output(day.root, "pairings.json", before[0])["round"] > 1


def test_a_named_export_takes_over_the_lock_of_an_entry_list(tmp_path):
    day = Day(tmp_path / "club", "club")
    day.set("system: swiss")
    day.save("list.csv", "name\n" + "".join(f"{one.name}\n" for one in START.entrants))
    boards = lock(day)
    day.export(START)
    assert (addresses(day.root), day.boards, day.pairing["state"]) == (["club"], boards, "locked")


def test_the_export_with_the_wrong_date_may_be_touched_later(tmp_path):
    day, event = Day(tmp_path), played(START, 1)
    day.export(event)
    day.export(played(event, 1).with_origin(start_date=date(2027, 4, 8)), "again.trf")
    boards = lock(day)
    day.export(event)
    assert (addresses(tmp_path), day.boards) == (["spring-open"], boards)


def test_an_early_export_with_few_entrants_is_the_same_event(tmp_path):
    day = Day(tmp_path)
    day.export(replace(START, entrants=START.entrants[:4]))
    day.export(replace(START, name="Spring Open 2027"), "again.trf")
    assert (addresses(tmp_path), len(day.boards)) == (["spring-open"], 6)


def test_a_subfolder_is_renamed_and_its_list_edited_while_the_daemon_is_off(tmp_path):
    copy_example("club-cup", tmp_path / "cup")
    day = Day(tmp_path, "cup")
    day.refresh()
    (tmp_path / "cup").rename(tmp_path / "Knockout")
    day.restart()
    day.save("Knockout/entries.csv", (tmp_path / "Knockout/entries.csv").read_bytes() + b"\n")
    assert addresses(tmp_path) == ["cup"]
