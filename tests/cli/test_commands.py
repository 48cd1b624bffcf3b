import pytest

from support.events import field, pairs, played, trf
from support.running import pairwatch
from support.shared import copy_example


@pytest.fixture
def club(tmp_path):
    copy_example("club-swiss", tmp_path)
    return tmp_path / "entries.csv", tmp_path / "results.csv"


def test_pair_prints_a_table_that_names_the_system(club):
    ran = pairwatch("pair", *club)
    assert "Round 3 is paired by swiss" in ran.text
    assert all(name in ran.text for name in ("Avocet", "Ibis", "bye"))


def test_pair_as_json_seats_everyone_once(club):
    pairing = pairwatch("pair", *club, "--to", "json").json
    seated = [entrant for board in pairs(pairing) for entrant in board] + pairing["byes"]
    assert (pairing["round"], sorted(seated)) == (3, list(range(1, 10)))


def test_after_round_looks_back(club):
    assert pairwatch("pair", *club, "--after-round", 1, "--to", "json").json["round"] == 2
    rows = pairwatch("standings", *club, "--after-round", 1, "--to", "json").json["rows"]
    assert max(row["points"] for row in rows) == 1
    assert pairwatch("pair", *club, "--after-round", 7).code == 3


def test_converted_games_add_up_to_the_points(club):
    event = pairwatch("convert", *club, "--to", "json").json
    total = dict.fromkeys([*range(1, 10), None], 0)
    for game in event["games"]:
        total[game["home"]] += game["home_points"]
        total[game["away"]] += game["away_points"]
    assert [total[number] for number in range(1, 10)] == [2, 2, 1, 0.5, 1, 1, 0.5, 1, 1]
    assert sum(not game["played"] for game in event["games"]) == 2


def test_the_output_name_chooses_the_format(club, tmp_path):
    assert pairwatch("convert", *club, "-o", tmp_path / "club.trf").code == 0
    assert b"001    1" in (tmp_path / "club.trf").read_bytes()


def test_an_input_is_never_overwritten(club):
    before = club[1].read_bytes()
    ran = pairwatch("pair", *club, "-o", club[1])
    assert (ran.code, club[1].read_bytes()) == (3, before)


def test_exit_codes(club, tmp_path):
    assert pairwatch("pair", tmp_path / "nowhere.trf").code == 5
    assert pairwatch("pair", *club, "--system", "swis").code == 3
    assert pairwatch("pair", *club, "--nonsense").code == 3
    (tmp_path / "spent.trf").write_bytes(trf(played(field(2), 1)))
    assert pairwatch("pair", tmp_path / "spent.trf").code == 1
    (tmp_path / "huge.csv").write_text("name\n" + "".join(f"P{n}\n" for n in range(10_001)))
    assert pairwatch("pair", tmp_path / "huge.csv").code == 4


def test_a_name_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "entries.csv").write_text("name,rating\nA\x1b[2J,1500\n[red]B,1400\n")
    ran = pairwatch("pair", tmp_path / "entries.csv", "--system", "knockout")
    assert "\x1b" not in ran.text + ran.messages
    assert "[red]B" in ran.text


def test_the_demo_plays_both_events(tmp_path):
    ran = pairwatch("demo", tmp_path / "demo")
    assert ran.code == 0, ran.messages
    assert "After round 11: Ukraine ranks first" in ran.text
    assert "finished" in (tmp_path / "demo/out/olympiad/status.txt").read_text("utf-8")
    assert list(tmp_path.glob("demo/out/club-cup/pairings-round-3-*.csv"))
    assert pairwatch("demo", tmp_path / "demo").code == 3


def test_convert_carries_the_system_of_the_settings(club, tmp_path):
    (tmp_path / "pairwatch.yaml").write_text("system: dutch")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    assert pairwatch("convert", *club, "-o", elsewhere / "club.trf").code == 0
    assert pairwatch("pair", elsewhere / "club.trf", "--to", "json").json["system"] == "dutch"


def test_an_xml_output_is_a_bracket(club, tmp_path):
    pairwatch("pair", club[0], "--system", "knockout", "-o", tmp_path / "cup.xml")
    assert b"<bracket " in (tmp_path / "cup.xml").read_bytes()


def test_the_version_is_shown():
    assert pairwatch("--version").text.startswith("pairwatch ")


def test_an_outputs_ending_outranks_the_format_in_the_settings(club, tmp_path):
    (tmp_path / "pairwatch.yaml").write_text("system: swiss\nto: json")
    pairwatch("pair", *club, "-o", tmp_path / "next.csv")
    assert (tmp_path / "next.csv").read_text("utf-8-sig").startswith("round,white")
