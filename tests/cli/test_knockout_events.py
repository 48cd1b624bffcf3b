"""Whole knockouts through the commands."""

import csv
import json
from pathlib import Path

import pytest

from support.running import pairwatch
from support.shared import DATA, copy_example, needs_shared

EXAMPLES = Path(__file__).parents[2] / "examples"
WORLD_CUP = DATA / "ko_fide_world_cup_2023.csv"


def seated(pairing):
    return {board[side] for board in pairing["boards"] for side in ("home", "away")}


def test_the_correlated_example_is_its_own_entry_list():
    pairing = pairwatch("pair", EXAMPLES / "correlated-cup" / "prior.csv", "--to", "json").json
    assert (pairing["byes"], seated(pairing)) == ([1, 2], {3, 4, 5, 6})


def test_a_swiss_and_its_top_cut_from_one_folder(tmp_path):
    folder = copy_example("top-cut", tmp_path / "club")
    files = [folder / "entries.csv", folder / "results.csv"]
    table = pairwatch("standings", *files, "--method", "official", "--to", "json").json["rows"]
    names = {row["id"]: row["name"] for row in table}
    for number in (5, 6):
        assert pairwatch("watch", folder, "--once").code == 0
        pairing = json.loads(next(folder.glob("out/*/pairings.json")).read_bytes())
        assert (pairing["round"], seated(pairing)) == (number, {row["id"] for row in table[:4]})
        ties = [(names[board["home"]], names[board["away"]]) for board in pairing["boards"]]
        with files[1].open("a", encoding="utf-8") as results:
            results.writelines(f"{number},{white},{black},1-0\n" for white, black in ties)
            results.flush()
            assert "after 1 of its 2 games" in pairwatch("pair", *files).messages
            results.writelines(f"{number},{black},{white},1/2-1/2\n" for white, black in ties)
    assert f"{ties[0][0]} has won" in pairwatch("pair", *files).messages


@needs_shared
@pytest.mark.parametrize(("season", "size"), [("2019", 12), ("2020", 14)])
def test_an_nfl_season_to_the_end_of_its_play_offs(tmp_path, season, size):
    header, *lines = (DATA / "nfl_2002_on.csv").read_text(encoding="utf-8").splitlines()
    games = [line.split(",") for line in lines if line.split(",")[1] == season]
    teams = sorted({team for game in games if game[3] == "1" for team in game[4:6]})
    regular = [",".join(game) for game in games if game[3] == "0"]
    (tmp_path / "season.csv").write_text("\n".join([header, *regular]), encoding="utf-8")
    (tmp_path / "teams.csv").write_text("\n".join(["name", *teams]), encoding="utf-8")
    files, left = [tmp_path / "teams.csv"], set(range(1, size + 1))
    options = "--system", "knockout", "--prior-from", tmp_path / "season.csv", "--to", "json"
    for number in range(1, 5):
        ran = pairwatch("pair", *files, *options)
        assert "fitted to its 256 results. The home advantage" in ran.messages
        pairing = ran.json
        assert (pairing["round"], seated(pairing) | set(pairing["byes"])) == (number, left)
        assert 0.5 < pairing["utility"] < 1
        if number == 1:
            assert {"2019": "BAL", "2020": "KC"}[season] in [teams[n - 1] for n in pairing["byes"]]
        rows = [
            f"{number},{teams[b['home'] - 1]},{teams[b['away'] - 1]},24,17"
            for b in pairing["boards"]
        ]
        files.append(tmp_path / f"round-{number}.csv")
        files[-1].write_text("\n".join(["round,home,away,home_points,away_points", *rows]))
        left -= {board["away"] for board in pairing["boards"]}
    assert f"{teams[left.pop() - 1]} has won" in pairwatch("pair", *files, *options).messages


@needs_shared
@pytest.mark.parametrize("options", [(), ("--games-per-tie", 2)])
def test_the_2023_world_cup_round_by_round(options):
    rows = list(csv.DictReader(WORLD_CUP.read_text(encoding="utf-8").splitlines()))
    entrants = pairwatch("convert", WORLD_CUP, "--to", "json").json["entrants"]
    ids = {entrant["name"]: entrant["id"] for entrant in entrants}
    for number in range(2, 9):
        pairing = pairwatch(
            "pair",
            WORLD_CUP,
            "--after-round",
            number - 1,
            "--third-place",
            "--to",
            "json",
            *options,
        ).json
        ties = [row for row in rows if row["round"] == str(number)]
        assert seated(pairing) == {ids[row[f"player_{side}"]] for row in ties for side in "ab"}
    assert "Carlsen, Magnus has won" in pairwatch("pair", WORLD_CUP, *options).messages


@needs_shared
def test_the_world_cups_206_places_give_50_byes_at_the_top(tmp_path):
    rows = csv.DictReader(WORLD_CUP.read_text(encoding="utf-8").splitlines())
    ratings = {row[f"player_{side}"]: row[f"rating_{side}"] for row in rows for side in "ab"}
    lines = [f'"{name}",{ratings[name]}' for name in sorted(ratings, key=ratings.get, reverse=True)]
    lines += [f"No-show {number},2000" for number in range(206 - len(lines))]
    (tmp_path / "entries.csv").write_text("\n".join(["name,rating", *lines]), encoding="utf-8")
    options = "--system", "knockout", "--games-per-tie", 2, "--to", "json"
    pairing = pairwatch("pair", tmp_path / "entries.csv", *options).json
    assert (pairing["byes"], len(pairing["boards"])) == (list(range(1, 51)), 78)


@pytest.mark.parametrize("system", ["knockout", "standard", "hwang"])
def test_the_odds_of_a_top_cut_are_for_the_system_that_pairs_it(system):
    files = [EXAMPLES / "top-cut" / name for name in ("entries.csv", "results.csv")]
    for command in ("pair", "odds"):
        ran = pairwatch(command, *files, "--system", system, "--to", "json")
        assert ran.json["system"] == system
