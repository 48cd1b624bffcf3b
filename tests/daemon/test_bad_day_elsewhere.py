"""Accidents to events that are not a Swiss, in which `pair` must say what the daemon says."""

import csv
import io
import re

import pytest

from support.day import Day
from support.running import pairwatch

NAMES = ["Avocet", "Bittern", "Curlew", "Dunlin", "Egret", "Fulmar", "Gannet", "Hobby"]
ENTRIES = "name,rating\n" + "".join(f"{name},{2100 - 30 * at}\n" for at, name in enumerate(NAMES))
KINDS = {
    "two legs": "system: standard\ngames_per_tie: 2",
    "groups": "groups: 2\ntop_cut: 4",
    "league": "system: round-robin\ncycles: 2",
}


def started(root, kind, rounds):
    day = Day(root / "cup", "cup")
    day.save("entries.csv", ENTRIES, refresh=False)
    day.set(f"sport: football\n{KINDS[kind]}")
    for number in range(1, rounds + 1):
        day.save(f"round-{number}.csv", filled(day))
    assert day.run("publish").code == 0
    return day


def filled(day):
    """The sheet on offer, with each game won by the name that is first in the alphabet."""
    rows = list(csv.DictReader(io.StringIO(day.imports[0].read_text("utf-8-sig"))))
    for row in rows:
        row["home_points"], row["away_points"] = "21" if row["home"] < row["away"] else "12"
    return "\n".join([",".join(rows[0]), *(",".join(row.values()) for row in rows)])


def pair_refuses(day, words):
    files = sorted(day.root.glob("*.csv"))
    for ran in (pairwatch("pair", day.root), pairwatch("pair", *files)):
        assert (ran.code != 0, ran.text, words in ran.messages) == (True, "", True), ran.messages
    assert words in day.status


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rounds", [0, 1])
def test_a_sheet_saved_over_the_entry_list_raises_an_alarm(tmp_path, kind, rounds):
    day = started(tmp_path, kind, rounds)
    day.save("entries.csv", filled(day))
    day.restart()
    day.refresh()
    assert ("ACT NOW" in day.status, day.imports) == (True, [])
    pair_refuses(day, "was the entry list")
    copy = day.root / re.search(r'"(out/.*?)"', day.status)[1]
    assert copy.read_text("utf-8") == ENTRIES
    (day.root / "entries.csv").rename(day.root / "latest.csv")
    day.save("entries.csv", ENTRIES)
    assert ("ACT NOW" in day.status, day.pairing["round"]) == (False, rounds + 2)


@pytest.mark.parametrize("kind", ["groups", "league"])
def test_pair_stops_when_a_round_was_saved_over(tmp_path, kind):
    day = started(tmp_path, kind, 3)
    day.save("round-3.csv", filled(day))
    pair_refuses(day, "no longer hold round 3")


@pytest.mark.parametrize("kind", KINDS)
def test_pair_stops_when_the_latest_results_are_gone(tmp_path, kind):
    day = started(tmp_path, kind, 1)
    assert pairwatch("pair", day.root / "entries.csv", "--to", "json").json["round"] == 1
    (day.root / "round-1.csv").unlink()
    day.refresh()
    pair_refuses(day, "a file is gone")
    assert day.run("pair", "--redo").code == 0
    assert pairwatch("pair", day.root, "--to", "json").json["round"] == 1


def test_pair_does_not_show_a_locked_round_for_which_nobody_has_qualified(tmp_path):
    day = started(tmp_path, "two legs", 1)
    text = (day.root / "round-1.csv").read_text("utf-8")
    day.save("round-1.csv", text.replace("Avocet,Hobby,2,1", "Avocet,Hobby,1,2"))
    pair_refuses(day, "is level at 3-3 on aggregate")


@pytest.mark.parametrize("restart", [False, True])
def test_a_second_leg_saved_over_the_first_is_pointed_out(tmp_path, restart):
    day = started(tmp_path, "two legs", 1)
    header, *rows = filled(day).splitlines()
    first = "\n".join([header, *rows[::2]])
    day.save("round-2.csv", first.replace("1,2", "0,2"))
    day.save("round-2.csv", first)
    assert "saved over" not in day.status
    if restart:
        day.restart()
    day.save("round-2.csv", "\n".join([header, *rows[1::2]]))
    assert "saved over" in day.status
    day.save("first legs.csv", (day.root / re.search(r'"(out/.*?)"', day.status)[1]).read_bytes())
    assert ("saved over" in day.status, day.pairing["round"]) == (False, 3)


@pytest.mark.parametrize("rows", [1, 2])
def test_a_misspelt_leg_is_named_and_marks_its_board(tmp_path, rows):
    day = started(tmp_path, "two legs", 0)
    [status] = day.save("round-1.csv", filled(day).replace("Hobby", "Hoby", rows))
    assert "Hoby" in day.status
    assert status.shown.marked == {1}


@pytest.mark.parametrize("restart", [False, True])
def test_a_section_renamed_file_by_file_keeps_its_lock_and_address(tmp_path, restart):
    day = Day(tmp_path, "minor")
    entries = "".join(f"{name},{'Minor' if at > 3 else 'Open'}\n" for at, name in enumerate(NAMES))
    games = "1,Egret,Gannet,1-0,Minor\n1,Hobby,Fulmar,0-1,Minor\n"
    files = {
        "entries.csv": f"name,section\n{entries}",
        "results.csv": f"round,white,black,result,section\n{games}",
    }
    day.set("system: swiss")
    for name, text in files.items():
        day.save(name, text)
    assert day.run("publish", "--all").code == 0
    boards = day.boards
    for name, text in files.items():
        if restart:
            day.restart()
        day.save(name, text.replace("Minor", "Major"))
    for _ in range(2):
        assert (day.boards, day.pairing["state"], len(day.imports)) == (boards, "locked", 1)
        assert day.status.startswith("Major")
        assert not list(tmp_path.glob("out/major/*"))
        day.restart()
        day.refresh()


def test_pair_stops_when_a_sheet_was_saved_over_by_another_sections(tmp_path):
    day = Day(tmp_path, "minor")
    entries = "".join(f"{name},{'Minor' if at > 3 else 'Open'}\n" for at, name in enumerate(NAMES))
    day.set("system: swiss")
    day.save("entries.csv", f"name,section\n{entries}")
    for games in ("1,Egret,Gannet,1-0\n1,Hobby,Fulmar,0-1", "1,Avocet,Curlew,1-0"):
        day.save("round-1.csv", f"round,white,black,result\n{games}")
    ran = pairwatch("pair", tmp_path, "--event", "Minor")
    assert (ran.code, "a file is gone" in ran.messages) == (3, True)
