"""Accidents to the journal, the results and the disk, from the club example with round 3 locked."""

import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest

from support.day import Day
from support.disks import SmallDisk
from support.running import pairwatch
from support.shared import copy_example

RELEASED = Path(__file__).with_name("released")
MARK = "See the arbiter"


def opened(root):
    day = Day(root, root.name)
    day.refresh()
    return day


@pytest.fixture
def day(club):
    day = opened(club)
    assert day.run("publish").code == 0
    return day


def edit(day, name, old, new, refresh=True):
    text = (day.root / name).read_text("utf-8")
    assert old in text
    return day.save(name, text.replace(old, new), refresh)


def correct(day, refresh=True):
    return edit(day, "results.csv", "Bittern,Hobby,1-0", "Bittern,Hobby,0-1", refresh)


def journal_of(root):
    (path,) = root.glob(".pairwatch/events/*/journal.jsonl")
    return path


def paired_once(day):
    ran = pairwatch("pair", day.root / "entries.csv", day.root / "results.csv", "--to", "json")
    assert ran.code == 0, ran.messages
    return [(board["home_name"], board["away_name"]) for board in ran.json["boards"]]


def wall(day):
    """The round on the page, and for each board its players and whether it is marked."""
    day.folder.draw_pages()
    page = (day.root / "out" / day.event / "index.html").read_text("utf-8")
    number, boards = re.search(r'(?s)id="boards" data-round="(\d+)"(.*?)</section>', page).groups()
    rows = re.findall(r'(?s)<tbody data-of="\d+ \d+">(.*?)</tbody>', boards)
    return int(number), {tuple(re.findall(r'href="#p\d+">(\w+)', row)): MARK in row for row in rows}


def garble(paths):
    for path in list(paths):
        if path.is_file():
            path.write_bytes(b"\0\xff" * 40)


def keep_lines(root, count):
    path = journal_of(root)
    path.write_bytes(b"\n".join(path.read_bytes().splitlines()[:count]))


ACCIDENTS = {
    "emptied": lambda root: journal_of(root).write_bytes(b""),
    "deleted": lambda root: journal_of(root).unlink(),
    "garbled": lambda root: garble([journal_of(root)]),
    "cut before the lock": lambda root: keep_lines(root, 3),
    "copies deleted": lambda root: shutil.rmtree(root / ".pairwatch/copies"),
    "copies garbled": lambda root: garble(root.glob(".pairwatch/copies/*")),
    "all garbled": lambda root: garble(root.glob(".pairwatch/*/**/*")),
    "all deleted": lambda root: shutil.rmtree(root / ".pairwatch"),
}


def test_the_correction_would_change_a_round_that_is_not_locked(club):
    day = opened(club)
    boards = day.boards
    correct(day)
    assert day.boards != boards


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("accident", ACCIDENTS)
def test_the_lock_outlives_the_journal(day, accident, restart):
    boards, imports = day.boards, day.imports
    ACCIDENTS[accident](day.root)
    correct(day, refresh=False)
    assert paired_once(day) == boards
    if restart:
        day.restart()
    (status,) = day.refresh()
    assert (day.boards, day.pairing["state"], day.imports) == (boards, "locked", imports)
    assert (status.exit_code, day.points["Hobby"]) == (0, 2)
    assert [path.name for path in day.root.glob("out/*/")] == ["club"]
    shutil.rmtree(day.root / "out")
    assert opened(day.root).boards == boards


@pytest.mark.parametrize("accident", ACCIDENTS)
@pytest.mark.parametrize("name", ["locked", "redone", "undone", "repaired"])
def test_a_lock_is_recovered_from_the_outputs_of_a_release(name, accident, tmp_path):
    day = Day(shutil.copytree(RELEASED / name, tmp_path / name), name)
    boards, imports = day.boards, day.imports
    ACCIDENTS[accident](day.root)
    correct(day, refresh=False)
    assert paired_once(day) == boards
    day.refresh()
    assert (day.boards, day.pairing["state"], day.imports) == (boards, "locked", imports)


def variations(data):
    """The journal cut at each line and within it, without each line, and with a byte altered."""
    lines, dice = data.splitlines(), Random(1)
    for count in range(len(lines)):
        yield b"\n".join(lines[:count])
        yield b"\n".join(lines[:count] + lines[count + 1 :])
    digits = [found.end() - 1 for found in re.finditer(rb'": \d', data)]
    for at in dice.sample(digits, 8) + dice.sample(range(len(data)), 4):
        yield data[:at] + b"7" + data[at + 1 :]
    yield from (data[: dice.randrange(len(data))] for _ in range(4))


@pytest.mark.parametrize("lose_outputs", [False, True])
def test_no_cut_or_altered_byte_brings_back_a_replaced_pairing(day, tmp_path, lose_outputs):
    first = day.boards
    correct(day)
    day.run("pair", "--redo")
    boards = day.boards
    for number, data in enumerate(variations(journal_of(day.root).read_bytes())):
        root = shutil.copytree(day.root, tmp_path / str(number) / "club")
        journal_of(root).write_bytes(data)
        if lose_outputs:
            shutil.rmtree(root / "out")
        again = opened(root)
        assert (again.boards, again.pairing["state"]) == (boards, "locked"), data
    assert again.run("pair", "--undo").code == 0
    assert again.boards == first != boards


@pytest.mark.parametrize("name", ["redone", "undone"])
def test_a_released_journal_cut_at_any_line_keeps_the_announced_round(name, tmp_path):
    for count in range(len(journal_of(RELEASED / name).read_bytes().splitlines())):
        day = Day(shutil.copytree(RELEASED / name, tmp_path / str(count) / name), name)
        boards = day.boards
        keep_lines(day.root, count)
        day.refresh()
        assert (day.boards, day.pairing["state"]) == (boards, "locked"), count


def test_a_running_daemon_remembers_the_lock_when_nothing_else_is_left(day):
    boards = day.boards
    shutil.rmtree(day.root / ".pairwatch")
    shutil.rmtree(day.root / "out")
    correct(day)
    assert (day.boards, day.pairing["state"]) == (boards, "locked")
    assert "recovered" in day.status


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_a_draft_keeps_its_number_and_its_changes_are_listed(club, accident):
    day = opened(club)
    ACCIDENTS[accident](club)
    day.restart()
    correct(day)
    assert (day.pairing["draft"], len(day.imports)) == (2, 1)
    assert "Changed since draft 1" in day.status


@pytest.mark.parametrize("left", ["a damaged journal", "an import file", "a status"])
def test_pairing_stops_when_the_lock_cannot_be_recovered(day, left):
    if left == "a damaged journal":
        ACCIDENTS["all garbled"](day.root)
    else:
        ACCIDENTS["all deleted"](day.root)
    kept = {"an import file": "pairings-", "a status": "sta"}.get(left, ())
    for path in list(day.root.glob("out/club/*")):
        if not path.name.startswith(kept):
            path.unlink()
    correct(day, refresh=False)
    for _ in range(2):
        ran = pairwatch("pair", day.root / "entries.csv", day.root / "results.csv")
        assert (ran.code, "--redo" in ran.messages) == (3, True)
        day = opened(day.root)
        assert "ACT NOW" in day.status
        assert day.pairing is None
    assert day.run("pair", "--redo").code == 0
    assert (day.pairing["round"], len(day.imports)) == (3, 1)


def test_entering_the_announced_round_ends_that_alarm(day):
    boards, sheet = day.boards, day.imports[0].read_bytes()
    ACCIDENTS["all garbled"](day.root)
    shutil.rmtree(day.root / "out")
    day = opened(day.root)
    day.save("round3.csv", sheet)
    assert "ACT NOW" not in day.status
    assert list(wall(day)[1]) == boards


def test_a_round_that_needs_a_repair_outlives_the_journal_too(day):
    boards = day.boards
    day.set(f"system: swiss\nwithdrawn: {boards[1][0]}")
    ACCIDENTS["all deleted"](day.root)
    day = opened(day.root)
    assert (list(wall(day)[1]), day.imports) == (boards, [])


@pytest.mark.parametrize("accident", ["withdrawn", "replaced", "misspelt"])
def test_the_round_stays_on_the_wall_with_one_board_marked(day, accident):
    boards = day.boards
    name = boards[1][0]
    if accident == "withdrawn":
        day.set(f"system: swiss\nwithdrawn: {name}")
    elif accident == "replaced":
        edit(day, "entries.csv", name, "Zebra", refresh=False)
        edit(day, "results.csv", name, "Zebra")
    else:
        day.save("round3.csv", day.imports[0].read_text("utf-8-sig").replace(name, f"{name}e"))
    expected = 3, {board: name in board for board in boards}
    assert wall(day) == expected
    assert wall(opened(day.root)) == expected
    assert not day.imports


@pytest.mark.parametrize("entry_list", [True, False])
@pytest.mark.parametrize("filled", [True, False])
def test_a_round_saved_over_the_earlier_ones_raises_an_alarm(club, filled, entry_list):
    if not entry_list:
        (club / "entries.csv").unlink()
    day = opened(club)
    points, earlier = day.points, (club / "results.csv").read_bytes()
    sheet = day.imports[0].read_text("utf-8-sig")
    day.save("results.csv", re.sub(r"(?m)(?<!bye),$", ",1-0" if filled else ",", sheet))
    for _ in range(2):
        assert (day.points, day.imports) == (points, [])
        assert "ACT NOW" in day.status
        assert wall(day)[0] == 3
        day.restart()
        day.refresh()
    copy = club / re.search(r'"(out/.*?)"', day.status)[1]
    assert copy.read_bytes() == earlier
    day.save("rounds 1-2.csv", earlier)
    assert "ACT NOW" not in day.status
    assert day.pairing["round"] == 3 + filled


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.only_on("linux", "darwin", reason="it needs a mount or a limit on file sizes")
def test_a_full_disk_withdraws_the_outdated_import_file(tmp_path, published):
    with SmallDisk(tmp_path / "disk") as disk:
        day = opened(copy_example("club-swiss", disk.path / "club"))
        if published:
            day.run("publish")
        boards = day.boards
        correct(day, refresh=False)
        with disk.full():
            for _ in range(2):
                (status,) = day.refresh()
                assert day.imports == []
                assert any("withdrawn" in alarm for alarm in status.alarms)
                day.restart()
            assert "withdrawn" in day.status
        day.refresh()
        assert (len(day.imports), day.boards == boards) == (1, published)
        assert all(map(json.loads, journal_of(day.root).read_bytes().splitlines()))


@pytest.mark.parametrize("spelling", ["{}e", "Bill"])
def test_a_misspelt_name_does_not_become_an_entrant_where_there_is_no_entry_list(club, spelling):
    (club / "entries.csv").unlink()
    day = opened(club)
    boards, name = day.boards, day.boards[1][0]
    sheet = re.sub(r"(?m)(?<!bye),$", ",1-0", day.imports[0].read_text("utf-8-sig"))
    sheet = sheet.replace(name, spelling.format(name))
    day.save("round3.csv", sheet)
    assert wall(opened(club)) == (3, {board: name in board for board in boards})
    day.save("round3.csv", sheet + f"3,{name},absent,\n")
    assert (day.pairing["round"], len(day.points)) == (4, 10)


def test_a_board_with_both_names_misspelt_is_noticed_too(club):
    (club / "entries.csv").unlink()
    day = opened(club)
    white, black = day.boards[1]
    day.save("round3.csv", f"round,white,black,result\n3,{white}e,{black}e,1-0\n")
    assert f'has "{white}e", who is new, and lacks "{white}"' in day.status


def test_the_old_page_stays_when_the_files_and_the_copies_are_both_broken(day):
    before = wall(day)
    ACCIDENTS["all deleted"](day.root)
    day.save("results.csv", day.imports[0].read_bytes(), refresh=False)
    assert wall(opened(day.root)) == before


@pytest.mark.parametrize("entry_list", [True, False])
@pytest.mark.parametrize("open_rows", [True, False])
def test_three_of_seventy_results_are_during_the_round(tmp_path, open_rows, entry_list):
    day, header = Day(tmp_path / "open", "open"), "round,white,black,result\n"
    day.save("pairwatch.yaml", "system: swiss", refresh=False)
    if entry_list:
        names = "".join(f"A{n}\nB{n}\n" for n in range(70))
        day.save("entries.csv", f"name\n{names}", refresh=False)
    rows = [f"{r},A{n},B{(n + r) % 70},1-0\n" for r in range(1, 7) for n in range(70)]
    rest = [row.replace("1-0", "") for row in rows[-67:]] if open_rows else []
    day.save("results.csv", header + "".join(rows[:-67] + rest))
    day.folder.draw_pages()
    page = (day.root / "out/open/index.html").read_text("utf-8")
    for text in (day.status, page, day.run("standings").text):
        assert "during round 6: 67 results missing" in text.lower()
        assert not re.search("after (round 6|6 rounds)", text.lower())
    assert day.run("standings", "--to", "json").json["missing_results"] == 67
    day.save("results.csv", header + "".join(rows))
    assert "During" not in day.status
    assert "after 6 rounds" in day.run("standings").text


def test_the_beaten_in_a_knockout_are_not_missing_results(tmp_path):
    day = Day(tmp_path / "cup", "cup")
    day.save("pairwatch.yaml", "system: knockout")
    day.save("entries.csv", "name\n" + "\n".join("ABCDEFGH"))
    rows = ["1,A,H", "1,B,G", "1,C,F", "1,D,E", "2,A,D", "2,B,C", "3,A,B"]
    for count, missing in ((4, 0), (5, 1), (6, 0), (7, 0)):
        games = "".join(f"{row},1-0\n" for row in rows[:count])
        day.save("results.csv", f"round,white,black,result\n{games}")
        assert day.run("standings", "--to", "json").json["missing_results"] == missing


def test_a_round_saved_over_another_raises_an_alarm_without_the_journal_too(day):
    header, *rows = (day.root / "results.csv").read_text("utf-8").splitlines()
    day.save("results.csv", "\n".join([header, *(row for row in rows if row[0] == "1")]), False)
    day.save("latest.csv", "\n".join([header, *(row for row in rows if row[0] == "2")]))
    points = day.points
    shutil.rmtree(day.root / ".pairwatch")
    sheet = re.sub(r"(?m)(?<!bye),$", ",1-0", day.imports[0].read_text("utf-8-sig"))
    day.save("latest.csv", sheet, refresh=False)
    day = opened(day.root)
    assert ("no longer hold round 2" in day.status, day.points) == (True, points)
