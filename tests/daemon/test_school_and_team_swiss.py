"""Sections, teams and prizes, from the entry list to the winner."""

import json
import shutil
from pathlib import Path

import pytest

from support.day import Day
from support.gacrux_commands import gacrux_table
from support.playing import play_through_daemon
from support.running import pairwatch

CASES = Path(__file__).parents[1] / "cases"


def test_a_school_swiss_of_two_sections_with_its_prize_list(tmp_path):
    pupils = [(f"Pupil {chr(65 + at)}", 1600 - 40 * at, "AB"[at % 2]) for at in range(17)]
    lines = (f"{name},{rating},Year {year}\n" for name, rating, year in pupils)
    (tmp_path / "entries.csv").write_text("name,rating,section\n" + "".join(lines))
    (tmp_path / "pairwatch.yaml").write_text(
        "system: dutch\nrounds: 3\nprizes:\n  places: 30, 20\n  rating under 1200: 5\n"
        "events:\n  Year B:\n    prizes: 12\n"
    )

    def fill(rows):
        for row in rows:
            del row["section"]
            if row["black"].startswith("Pupil"):
                row["result"] = "1-0" if row["white"] < row["black"] else "0-1"

    played = play_through_daemon(tmp_path, fill, events=2)
    for year, winner, fund in (("A", "Pupil A", 55), ("B", "Pupil B", 12)):
        rows = played[f"year-{year.lower()}"].standings["rows"]
        assert {row["name"] for row in rows} == {name for name, _, own in pupils if own == year}
        written = json.loads((tmp_path / f"out/year-{year.lower()}/prizes.json").read_bytes())
        assert written["prizes"][0]["name"] == winner
        assert sum(row["amount"] for row in written["prizes"]) == pytest.approx(fund, abs=0.03)
        assert (
            pairwatch("prizes", tmp_path, "--event", f"Year {year}", "--to", "json").json == written
        )
    assert pairwatch("replay", tmp_path).code == 0


def test_a_team_swiss_with_line_ups_gives_a_trf_that_gacrux_accepts(tmp_path):
    folder = shutil.copytree(CASES / "squads", tmp_path / "league")
    (folder / "pairwatch.yaml").write_text("system: swiss\nrounds: 3\nplace: Riverside\n")

    def fill(rows):
        boards = [row for row in rows if row["board"]]
        for row in boards:
            row["result"] = "1-0" if row["white"] > row["black"] else "0-1"
        boards[3]["white"] = f"{boards[3]['away_team']} Reserve"
        boards[7] |= {"black": "", "result": "+/-"}

    [played] = play_through_daemon(folder, fill).values()
    rows = played.standings["rows"]
    assert (rows[0]["name"], len(rows)) == ("Rooks", 5)
    assert sum(row["game_points"] for row in rows) == 3 * (8 + 2)
    trf = pairwatch("convert", folder, "--to", "trf").data
    assert b"022 Riverside" in trf
    assert b"Reserve" in trf
    table = gacrux_table(tmp_path, trf, ["MPTS", "GPTS"])
    totals = sorted([row["points"], row["game_points"]] for row in rows)
    assert sorted(values for _, values in table.values()) == totals
    assert list(folder.glob("out/*/boards.csv"))


def test_board_results_are_two_matches():
    rows = pairwatch("standings", CASES / "board-results", "--to", "json").json["rows"]
    points = {row["name"]: row["game_points"] for row in rows}
    assert points == {"Lions": 1.5, "Tigers": 0.5, "Bears": 0, "Wolves": 2}


def test_each_section_has_its_own_lock_and_problems(tmp_path):
    shutil.copytree(CASES / "sections", tmp_path, dirs_exist_ok=True)
    day = Day(tmp_path, "minor")
    day.set("system: swiss")
    day.run("publish", "--event", "Open")
    assert "locked" in day.run("pair", "--event", "Open").messages
    assert "locked" not in day.run("pair", "--event", "Minor").messages
    statuses = day.save("open-1.csv", "round,white,black,result\n1,Ann,Bob,oops\n")
    assert [status.title for status in statuses if status.problems] == ["Open"]
    assert sorted(day.boards[0]) == ["Cat", "Dan"]


@pytest.mark.parametrize(
    ("sharing", "amounts"), [("hort", [95, 85, 45, 35]), ("equal", [90, 90, 40, 40])]
)
def test_those_who_are_level_share(tmp_path, sharing, amounts):
    games = "1,A,C,1-0\n1,B,D,1-0\n"
    (tmp_path / "results.csv").write_text("round,white,black,result\n" + games)
    (tmp_path / "entries.csv").write_text("name,rating\nA,1800\nB,1700\nC,1600\nD,1500\n")
    (tmp_path / "pairwatch.yaml").write_text(
        "system: swiss\ntiebreaks: RTNG\nprizes: 100, 80, 50, 30"
    )
    rows = pairwatch("prizes", tmp_path, "--sharing", sharing, "--to", "json").json["prizes"]
    assert [row["amount"] for row in rows] == amounts
    assert rows[0]["performance"] == 1600 + 800


@pytest.mark.parametrize(
    ("sharing", "women", "paid"),
    [
        ("hort", "D", {"A": 81.67, "B": 61.67, "C": 46.67, "D": 40}),
        ("none", "C", {"A": 100, "B": 60, "C": 40, "D": 30}),
        ("none", "AC", {"A": 100, "B": 60, "C": 40, "D": 30}),
    ],
)
def test_nobody_is_held_to_a_place_that_pays_less_than_their_category(
    tmp_path, sharing, women, paid
):
    names = "ABCDEFGH"
    games = "".join(f"1,{names[at]},{names[at + 4]},1-0\n" for at in range(4))
    entries = (f"{name},{2000 - at},{'MF'[name in women]}\n" for at, name in enumerate(names))
    (tmp_path / "results.csv").write_text("round,white,black,result\n" + games)
    (tmp_path / "entries.csv").write_text("name,rating,sex\n" + "".join(entries))
    (tmp_path / "pairwatch.yaml").write_text(
        "system: swiss\ntiebreaks: RTNG\nprizes:\n  places: 100, 60, 30\n  women: 40"
    )
    rows = pairwatch("prizes", tmp_path, "--sharing", sharing, "--to", "json").json["prizes"]
    assert {row["name"]: row["amount"] for row in rows} == paid
