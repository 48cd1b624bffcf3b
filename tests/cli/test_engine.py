import re
import shutil

import pytest

from pairwatch.cli.engine.main import main
from support.events import field, trf
from support.hosts import EXAMPLES, read
from support.running import pairwatch
from support.shared import CORPUS, needs_shared
from support.trf import player, source, team

MET = source("XXR 3", player(1, 1.0, "2 w 1"), player(2, 0.0, "1 b 0")).data


def engine(*arguments):
    return pairwatch(*arguments, entry=main)


def by_command(path, system):
    return pairwatch("pair", path, "--system", system, "--to", "engine").data


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for variable in ("APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.delenv("PAIRWATCH_SYSTEM", raising=False)
    (home / "pairwatch").mkdir()
    return home / "pairwatch"


@pytest.fixture
def event(tmp_path):
    return shutil.copy(EXAMPLES / "engine/lakeside.trf", tmp_path / "in.trfx")


@needs_shared
@pytest.mark.parametrize("stem", ["bbp_dutch_2025_C5", "bbp_dutch_2025_C9"])
def test_dutch_gives_the_output_of_bbp(stem):
    ran = engine("--dutch", CORPUS / f"trf/{stem}.input", "-p")
    assert ran.data == (CORPUS / f"engine-output/{stem}.output.expected").read_bytes()


def test_the_system_is_dutch_until_the_arbiter_says_otherwise(event, user_folder, monkeypatch):
    def system(*flags):
        ran = engine(*flags, event, "-p")
        name = "".join(re.findall(r"is paired by (\w+)", ran.messages)) or "dutch"
        assert ran.data == by_command(event, name)
        return name

    assert (system("--dutch"), system(), system("--fast")) == ("dutch", "dutch", "swiss")
    (user_folder / "pairwatch.yaml").write_text("system: ladder")
    assert (system("--dutch"), system("--burstein")) == ("ladder", "ladder")
    monkeypatch.setenv("PAIRWATCH_SYSTEM", "swiss")
    assert system("--dutch") == "swiss"
    (event.parent / "pairwatch.yaml").write_text("system: dutch")
    assert system("--fast") == "dutch"


def test_vega_gets_engine_man_and_never_a_stale_one(event):
    pairs = event.parent / "engine.man"
    assert engine(event.parent, event.name).code == 0
    assert pairs.read_bytes() == by_command(event, "swiss")
    event.write_text("012 cut short")
    assert (engine(event.parent, event).code, pairs.exists()) == (3, False)


def test_no_legal_pairing_is_told_as_lichess_and_sharly_expect(event):
    event.write_bytes(MET)
    out = event.with_name("out.txt")
    out.write_text("1\n1 2\n")
    ran = engine("--dutch", event, "-p", out)
    assert (ran.code, ran.data, out.exists()) == (1, b"", False)
    assert ran.messages.startswith("No valid pairing exists")


def test_no_tournament_file_is_written_over(event):
    before = event.read_bytes()
    for words in ([event, "-p", event], [event, "-p", "-l", event], ["-p", event, "out.txt"]):
        assert (engine(*words).code, event.read_bytes()) == (3, before)


@pytest.mark.parametrize(
    ("words", "code"),
    [("IN", 3), ("IN -p -c", 3), ("IN -c x", 3), ("IN -c 3", 3), ("-g", 3), ("none.trf -p", 5)],
)
def test_a_wrong_call_has_its_exit_code(event, words, code):
    ran = engine(*(event if word == "IN" else word for word in words.split()))
    assert (ran.code, ran.data) == (code, b"")
    assert ran.messages


def test_the_checker_shows_only_what_differs_and_still_succeeds(event):
    assert engine(event, "-c", "1").text == "in: Round #1\n"
    event.write_bytes(event.read_bytes().replace(b"5 w 1", b"5 b 1").replace(b"1 b 0", b"1 w 0"))
    ran = engine(event, "-c", "1")
    assert ran.code == 0
    assert ran.text.splitlines()[2].split() == ["1", "-", "5", "5", "-", "1"]


def test_baku_pairs_the_top_half_among_itself(event):
    event.write_bytes(trf(field(8)))
    assert read(event.read_bytes()).event.constraints.accelerations == ()
    assert engine(event, "-p").text.split()[1:3] == ["1", "5"]
    assert engine(event, "-b", "-p").text.split()[1:3] == ["1", "3"]


def test_the_version_comes_alone_or_first(event):
    assert engine("-r").text.startswith("pairwatch-engine ")
    assert engine("-r", event, "-p").text.splitlines()[1] == "4"


def test_the_checklist_has_the_layout_of_bbp(event):
    assert engine("--dutch", event, "-p", "-l").code == 0
    lines = event.with_suffix(".list").read_text().replace("\t", "|").splitlines()
    assert lines[:-1] == [  # as bbpPairings writes it for this file
        *("", "ID|Pts|---|Pref|C2|C14|C16| Cur||R1|R2|"),
        *("", " 4|2.0|  W| (B)| N|  D|  D|(1B)||  | 3|"),
        *("", " 1|1.5| WB|  w | Y|   |   |(4W)|| 5| 2|", " 2|1.5| BW|  b | Y|   |   |(7B)|| 6| 1|"),
        *("", " 6|1.0| WB|  w | Y|   |   |(8W)|| 2| 5|", " 7|1.0|  B| (W)| Y|  D|   |(2W)|| 3|  |"),
        " 8|1.0|   |  A | N|  D|   |(6B)||  |  |",
        *("", " 3|0.5| WB|  w | Y|  U|   |(5W)|| 7| 4|"),
        *("", " 5|0.0| BW|  b | Y|   |   |(3B)|| 1| 6|", "", ""),
    ]


@pytest.mark.parametrize("system", ["burstein", "dubov"])
def test_the_other_fide_systems_have_their_flags(event, system):
    assert engine(f"--{system}", event, "-p").data == by_command(event, system) != b""


def test_the_team_flag_pairs_teams_and_nothing_else(event):
    assert "not a team event" in engine("--team", event, "-p").messages
    players = (player(number, 0.0) for number in range(1, 5))
    teams = (team(number, f"Team {number}", number) for number in range(1, 5))
    event.write_bytes(source("XXR 3", *players, *teams).data)
    assert engine("--team", event, "-p").text.splitlines() == ["2", "1 3", "4 2"]


def test_sharly_gets_an_empty_file_when_no_pairing_is_legal(event):
    event.write_bytes(b"182 Sharly Chess\r\n" + MET)
    out = event.with_name("out.txt")
    assert (engine("--dutch", event, "-p", out).code, out.read_bytes()) == (1, b"")


def test_accelerated_boards_go_by_the_real_scores(event):
    winners = (player(who, 1.0, f"{who - 4} {'wb'[who % 2]} 1") for who in range(5, 9))
    losers = (player(who, 0.0, f"{who + 4} {'bw'[who % 2]} 0") for who in range(1, 5))
    boosts = (f"XXA {who:4}  0.0  2.0" for who in range(1, 5))
    event.write_bytes(source("XXR 5", *losers, *winners, *boosts).data)
    numbers = list(map(int, engine("--dutch", event, "-p").text.split()[1:]))
    assert set(numbers[:4]) == {5, 6, 7, 8}


def test_a_host_that_plans_too_many_rounds_gets_its_pairs_and_a_warning(tmp_path):
    (path := tmp_path / "in.trfx").write_bytes(trf(field(4, rounds=7)))
    ran = engine("--dutch", path, "-p")
    assert (ran.code, ran.text.split()) == (0, ["2", "1", "3", "4", "2"])
    assert "can play only 3" in ran.messages
    assert pairwatch("pair", path, "--system", "dutch").code == 3
