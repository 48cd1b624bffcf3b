import re
from dataclasses import replace

import pytest

from pairwatch.core.model import Game, GameStatus
from pairwatch.job.load import configuration_in
from support.day import Day
from support.events import field, paired, played, trf
from support.running import pairwatch
from support.shared import CORPUS, copy_example, needs_shared


@pytest.fixture
def club(tmp_path):
    root = copy_example("club-swiss", tmp_path / "club")
    day = Day(root, "club")
    day.control = lambda text: day.set(f"system: swiss\n{text}")
    day.refresh()
    return day


def met(day):
    return set(map(frozenset, day.boards))


def on_boards(day):
    return set().union(*met(day))


def test_a_withdrawal_and_a_requested_bye(club):
    club.control("withdrawn: [avocet]\nbyes:\n  - {name: Bittern, round: 3}")
    assert not {"Avocet", "Bittern"} & on_boards(club)
    assert [(one["id"], one["kind"]) for one in club.pairing["sitting_out"]] == [
        (1, "absent"),
        (2, "half"),
    ]
    assert club.pairing["draft"] == 2


def test_a_late_entry_is_paired_and_their_results_are_accepted(club):
    club.control("late_entries:\n  - name: Jay\n    rating: 1700\n    points: 0.5")
    assert "Jay" in on_boards(club)
    assert club.points["Jay"] == 1
    rows = "".join(f"3,{home},{away},½-½\n" for home, away in club.boards)
    club.save("round3.csv", "round,white,black,result\n" + rows)
    assert (club.pairing["round"], club.points["Jay"]) == (4, 1.5)


def test_the_rest_are_paired_around_a_pin(club):
    club.control("pinned:\n  - {round: 3, white: Hobby, black: Avocet}")
    assert ("Hobby", "Avocet") in club.boards
    assert len(on_boards(club)) == 8
    club.control("pinned:\n  - {round: 3, white: Egret, black: bye}")
    assert club.pairing["byes"] == [5]


def test_a_pin_that_breaks_a_rule_is_refused(club):
    club.control("pinned:\n  - {round: 3, white: Egret, black: Avocet}")
    assert "already met, in round 1" in club.status
    assert club.imports == []


def test_a_postponed_game_counts_for_pairing_only(club):
    results = (club.root / "results.csv").read_text("utf-8")
    boards = club.boards
    club.save("results.csv", results.replace("Bittern,Hobby,1-0", "Bittern,Hobby,"))
    assert club.imports == []
    club.control("postponed:\n  - {white: Hobby, black: Bittern, result: 0-1}")
    assert (club.boards, club.points["Bittern"]) == (boards, 1)


def test_a_forced_colour(club):
    home = club.boards[0][0]
    club.control(f"colours:\n  - name: {home}\n    colour: Black")
    assert home in [away for _, away in club.boards]


def test_bans_by_pair_and_by_club(club):
    assert {"Avocet", "Bittern"} in met(club)
    club.control("bans:\n  - between: [Avocet, Bittern]\n    soft: yes")
    assert {"Avocet", "Bittern"} in met(club)  # they alone have two points
    club.control("bans:\n  - Avocet; Bittern")
    assert {"Avocet", "Bittern"} not in met(club)
    club.control("bans:\n  - same: club")
    clubs = [
        {"Avocet", "Curlew", "Gannet"},
        {"Bittern", "Dunlin", "Hobby"},
        {"Egret", "Fulmar", "Ibis"},
    ]
    assert not any(pair <= members for pair in met(club) for members in clubs)


def test_the_bye_value_and_a_prior(club):
    club.control("bye_points: 0.5\npriors:\n  - {name: Ibis, rating: 2500, rd: 30}")
    assert club.points["Ibis"] == 0.5
    event = pairwatch("convert", *club.root.glob("*.csv"), "--to", "json").json
    assert (event["entrants"][8]["rating"], event["entrants"][8]["rd"]) == (2500, 30)


def test_pairing_off_gives_standings_only(club):
    club.control("pairing: off")
    assert (club.pairing, club.imports, len(club.points)) == (None, [], 9)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "withdrawn:\n  - Ibis\n  - Avocett",
            'line 4: No entrant is called "Avocett". Did you mean "Avocet"',
        ),
        (
            "byes:\n  - name: Ibis\n    ruond: 3",
            'line 4: "ruond" is not a setting here. Did you mean "rounds"',
        ),
        ("byes:\n  - name: Ibis", "line 3: This entry"),
        ("bans:\n  - club: Harbor", 'Did you mean "Harbour"'),
        ("events:\n  clubb:\n    rounds: 3", 'line 3: No event here is called "clubb"'),
    ],
)
def test_a_mistake_gets_its_line_and_a_suggestion(club, text, words):
    boards = club.boards
    club.control(text)
    assert words in club.status
    assert club.boards == boards


def test_one_file_serves_several_sections(tmp_path):
    major, minor = Day(tmp_path, "major"), Day(tmp_path, "minor")
    major.export(field(8, "Major"), "a.trf")
    major.export(field(8, "Minor", seed=1), "b/b.trf")
    major.set("withdrawn: Player 1-0003\nevents:\n  major:\n    system: knockout")
    assert (major.pairing["system"], len(on_boards(major))) == ("knockout", 8)
    assert (minor.pairing["system"], len(on_boards(minor))) == ("swiss", 6)
    major.set("late_entries: Jay")
    assert "not clear which event Jay enters" in major.status


@needs_shared
def test_a_bye_of_unknown_worth_holds_the_daemon_until_it_is_set(tmp_path):
    day = Day(tmp_path)
    day.set("rounds: 20")
    (status,) = day.save(
        "crete.trf", (CORPUS / "trf/litour_crete_team_swiss_2024.trf").read_bytes()
    )
    day.event = status.folder
    assert "bye_points" in day.status
    assert day.pairing is None
    day.set("rounds: 20\nbye_points: 1")
    assert day.pairing["boards"]


def test_every_example_in_the_init_file_is_valid(tmp_path):
    assert pairwatch("init", tmp_path).code == 0
    path = tmp_path / "pairwatch.yaml"
    assert configuration_in(tmp_path).settings().controls == ()
    path.write_text(re.sub(r"(?m)^#(?=[a-z]|  )", "", path.read_text("utf-8")), "utf-8")
    assert len(configuration_in(tmp_path).settings().controls) == 11
    assert pairwatch("init", tmp_path).code == 3


def test_check_passes_a_sound_event_and_names_a_bad_swap(tmp_path):
    event = played(field(10), 2)
    (tmp_path / "open.trf").write_bytes(trf(paired(event)))
    assert pairwatch("check", tmp_path / "open.trf").code == 0
    again = (Game(3, game.home, game.away, status=GameStatus.OPEN) for game in event.games[:5])
    (tmp_path / "open.trf").write_bytes(trf(replace(event, games=(*event.games, *again))))
    ran = pairwatch("check", tmp_path)
    assert (ran.code, ran.text.count("have already met, in round 1")) == (1, 5)


def test_check_finds_a_third_white_a_second_bye_and_a_ban(tmp_path):
    (tmp_path / "pairwatch.yaml").write_text("system: swiss\nbans: [A; D]")
    rows = "1,A,B,1-0 1,C,D,1-0 1,E,bye, 2,A,C,1-0 2,B,E,1-0 2,D,bye, 3,A,D, 3,C,B, 3,E,bye,"
    (tmp_path / "r.csv").write_text("\n".join(["round,white,black,result", *rows.split()]))
    text = pairwatch("check", tmp_path / "r.csv").text
    assert "A has White a third time running" in text
    assert "E has the bye, but had the bye in round 1" in text
    assert "A and D may not meet" in text


def test_another_scoring(club):
    club.control("scoring: 3-1-0")
    assert [club.points[name] for name in ("Avocet", "Curlew", "Ibis")] == [6, 2, 3]


def test_a_teams_bye_brings_half_the_boards(tmp_path):
    rows = "round,home,away,home_points,away_points\n1,A,B,3,1\n1,C,D,2.5,1.5\n1,E,bye,,\n"
    (tmp_path / "league.csv").write_text(rows)
    ran = pairwatch("standings", tmp_path / "league.csv", "--to", "json")
    assert {row["name"]: row["game_points"] for row in ran.json["rows"]}["E"] == 2
    assert "bye_game_points" in ran.messages


def test_an_answer_that_divides_an_event_holds_under_its_old_name(tmp_path):
    day = Day(tmp_path, "juniors")
    (tmp_path / "teams.csv").write_text(
        "Team,Rating\nAu,1500\nBerg,1400\nJuniors,\nCamp,1300\nDorf,1200\n"
    )
    day.set(f"system: swiss\nevents:\n  {tmp_path.name}:\n    lone_names: headings")
    assert len(on_boards(day)) == 2
    assert "not used" not in day.status


@pytest.mark.parametrize(
    ("more", "kind"),
    [
        ("", "half"),
        ("withdrawn: {name: Hobby, round: 3}", "absent"),
        ("withdrawn: {name: Hobby, round: 4}", "half"),
        ("withdrawn: {name: Hobby, round: 3}\nreturned: {name: Hobby, round: 3}", "half"),
    ],
)
def test_a_requested_bye_lapses_while_the_entrant_is_withdrawn(club, more, kind):
    club.control(f"{more}\nbyes: {{name: Hobby, rounds: 3 and 5, kind: half-point}}")
    assert [(one["id"], one["kind"]) for one in club.pairing["sitting_out"]] == [(8, kind)]


def test_rounds_that_run_backwards_are_refused(club):
    club.control("byes: {name: Hobby, rounds: '3, 5-4'}")
    assert "Write rounds like" in club.status


def test_a_name_that_a_list_cuts_at_its_comma(tmp_path):
    (tmp_path / "entries.csv").write_text('name,rating\n"Lee, Bob",1800\nEve,1700\nIda,1600\n')
    settings = tmp_path / "pairwatch.yaml"
    settings.write_text("system: swiss\nwithdrawn: [Lee, Bob]")
    assert 'in quotation marks: "Lee, Bob"' in pairwatch("pair", tmp_path).messages
    settings.write_text('system: swiss\nwithdrawn: ["Lee, Bob"]')
    assert pairwatch("pair", tmp_path, "--to", "json").json["sitting_out"][0]["id"] == 1


@pytest.mark.parametrize(("kind", "worth"), [("half", (1, 2)), ("full", (2, 4)), ("zero", (0, 0))])
def test_a_teams_requested_bye_has_game_points_too(tmp_path, kind, worth):
    def scores():
        rows = pairwatch("standings", tmp_path, "--to", "json").json["rows"]
        return {row["name"]: (row["points"], row["game_points"]) for row in rows}

    (tmp_path / "teams.csv").write_text("team,rating\nA,2000\nB,1900\nC,1800\nD,1700\nE,1600\n")
    settings = "system: swiss\nsport: chess\nboards: 4\n"
    (tmp_path / "pairwatch.yaml").write_text(f"{settings}byes: {{name: E, round: 1, kind: {kind}}}")
    rows = "round,home,away,result\n1,A,C,3-1\n1,D,B,2.5-1.5\n"
    (tmp_path / "results.csv").write_text(rows)
    assert scores()["E"] == worth
    converted = pairwatch("convert", tmp_path, "--to", "csv").data
    (tmp_path / "pairwatch.yaml").write_text(settings)
    for results in converted, f"{rows}1,E,{kind}-point bye,\n".encode():
        (tmp_path / "results.csv").write_bytes(results)
        assert scores()["E"] == worth


@pytest.mark.parametrize(
    ("control", "first", "second", "subject"),
    [
        ("byes", "name: Ibis, rounds: 3-4", "name: ibis, round: 4, kind: zero", "bye"),
        ("withdrawn", "name: Ibis, round: 3", "name: Ibis, round: 5", "round of withdrawal"),
        ("withdrawn", "name: Ibis", "name: Ibis, round: 5", "round of withdrawal"),
        ("late_entries", "name: Jay, round: 3", "name: Jay, round: 4", "first round"),
        ("late_entries", "name: Jay", "name: Jay, points: 0.5", "points for missed rounds"),
        ("late_entries", "name: Jay, rating: 1500", "name: Jay, rating: 1600", "rating"),
        ("priors", "name: Ibis, rating: 1500", "name: Ibis, rating: 1600", "rating"),
        ("colours", "name: Ibis, side: home", "name: Ibis, side: away, round: 4", "colour"),
        (
            "postponed",
            "white: Bittern, black: Hobby, result: 1-0",
            "white: Hobby, black: Bittern, result: 1-0",
            "result in round 2",
        ),
    ],
)
def test_two_controls_may_agree_but_not_differ(club, control, first, second, subject):
    if control == "postponed":
        results = (club.root / "results.csv").read_text("utf-8")
        club.save("results.csv", results.replace("Bittern,Hobby,1-0", "Bittern,Hobby,"))
    club.control(f"{control}:\n  - {{{first}}}\n  - {{{first}}}")
    assert club.run("standings").code == 0
    club.control(f"{control}:\n  - {{{first}}}\n  - {{{second}}}")
    ran = club.run("pair")
    assert ran.code == 3
    assert f"line 4: This entry and the one on line 3 differ about the {subject}" in ran.messages


def test_a_late_entrant_can_have_a_bye_in_a_missed_round(club):
    club.control("late_entries: [Jay]\nbyes:\n  - {name: Jay, round: 2}")
    assert club.points["Jay"] == 0.5


def test_a_return_outlasts_a_withdrawal_without_a_round(club):
    club.control("withdrawn: [Avocet]\nreturned:\n  - {name: Avocet, round: 4}")
    for number in (3, 4):
        assert ("Avocet" in on_boards(club)) == (number == 4)
        rows = [f"{number},{home},{away},½-½\n" for home, away in club.boards]
        resting = {*club.points} - on_boards(club) - {"Avocet"}
        rows += (f"{number},{name},bye,\n" for name in resting)
        club.save(f"round{number}.csv", "round,white,black,result\n" + "".join(rows))
    assert (club.pairing["round"], club.pairing["sitting_out"]) == (5, [])
