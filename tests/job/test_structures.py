"""Groups, cups and sections as organisers write them, through the commands."""

import csv
import shutil
from io import StringIO

import numpy as np
import pytest

from pairwatch import api
from pairwatch.adapters.common import workbook
from support.running import pairwatch
from support.shared import ROOT

CASES = ROOT / "tests" / "cases"
GOALS = "round,home,away,home_goals,away_goals"
CLUBS = ["Arden", "Brill", "Colne", "Deal", "Ely", "Frome", "Goole", "Hythe"]
ENTRIES = ["name,rating", *(f"{name},{2000 - 20 * at}" for at, name in enumerate(CLUBS))]
QUARTERS = [f"{CLUBS[at]},{CLUBS[7 - at]},2,0" for at in range(4)]
SEMIS = ["Arden,Deal,2,0", "Brill,Colne,0,3"]


def saved(folder, settings, **tables):
    (folder / "pairwatch.yaml").write_text(settings)
    for name, lines in tables.items():
        (folder / f"{name}.csv").write_text("\n".join(lines) + "\n", "utf-8")
    return folder


def in_round(name, games):
    return [f'"{name}",{game}' for game in games]


def next_round(*given):
    pairing = pairwatch("pair", *given, "--to", "json").json
    return pairing["round"], [{b["home_name"], b["away_name"]} for b in pairing["boards"]]


def rows_of(*command):
    return list(csv.DictReader(StringIO(pairwatch(*command, "--to", "csv").text.lstrip("\ufeff"))))


@pytest.mark.parametrize(
    "names",
    [("Quarter-final", "Semi-final"), ("QF", "SF2"), ("Round of 8", "semi finals"), ("QF", "2")],
)
@pytest.mark.parametrize("apart", [False, True])
def test_rounds_may_be_named(tmp_path, names, apart):
    first, second = in_round(names[0], QUARTERS), in_round(names[1], SEMIS)
    files = {"b": [GOALS, *first], "a": [GOALS, *second]}
    saved(tmp_path, "system: knockout", entries=ENTRIES)
    saved(tmp_path, "system: knockout", **files if apart else {"a": [GOALS, *second, *first]})
    assert next_round(tmp_path) == (3, [{"Arden", "Colne"}])
    pairwatch("watch", tmp_path, "--once")
    saved(tmp_path, "system: knockout", final=[GOALS, "Final,Arden,Colne,0,1"])
    pairwatch("watch", tmp_path, "--once")
    [status] = tmp_path.glob("out/*/status.txt")
    assert "Colne has won" in status.read_text("utf-8")


@pytest.mark.parametrize(
    ("names", "rounds"),
    [(["Round of 16", "QF"], [1, 2]), (["R16", "QF"], [1, 2]), (["R15", "R16"], [15, 16])],
)
def test_the_last_sixteen_is_not_round_sixteen(names, rounds):
    text = f"{GOALS}\n{names[0]},Arden,Brill,2,0\n{names[1]},Arden,Colne,2,0\n"
    event = api.read(api.Source("cup.csv", text.encode())).event
    assert [game.round for game in event.games] == rounds


def test_a_named_group_stage_is_followed_by_its_knockout(tmp_path):
    folder = shutil.copytree(CASES / "groups", tmp_path / "cup")
    head, *games = (folder / "results.csv").read_text().splitlines()
    named = [f"Group stage,{game.partition(',')[2]}" for game in games]
    (folder / "results.csv").write_text("\n".join([head, *named]))
    number, ties = next_round(folder)
    assert (number, ties) == next_round(CASES / "groups")
    played = [f"Quarter-final,{min(tie)},{max(tie)},2,0" for tie in ties]
    (folder / "knockout.csv").write_text("\n".join([GOALS, *played]))
    number, later = next_round(folder)
    assert (number, set().union(*later)) == (5, {min(tie) for tie in ties})


@pytest.mark.parametrize("first", ["system: swiss\nrounds: 3", "groups: 2"])
def test_lengths_by_round_after_a_first_stage(tmp_path, first):
    settings = f"{first}\ntop_cut: 4\ngames_per_tie: {{semi-final: 2, final: 3}}\n"
    saved(tmp_path, settings, entries=ENTRIES)
    sizes, groups = [], []
    for number in range(1, 6):
        rows = rows_of("pair", tmp_path)
        sizes.append(len(rows))
        groups.append("".join(sorted(row.get("group", "") for row in rows)))
        lines = [
            f"{number},{row['home']},{row['away']},{'9,0' if row['home'] < row['away'] else '0,9'}"
            for row in rows
        ]
        saved(tmp_path, settings, **{f"round-{number}": [GOALS, *lines]})
    assert sizes == [4, 4, 4, 4, 3]
    assert groups == ["AABB" * ("groups" in first)] * 3 + ["", ""]
    assert "Arden has won" in pairwatch("pair", tmp_path).messages


def test_a_group_event_runs_from_its_xml_alone(tmp_path):
    path = tmp_path / "cup.xml"
    pairwatch("convert", CASES / "groups", "--to", "bracket-xml", "-o", path)
    assert next_round(path) == next_round(CASES / "groups")


def test_the_odds_count_the_first_legs_goals(tmp_path):
    def chance(own, other):
        legs = [GOALS, f"1,Arden,Brill,{own},{other}"]
        entries = ["name,rating,rd", "Arden,1500,1", "Brill,1500,1"]
        saved(tmp_path, "system: knockout\ngames_per_tie: 2", entries=entries, legs=legs)
        job = api.load(tmp_path / "entries.csv", tmp_path / "legs.csv")
        [arden] = (r for r in api.odds(job.event, job.settings.options).rows if r.name == "Arden")
        return arden.reaches[-1]

    random = np.random.default_rng(1)
    for own, other in ((3, 2), (4, 1), (5, 0), (1, 4)):
        margins = own - other + np.subtract(*random.poisson(2.5, (2, 200_000)))
        assert chance(own, other) == pytest.approx((np.sign(margins).mean() + 1) / 2, abs=0.015)


def test_a_points_column_gives_ranking_points_once_the_scale_is_named(tmp_path):
    entries = ["name,points", "Ely,40", "Arden,11250", "Deal,900"]
    saved(tmp_path, "system: knockout", entries=entries)
    assert "rating_scale: points" in pairwatch("pair", tmp_path).messages
    assert next_round(tmp_path, "--rating-scale", "points") == (1, [{"Ely", "Deal"}])
    saved(tmp_path, "system: knockout", rated=["name,rating", "Ely,900", "Arden,800", "Deal,700"])
    for options in ([], ["--rating-scale", "points"]):
        assert next_round(tmp_path, *options) == (1, [{"Arden", "Deal"}])
        assert "make it standings" in pairwatch("pair", tmp_path, *options).messages


def test_trueskills_byes_go_to_the_likeliest_best():
    """The oracle draws skills on TrueSkill's own scale."""
    mu, sigma = np.array([[20, 24, 29, 26, 32, 22], [1, 8.3, 1, 1, 1, 2]])
    best = np.random.default_rng(1).normal(mu, sigma, (200_000, 6)).argmax(axis=1)
    shares = np.bincount(best, minlength=6) / len(best)
    job = api.load(CASES / "trueskill" / "entries.csv", rating_scale="trueskill")
    assert set(job.pair().byes) == set(shares.argsort()[-2:] + 1)
    assert "100.0%" not in pairwatch("pair", CASES / "trueskill", "--rating-scale=trueskill").text


def test_tables_have_wins_outside_chess_and_performances_in_it():
    league = {row["name"]: row for row in rows_of("standings", CASES / "groups")}
    assert [league["Team D2"][key] for key in ("won", "drawn", "lost")] == ["1", "2", "0"]
    assert "Won  Drawn  Lost" in pairwatch("standings", CASES / "groups").text
    chess = CASES / "double-round-robin"
    rows = {row["name"]: row for row in rows_of("standings", chess)}
    assert (rows["Bob"]["performance"], "won" in rows["Bob"]) == ("1620", False)  # half, on 1620
    assert "Perf." in pairwatch("standings", chess).text


def test_simulate_names_buchholz_only_in_chess(tmp_path):
    saved(tmp_path, "system: swiss\nrounds: 2\nruns: 2\nsystems: swiss", entries=ENTRIES)
    assert "opponents' points" in pairwatch("simulate", tmp_path).text
    assert "Buchholz" in pairwatch("simulate", tmp_path, "--sport", "chess").text


def test_the_first_colour_is_an_option(tmp_path):
    saved(tmp_path, "system: dutch\nrounds: 5", entries=ENTRIES)
    assert rows_of("pair", tmp_path, "--first-colour", "black")[0]["black"] == "Arden"
    assert rows_of("pair", tmp_path, "--acceleration", "baku")[0]["black"] == "Colne"


def test_an_unrated_entrant_of_a_section_does_not_stand_apart(tmp_path):
    entries = ["name,rating,section", "Ann,2100,Open", "Cat,1300,Minor", "Bob,,Open", "Dan,,Minor"]
    saved(tmp_path, "system: swiss", entries=entries)
    ran = pairwatch("pair", tmp_path, "--event", "Open")
    assert (ran.code, "stands apart" in ran.messages) == (0, False)


def test_prizes_by_age_sex_and_club_also_through_the_api(tmp_path):
    people = ["1980,m,Rooks", "2017,m,Rooks", "1990,f,Mill", "1977,m,Rooks", "2016,f,Rooks"]
    people += ["2015,m,Mill", "2014,f,Mill", ",,Rooks"]
    entries = ["name,birth,sex,club", *map(",".join, zip(CLUBS, people, strict=True))]
    numbers = {(a, b): a ^ b for a in range(8) for b in range(a + 1, 8)}
    games = [f"{number},{CLUBS[a]},{CLUBS[b]},1-0" for (a, b), number in numbers.items()]
    prizes = "places: 100\n  age under 12: 40, 30, 20, 10\n  women: 25\n  age 50+: 15\n"
    settings = f"start_date: 2027-03-04\nprizes:\n  {prizes}  club Mill: 5\n"
    saved(tmp_path, settings, entries=entries, games=["round,white,black,result", *games])
    rows = pairwatch("prizes", tmp_path, "--to", "json").json["prizes"]
    assert {row["name"]: (row["category"], row["amount"]) for row in rows} == {
        "Arden": ("places", 100),
        "Brill": ("age under 12", 40),
        "Colne": ("women", 25),
        "Deal": ("age 50+", 15),
        "Ely": ("age under 12", 30),
        "Frome": ("age under 12", 20),
        "Goole": ("club Mill", 5),
    }
    assert api.load(tmp_path / "entries.csv", tmp_path / "games.csv").prizes() == rows


def test_the_api_has_board_standings():
    rows = api.load(CASES / "board-results" / "results.csv").boards()
    assert rows == pairwatch("boards", CASES / "board-results", "--to", "json").json["boards"]
    assert len(rows) == 8


@pytest.mark.parametrize(
    ("table", "options"), [("sections/entries.csv", ["--event=Minor"]), ("squads/squads.csv", [])]
)
def test_sections_and_squads_in_a_workbook(tmp_path, table, options):
    lines = csv.reader((CASES / table).read_text("utf-8").splitlines())
    cells = [[float(cell) if cell.isdecimal() else cell for cell in line] for line in lines]
    (tmp_path / "list.xlsx").write_bytes(workbook.write_sheets([workbook.Sheet("List", cells)]))
    sheet = rows_of("pair", tmp_path, "--system", "swiss", *options)
    assert sheet
    assert sheet == rows_of("pair", CASES / table, "--system", "swiss", *options)


@pytest.mark.parametrize(("board", "slip"), [(1, "Rooks."), (3, "Roks")])
def test_a_misspelled_team_does_not_become_another_squad(tmp_path, board, slip):
    text = (CASES / "squads" / "squads.csv").read_text("utf-8")
    saved(tmp_path, "system: swiss", squads=[text.replace(f"Rooks,{board}", f"{slip},{board}")])
    ran = pairwatch("pair", tmp_path)
    assert (ran.code, f'"{slip}"' in ran.messages, "no board 1" in ran.messages) == (3, True, True)


def test_only_a_bye_makes_the_next_round_certain():
    lines = pairwatch("odds", CASES / "utr", "--rating-scale", "utr").text.splitlines()
    [cal] = (line.split() for line in lines if "Cal" in line)
    [abe] = (line.split() for line in lines if "Abe" in line)
    assert (abe[3], cal[3]) == ("100.0", ">99.9")


def test_a_named_round_may_be_completed_under_its_number(tmp_path):
    named, numbered = in_round("QF", QUARTERS[:3]), in_round(1, QUARTERS[3:])
    saved(tmp_path, "system: knockout", entries=ENTRIES, a=[GOALS, *named], b=[GOALS, *numbered])
    assert next_round(tmp_path)[0] == 2


@pytest.mark.parametrize("repeated", range(3))
def test_semi_finals_may_repeat_a_round_of_the_league(repeated):
    rounds = [["A,D,2,0", "B,C,2,0"], ["A,B,2,0", "C,D,2,0"], ["A,C,2,0", "B,D,2,0"]]
    lines = [line for at, games in enumerate(rounds, 1) for line in in_round(at, games)]
    text = "\n".join([GOALS, *lines, *in_round("Semi-final", rounds[repeated])])
    event = api.read(api.Source("league.csv", text.encode())).event
    assert [game.round for game in event.games] == [1, 1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(
    ("leaves", "record"),
    [(2, {"Arden": (2, 0), "Deal": (0, 0)}), (3, {"Brill": (2, 1), "Deal": (0, 3)})],
)
def test_a_leagues_wins_and_losses_are_those_that_score(tmp_path, leaves, record):
    games = ["1,Arden,Deal", "1,Brill,Colne", "2,Deal,Colne", "2,Arden,Brill", "3,Colne,Arden"]
    scores = dict(zip(games, ["2,0", "2,0", "0,1", "3,1", "0,1"], strict=True))
    played = [f"{game},{scores[game]}" for game in games if leaves == 3 or game != games[2]]
    settings = f"system: round-robin\nwithdrawn: [{{name: Deal, round: {leaves}}}]"
    saved(tmp_path, settings, entries=ENTRIES[:5], results=[GOALS, *played])
    rows = api.load(tmp_path / "entries.csv", tmp_path / "results.csv").standings().rows
    assert all(row.points == 2 * row.won for row in rows)
    assert record.items() <= {row.name: (row.won, row.lost) for row in rows}.items()


def test_the_account_of_another_sport_has_no_chess_words(tmp_path):
    results = [GOALS, *(f"1,{game[:-3]}2,1" for game in QUARTERS)]
    saved(tmp_path, "system: swiss\nsport: football", entries=ENTRIES, results=results)
    text = pairwatch("check", tmp_path).text
    assert ("Bayesian Swiss" in text, "FIDE" in text, "boards" in text) == (True, False, False)


def test_a_ban_does_not_cost_a_top_seed_its_bye(tmp_path):
    saved(tmp_path, "system: standard\nbans: [between: Colne; Frome]", entries=ENTRIES[:7])
    pairing = pairwatch("pair", tmp_path, "--to", "json").json
    assert pairing["byes"] == [1, 2]
    assert {3, 6} not in [{board["home"], board["away"]} for board in pairing["boards"]]


@pytest.mark.parametrize("command", ["odds", "simulate", "check"])
def test_text_is_not_written_under_the_name_of_a_workbook(tmp_path, command):
    saved(tmp_path, "system: standard\nruns: 5", entries=ENTRIES[:3])
    ran = pairwatch(command, tmp_path / "entries.csv", "-o", tmp_path / "out.xlsx")
    assert (ran.code, "text or json" in ran.messages) == (3, True)
    assert not (tmp_path / "out.xlsx").exists()


@pytest.mark.parametrize("kind", ["csv", "xlsx", "bracket-xml"])
@pytest.mark.parametrize("by_column", [False, True])
def test_converted_groups_go_on_with_the_same_schedule(tmp_path, kind, by_column):
    def schedule(folder):
        rows = rows_of("pair", folder, "--schedule")
        return sorted((row["round"], row["group"], row["home"], row["away"]) for row in rows)

    ratings = [1500, 1900, 1700, 1800, 1400, 2000, 1600, 1300]
    rows = [f"{name},{ratings[at]},{'AABABBAB'[at] * by_column}" for at, name in enumerate(CLUBS)]
    settings = "top_cut: 4\nsport: football\n" + "groups: 2" * (not by_column)
    folder = saved(tmp_path, settings, entries=["name,rating,group", *rows])
    games = (f"1,{row['home']},{row['away']},3,0" for row in rows_of("pair", folder))
    before = schedule(saved(folder, settings, results=[GOALS, *games]))
    data = pairwatch("convert", folder, "--to", kind).data
    for path in folder.glob("*.csv"):
        path.unlink()
    (folder / f"cup.{kind.removeprefix('bracket-')}").write_bytes(data)
    assert schedule(folder) == before


def test_groups_before_a_knockout_ask_for_its_size(tmp_path):
    settings = "system: knockout\ngroups: 2\n"
    with pytest.raises(api.Question, match="How many go through") as asked:
        api.load(saved(tmp_path, settings, entries=ENTRIES) / "entries.csv")
    rows = rows_of("pair", saved(tmp_path, settings + asked.value.answers[0].setting))
    assert [row["group"] for row in rows] == list("AABB")
    ran = pairwatch("pair", saved(tmp_path, "system: swiss\nrounds: 3\ngroups: 2"))
    assert (ran.code, '"groups" has no effect' in ran.messages) == (0, True)
