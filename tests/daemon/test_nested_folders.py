"""The arbiter starts again in the folder above or below the one that was watched."""

import pytest

from support.day import Day
from support.running import pairwatch


def watching(root):
    day = Day(root, "club")
    day.refresh()
    return day


def correct(club):
    results = club / "results.csv"
    text = results.read_text("utf-8").replace("Bittern,Hobby,1-0", "Bittern,Hobby,0-1")
    results.write_text(text, "utf-8")


@pytest.mark.parametrize("upwards", [True, False])
def test_an_announced_round_stands(club, upwards):
    first, second = (club, club.parent) if upwards else (club.parent, club)
    day = watching(first)
    day.run("publish")
    announced = day.boards
    correct(club)
    day = watching(second)
    assert (day.boards, day.pairing["state"]) == (announced, "locked")
    assert day.run("pair", "--redo").code == 0
    assert watching(second).boards != announced


def test_pair_shows_the_lock_of_the_outer_folder(club):
    watching(club)
    day = watching(club.parent)
    day.run("publish")
    correct(club)
    boards = pairwatch("pair", club, "--to", "json").json["boards"]
    assert [(board["home_name"], board["away_name"]) for board in boards] == day.boards


def test_another_event_in_a_subfolder_takes_no_lock(club):
    watching(club).run("publish")
    blitz = Day(club / "blitz", "blitz")
    for name in ("entries.csv", "results.csv", "pairwatch.yaml"):
        blitz.save(name, (club / name).read_bytes())
    assert blitz.pairing["state"] == "draft"
