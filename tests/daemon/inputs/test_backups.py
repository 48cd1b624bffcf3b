"""A copy of an event in a subfolder gets no pairings of its own."""

import re
import shutil

import pytest

from support.day import Day
from support.events import field, output, played
from support.running import pairwatch

ENTRIES = "name,rating\n" + "".join(f"Player {n},{2000 - 20 * n}\n" for n in range(12))


def play(day):
    sheet = re.sub(r"(?m),$", ",1-0", day.imports[0].read_text("utf-8-sig"))
    day.save(f"cup/round-{day.pairing['round']}.csv", sheet)


def in_sheets(root, rounds):
    day = Day(root, "cup")
    day.set("system: swiss\nsport: chess")
    day.save("cup/entries.csv", ENTRIES)
    for _ in range(rounds):
        play(day)
    return day


def copy(day, name):
    shutil.copytree(day.root / "cup", day.root / name)
    day.refresh()


def paired(day):
    return [path.parent.name for path in day.root.glob("out/*/pairings-*")]


def test_a_backup_of_an_export_is_not_paired(day):
    day.export(played(field(12), 2).after_round(1), "kept/open.trf")
    assert paired(day) == ["spring-open"]
    assert "backup of the event in open.trf" in output(day.root, "status.txt", "spring-open-2")


@pytest.mark.parametrize("name", ["cup/saturday", "cup (2)"])
def test_a_backup_with_a_sheet_for_each_round_is_not_paired(tmp_path, name):
    day = in_sheets(tmp_path, 2)
    copy(day, name)
    play(day)
    assert paired(day) == ["cup"]


@pytest.mark.parametrize("rounds", [0, 2])
@pytest.mark.parametrize("name", ["cup/backup", "cup - Copy"])
def test_a_backup_that_is_called_so_is_known_from_the_start(tmp_path, name, rounds):
    day = in_sheets(tmp_path, rounds)
    copy(day, name)
    assert paired(day) == ["cup"]
    play(day)
    first = day.root / "cup/round-1.csv"
    day.save("cup/round-1.csv", first.read_text("utf-8").replace("1-0", "0-1", 1))
    assert paired(day) == ["cup"]


def test_a_backup_stays_one_when_a_name_is_corrected(tmp_path):
    day = in_sheets(tmp_path, 1)
    copy(day, "backup")
    for path in list(tmp_path.glob("cup/*.csv")):
        day.save(f"cup/{path.name}", path.read_bytes().replace(b"Player 3", b"Playa 3"), False)
    day.refresh()
    assert paired(day) == ["cup"]


def test_a_backup_that_is_renamed_becomes_an_event(tmp_path):
    day = in_sheets(tmp_path, 0)
    copy(day, "cup - Copy")
    (tmp_path / "cup - Copy").rename(tmp_path / "blitz")
    day.refresh()
    assert len(paired(day)) == 2


def test_commands_and_the_public_pass_over_a_backup(tmp_path):
    day = in_sheets(tmp_path, 1)
    copy(day, "backup")
    play(day)
    day.folder.draw_pages()
    assert pairwatch("pair", tmp_path, "--to", "json").json["round"] == 3
    assert pairwatch("standings", tmp_path / "backup", "--to", "json").json["after_round"] == 1
    index = (tmp_path / "out/index.html").read_text("utf-8")
    assert ("cup/index.html" in index, "backup" in index) == (True, False)


def test_a_copy_of_the_outputs_is_not_read(day):
    imports = day.imports
    shutil.copytree(day.root / "out", day.root / "website")
    day.refresh()
    assert (list(day.root.glob("out/*/")), day.imports) == ([imports[0].parent], imports)
