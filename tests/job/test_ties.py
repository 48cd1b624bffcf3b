"""Ties as organisers enter them, through the commands."""

import csv
import shutil
from io import StringIO
from random import Random

import pytest

from support.running import pairwatch
from support.shared import ROOT

CASES = ROOT / "tests" / "cases"
RESULTS, GOALS = "round,home,away,result", "round,home,away,home_goals,away_goals"
OTHER_LEGS = ["1,Eastgate,Southport,2,0", "1,Southport,Eastgate,0,1"]


@pytest.fixture
def cup(tmp_path):
    """Four clubs, with the lengths of their ties and each file's lines."""

    def make(lengths, *tables, settings=""):
        shutil.copy(CASES / "shoot-out" / "entries.csv", tmp_path)
        text = f"system: knockout\ngames_per_tie: {lengths}\n{settings}"
        (tmp_path / "pairwatch.yaml").write_text(text)
        for number, lines in enumerate(tables, 1):
            (tmp_path / f"results-{number}.csv").write_text("\n".join(lines), "utf-8")
        return tmp_path

    return make


def next_ties(folder, *options):
    boards = pairwatch("pair", folder, "--to", "json", *options).json["boards"]
    return [({b["home_name"], b["away_name"]}, b.get("games", 1)) for b in boards]


def final(rival, games):
    return [({rival, "Eastgate"}, games)]


@pytest.mark.parametrize(
    ("case", "rival", "games"),
    [
        ("longer-final", "Northfield", 5),
        ("single-final", "Northfield", 1),
        ("shoot-out", "Westbury", 2),
        ("penalties-in-cell", "Westbury", 1),
        ("set-scores", "Northfield", 1),
    ],
)
@pytest.mark.parametrize("through", [None, "bracket-xml", "csv", "xlsx"])
def test_the_final_follows_also_after_a_conversion(case, rival, games, through, tmp_path):
    folder = CASES / case
    if through:
        converted = pairwatch("convert", folder, "--to", through)
        assert "details of results" not in converted.messages
        (tmp_path / f"cup.{through.removeprefix('bracket-')}").write_bytes(converted.data)
        if through != "bracket-xml":
            shutil.copy(folder / "pairwatch.yaml", tmp_path)
        before, after = (pairwatch("convert", at, "--to", "json").json for at in (folder, tmp_path))
        assert after["games"] == before["games"]
        folder = tmp_path
    assert next_ties(folder) == final(rival, games)


def test_a_format_without_sets_names_their_loss():
    assert "sets" in pairwatch("convert", CASES / "set-scores", "--to", "challonge-json").messages


def test_both_legs_are_on_the_sheet_and_the_higher_seed_hosts_the_second(cup):
    rows = csv.DictReader(
        StringIO(pairwatch("pair", cup(2), "--to", "csv").data.decode("utf-8-sig"))
    )
    assert [row["home"] for row in rows] == ["Westbury", "Northfield", "Southport", "Eastgate"]


def test_the_first_leg_is_reported_by_its_goals(cup):
    ran = pairwatch("pair", cup(2, [GOALS, "1,Westbury,Northfield,2,0", "1,Northfield,Westbury,,"]))
    assert "Westbury and Northfield stands at 2-0 after the first leg" in ran.messages


@pytest.mark.parametrize(
    ("first", "second", "rival"),
    [
        ("1,0,", "4,0,", "Northfield"),
        ("1,0,", "2,1,Westbury", "Westbury"),
        ("1,0,", "2,1,Northfield", "Northfield"),
        ("1,0,Westbury", "1,0,Westbury (pens)", "Westbury"),
        ("3,0,Westbury", "1,0,Northfield", "Westbury"),
        ("3,0,", "1,0,Westbury", "Westbury"),
        ("1,0,", "1 (2),0 (4),", "Westbury"),
        ("0,3,", ",w/o,", "Westbury"),
        ("1,0,Westbury", "2,1,Northfield", None),  # each leg's own winner
        ("1,0,Westbury", "2,1,", None),
    ],
)
@pytest.mark.parametrize("apart", [False, True])
def test_two_legs_in_one_file_or_two(cup, first, second, rival, apart):
    head = f"{GOALS},winner"
    one = [head, f"1,Westbury,Northfield,{first}", OTHER_LEGS[0]]
    two = [f"1,Northfield,Westbury,{second}", OTHER_LEGS[1]]
    folder = cup(2, one, [head, *two]) if apart else cup(2, one + two)
    if rival:
        assert next_ties(folder) == final(rival, 2)
    else:
        assert "is level at 2-2 on aggregate" in pairwatch("pair", folder).messages


@pytest.mark.parametrize(
    ("lengths", "rows", "words"),
    [
        (1, ["1,Northfield,Westbury,2-1,Westbury"], "line 2: The columns disagree"),
        (2, ["1,Westbury,Northfield,0-0,", "1,Northfield,Westbury,2-1,Westbury"], "disagree"),
        (1, ["1,Northfield,Westbury,2-1 (3-4 pens),"], "has a shoot-out, but is not level"),
        (1, ["1,Northfield,Westbury,1-1 (3-4 pens),Northfield"], "disagree"),
        ("{final: 0}", [], "line 2"),
        ("{finale: 3}", [], 'Did you mean "final"'),
    ],
)
def test_a_contradiction_is_refused(cup, lengths, rows, words):
    ran = pairwatch("pair", cup(lengths, [f"{RESULTS},winner", *rows]))
    assert ran.code == 3
    assert words in ran.messages


def test_a_replay_may_come_in_a_file_of_its_own(cup):
    drawn = [RESULTS, "1,Northfield,Westbury,1-1 aet", "1,Eastgate,Southport,2-0"]
    folder = cup(1, drawn, [RESULTS, "1,Westbury,Northfield,2-1 (replay)"])
    assert next_ties(folder) == final("Westbury", 1)


@pytest.mark.parametrize(
    ("results", "outcome"),
    [
        (["1-3", "", "", "", ""], "Westbury"),
        (["11-7 9-11 11-3 11-9"], "Northfield"),
        (["7-11", "11-5", "9-11", "2-11", ""], "Westbury"),
        (["1-0", "1-0", "1-0", "", ""], "Northfield"),
        (["11-7", "11-7", "3-2 Northfield ret.", "", ""], "Westbury"),
        (["Westbury w/o", "", "", "", ""], "Westbury"),
        (["2-1", "", "", "", ""], "stands at 2-1 after 3 of its 5 games"),
        (["11-7 11-9"], "stands at 2-0 after 2 of its 5 games"),
        (["11-7", "11-9", "", "", ""], "stands at 2-0 after 2 of its 5 games"),
    ],
)
def test_a_series_is_entered_by_game_or_as_one_score(cup, results, outcome):
    rows = [f"1,Northfield,Westbury,{result}" for result in results]
    folder = cup("{default: 5, final: 7}", [RESULTS, *rows, "1,Eastgate,Southport,3-0"])
    if "stands" in outcome:
        assert outcome in pairwatch("pair", folder).messages
    else:
        assert next_ties(folder) == final(outcome, 7)


def test_a_score_that_could_be_one_games_is_named_and_the_setting_settles_it(cup):
    table = [RESULTS, "1,Northfield,Westbury,2-1", "1,Eastgate,Southport,2-0"]
    assert "series_scores: no" in pairwatch("pair", cup(3, table)).messages
    waiting = "stands at 1-0 after 1 of its 3 games"
    assert waiting in pairwatch("pair", cup(3, table, settings="series_scores: no")).messages
    assert waiting in pairwatch("pair", cup(3, [*table[:2], "1,Eastgate,Southport,5-2"])).messages


@pytest.mark.parametrize(
    ("head", "cells"),
    [
        ("Set 1,Set 2,Set 3", "4-6,7-6(3),2-6"),
        ("home_goals,away_goals,home_pens,away_pens", "1,1,3,4"),
        ("score,penalties", "1-1,3-4"),
        ("home_goals,away_goals,result", "1,1,3-4 pens"),
        ("home_points,away_points,result", "1,2,11-7 7-11 9-11"),
        ("home_points,away_points", "1 ret.,0"),
        ("home_points,away_points", "scr,"),
        ("result,winner", "w/o,Westbury"),
        ("result,winner", "6-4 2-1 ret.,Westbury"),
    ],
)
def test_the_details_may_have_columns_of_their_own(cup, head, cells):
    folder = cup(1, [f"round,home,away,{head}", f"1,Northfield,Westbury,{cells}"])
    (folder / "other.csv").write_text(f"{RESULTS}\n1,Eastgate,Southport,2-0")
    assert next_ties(folder) == final("Westbury", 1)


def test_the_match_for_third_place_has_its_own_length(cup):
    table = [RESULTS, "1,Northfield,Westbury,2-1", "1,Eastgate,Southport,2-0"]
    folder = cup("{Semi-finals: 3, final: 5, third place: 1}", table, settings="third_place: yes")
    assert next_ties(folder) == [*final("Northfield", 5), ({"Westbury", "Southport"}, 1)]
    assert next_ties(folder, "--games-per-tie", "3, 2: 7")[0][1] == 7


@pytest.mark.parametrize("seed", range(12))
def test_a_cup_of_any_lengths_ends_and_no_later_length_changes_its_earlier_rounds(seed, tmp_path):
    dice = Random(seed)
    size, lengths = dice.randint(3, 11), [dice.choice([1, 2, 3, 5]) for _ in range(3)]
    plan = "default: {}, semi-final: {}, final: {}".format(*lengths)
    (tmp_path / "entries.csv").write_text("player\n" + "\n".join(f"P{n}" for n in range(size)))
    (tmp_path / "pairwatch.yaml").write_text(f"system: knockout\ngames_per_tie: {{{plan}}}")
    left, out_in = size, {}
    while left > 1:
        sheet = pairwatch("pair", tmp_path, "--to", "csv").data.decode("utf-8-sig")
        rows, ties = list(csv.DictReader(StringIO(sheet))), {}
        for row in (row for row in rows if row["away"] != "bye"):
            ties.setdefault(tuple(sorted((row["home"], row["away"]))), []).append(row)
        for pair, games in ties.items():
            assert len(games) == lengths[(left <= 4) + (left <= 2)]
            winner, loser = dice.sample(pair, 2)
            for row in games[: len(games) // 2 + 1]:
                goals = ("12", "3") if row["home"] == winner else ("3", "12")
                row["home_points"], row["away_points"] = goals
            out_in[loser] = int(games[0]["round"])
        lines = [",".join(rows[0]), *(",".join(row.values()) for row in rows)]
        (tmp_path / f"round-{rows[0]['round']}.csv").write_text("\n".join(lines))
        left -= len(ties)
    assert f"{winner} has won" in pairwatch("pair", tmp_path).messages
    table = pairwatch("standings", tmp_path, "--to", "json").json["rows"]
    assert [out_in[row["name"]] for row in table[1:]] == sorted(out_in.values(), reverse=True)
    waiting = pairwatch("pair", tmp_path, "--games-per-tie", 9).messages
    assert waiting.count(" tie between ") == 1
    assert f"The round {out_in[loser]} tie" in waiting


def test_a_walkover_of_0_0_needs_its_winner(cup):
    rows = ["1,Northfield,Westbury,0-0 w/o,", "1,Eastgate,Southport,101-99 2OT,"]
    folder = cup(1, [f"{RESULTS},winner", *rows])
    assert "does not say who goes through" in pairwatch("pair", folder).messages
    rows[0] += "Westbury"
    assert next_ties(cup(1, [f"{RESULTS},winner", *rows])) == final("Westbury", 1)


@pytest.mark.parametrize("matches", [1, 2])
def test_a_level_tie_of_teams_names_its_winner_beside_a_board(tmp_path, matches):
    def results(winner):
        rows = [
            "round,home_team,away_team,board,white,black,result,winner",
            "1,Lions,Tigers,1,Ann,Eve,1-0,",
            f"1,Lions,Tigers,2,Fay,Bob,1-0,{winner * (matches == 1)}",
            "2,Tigers,Lions,1,Eve,Ann,½-½,",
            f"2,Tigers,Lions,2,Bob,Fay,½-½,{winner}",
        ]
        (tmp_path / "boards.csv").write_text("\n".join(rows[: 1 + 2 * matches]), "utf-8")
        return pairwatch("pair", tmp_path, "--system", "knockout", "--games-per-tie", matches)

    assert "a column headed winner" in results("").messages
    assert "Tigers has won" in results("Tigers").messages
