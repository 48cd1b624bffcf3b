"""Leagues and groups, from the entry list to the winner."""

import re
from pathlib import Path

from gacrux.berger import bergertables

from support.playing import play_through_daemon
from support.running import pairwatch

CASES = Path(__file__).parents[1] / "cases"
CHESS_WORDS = re.compile(r"FIDE|\bWhite\b|\bBlack\b|Buchholz|Berger|Olympiad|\bBH\b")


def entered(folder, size, settings):
    rows = (f"Club {number},{2100 - 20 * number}\n" for number in range(1, size + 1))
    (folder / "entries.csv").write_text("name,rating\n" + "".join(rows))
    (folder / "pairwatch.yaml").write_text(settings)


def number(name):
    return int(name.split()[1])


def test_the_second_cycle_exchanges_the_colours():
    found = pairwatch("pair", CASES / "double-round-robin", "--to", "json").json
    assert found["round"] == 6
    assert [(b["home"], b["away"]) for b in found["boards"]] == [(6, 1), (5, 2), (4, 3)]


def test_two_from_each_group_go_through():
    found = pairwatch("pair", CASES / "groups", "--to", "json").json
    ties = [(b["home_name"][-2:], b["away_name"][-2:]) for b in found["boards"]]
    assert sorted(sum(ties, ())) == ["A1", "A3", "B1", "B2", "C1", "C2", "D1", "D2"]
    assert all(home[0] != away[0] for home, away in ties)


def test_a_trf_that_declares_a_round_robin_is_continued(tmp_path):
    path = tmp_path / "league.trf"
    assert not pairwatch("convert", CASES / "double-round-robin", "-o", path).code
    found = pairwatch("pair", path, "--to", "json").json
    assert [(b["home"], b["away"]) for b in found["boards"]] == [(6, 1), (5, 2), (4, 3)]


def test_bracket_xml_keeps_the_groups_and_the_cycles(tmp_path):
    entered(tmp_path, 8, "groups: 2\ncycles: 2\n")
    path = tmp_path / "elsewhere" / "cup.xml"
    path.parent.mkdir()
    wanted = pairwatch("pair", tmp_path, "--schedule", "--to", "json").json["rounds"]
    assert not pairwatch("pair", tmp_path, "-o", path).code
    assert pairwatch("pair", path, "--schedule", "--to", "json").json["rounds"] == wanted


def test_a_double_round_robin_of_seven_follows_fides_tables(tmp_path):
    entered(tmp_path, 7, "system: round-robin\ncycles: 2\nsport: chess\n")
    schedule = pairwatch("pair", tmp_path, "--schedule", "--to", "json").json["rounds"]

    def fill(rows):
        for row in (row for row in rows if row["black"] != "bye"):
            row["result"] = "1-0" if row["white"] < row["black"] else "0-1"

    (played,) = play_through_daemon(tmp_path, fill).values()
    table = [
        [(b["white"], b["black"]) for b in one.values() if 8 not in b.values()]
        for one in bergertables(7)["pairing"].values()
    ]
    table += [[(black, white) for white, black in one] for one in table]
    for rounds in (schedule, played.pairings.values()):
        assert [[(b["home"], b["away"]) for b in one["boards"]] for one in rounds] == table
    assert [row["points"] for row in played.standings["rows"]] == [12, 10, 8, 6, 4, 2, 0]
    assert any(text.startswith("Schedule of 14 rounds") for text in played.texts)


def test_four_groups_then_two_legs_and_a_single_final(tmp_path):
    ties = "games_per_tie:\n  default: 2\n  final: 1\n"
    entered(tmp_path, 16, f"groups: 4\ntop_cut: 8\nscoring: 3-1-0\n{ties}")

    def fill(rows):
        home_goals, away_goals = (key for key in rows[0] if key.endswith(("_points", "_goals")))
        for row in rows:
            home, away = number(row["home"]), number(row["away"])
            row[home_goals], row[away_goals] = (3, 1) if home < away else (0, 1)
        if rows[0]["round"] == "5":  # the favourite draws twice, and loses the shoot-out
            legs = [row for row in rows if "Club 1" in (row["home"], row["away"])]
            for leg in legs:
                leg[home_goals] = leg[away_goals] = 1
            legs[-1]["winner"] = max(legs[-1]["home"], legs[-1]["away"], key=number)

    (played,) = play_through_daemon(tmp_path, fill).values()
    assert [len(rows) for rows in played.sheets.values()] == [8, 8, 8, 8, 4, 1]
    tables = played.standings["groups"]
    assert [row["id"] for row in tables[0]["rows"]] == [1, 8, 9, 16]
    assert [row["points"] for table in tables for row in table["rows"]] == [9, 6, 3, 0] * 4
    assert all(b["home"] + b["away"] != 9 for b in played.pairings[4]["boards"])
    assert "Club 2 has won" in played.status
    assert [row["rank"] for row in played.standings["rows"] if row["id"] in (1, 2)] == [1, 3]

    page = tmp_path / "out" / "page.html"
    commands = [
        ["standings"],
        ["standings", "--explain", "Club 3"],
        ["check"],
        ["report", "-o", page],
    ]
    commands += [["pair", "--schedule"], ["pair", "--after-round", "3"], ["odds"], ["compare"]]
    ran = [pairwatch(name, tmp_path, *rest) for name, *rest in commands]
    assert "Group D" in ran[0].text and not ran[2].code
    assert 'id="groups"' in page.read_text("utf-8") and 'id="schedule"' in page.read_text("utf-8")
    texts = [page.read_text("utf-8"), *played.texts, *(one.text + one.messages for one in ran)]
    assert not [line for text in texts for line in text.split("\n") if CHESS_WORDS.search(line)]
