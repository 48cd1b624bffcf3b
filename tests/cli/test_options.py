"""The manual's table of commands against options is the whole truth."""

import json
import re
from collections import defaultdict
from pathlib import Path

import pytest
from typer.main import get_command

from pairwatch.cli import main
from support.running import pairwatch

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
# The engine's installer opens no event: its --system names the engine's.
COMMANDS = {
    name: one
    for name, one in get_command(main.app_with(main.COMMANDS)).commands.items()
    if name != "install-engine"
}


def documented():
    table = MANUAL.split("| Options | Commands that take them |\n|---|---|\n")[1].split("\n\n")[0]
    for row in table.splitlines():
        options, commands = row.strip("|").split("|")
        for option in re.findall(r"`(--[a-z-]+)`", options):
            yield option, set(re.findall(r"`(\w+)`", commands))


@pytest.fixture
def entries(tmp_path):
    path = tmp_path / "entries.csv"
    path.write_text("name,rating\nAda,2100\nBo,2000\nCy,1900\nDi,1800\n")
    return path


def test_the_table_says_which_commands_take_each_option():
    takers = defaultdict(dict)
    for name, command in COMMANDS.items():
        for parameter in command.params:
            takers[parameter.opts[0]][name] = (parameter.name, tuple(parameter.opts))
    table = dict(documented())
    assert {option: set(takers[option]) for option in table} == table
    for option in table:
        assert len(set(takers[option].values())) == 1, option
    shared = {option for option, names in takers.items() if option[0] == "-" and len(names) > 2}
    assert shared <= table.keys()


@pytest.mark.parametrize(
    "command",
    [
        ("simulate", "--runs", 50),
        ("simulate", "--runs", 1, "--systems", "swiss", "--rounds", 2),
        ("odds",),
        ("check",),
    ],
)
def test_a_study_is_written_where_it_is_asked_for_but_not_over_its_input(entries, command):
    target, before = entries.with_name("study.json"), entries.read_bytes()
    ran = pairwatch(*command, entries, "-o", target)
    assert (ran.code, ran.text) == (0, "")
    assert json.loads(target.read_bytes()) == pairwatch(*command, entries, "--to", "json").json
    assert pairwatch(*command, entries.parent, "-o", entries).code == 3
    assert entries.read_bytes() == before


def test_looking_ahead_reaches_the_odds_and_the_simulation(entries):
    assert pairwatch("odds", entries, "--lookahead", "--to", "json").json["system"] == "lookahead"
    study = pairwatch("simulate", entries, "--lookahead", "--runs", 50, "--to", "json").json
    assert {"lookahead", "knockout"} <= study["systems"].keys()


WRITERS = ["pair", "standings", "prizes", "convert", "check", "compare", "odds", "report"]


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_writes_text_under_the_name_of_a_pdf(entries, command):
    ran = pairwatch(command, entries, "--system", "knockout", "-o", entries.with_name("out.PDF"))
    assert (ran.code, list(entries.parent.iterdir())) == (3, [entries])
    assert "writes no .pdf" in ran.messages


@pytest.mark.parametrize("command", WRITERS)
def test_a_dash_is_standard_output(entries, command, monkeypatch):
    monkeypatch.chdir(entries.parent)
    ran = pairwatch(command, entries, "--system", "knockout", "-o", "-")
    assert (ran.code, bool(ran.text), list(entries.parent.iterdir())) == (0, True, [entries])


@pytest.mark.parametrize("command", ["prizes", "check"])
def test_an_ending_that_the_command_cannot_write_is_refused(entries, command):
    ran = pairwatch(command, entries, "-o", entries.with_name("out.xml"))
    assert (ran.code, "end the name in .txt" in ran.messages) == (3, True)


def test_the_list_of_a_journal_is_written_where_it_is_asked_for(entries):
    folder, target = entries.parent, entries.with_name("list.json")
    assert pairwatch("watch", folder, "--once", "--system", "swiss").code == 0
    assert pairwatch("replay", folder, "-o", target).text == ""
    (entry,) = json.loads(target.read_bytes())["entries"]
    assert (entry["entry"], entry["round"]) == (1, 1)


def test_rankings_named_in_a_folders_settings_are_found_in_that_folder(entries):
    entries.with_name("jury.csv").write_text("name,jury\nAda,4\nBo,3\nCy,2\nDi,1\n")
    entries.with_name("pairwatch.yaml").write_text("rankings_from: jury.csv\n")
    for given in (entries, entries.parent):
        assert "Jury" in pairwatch("compare", given, "--to", "json").json["rankings"]


@pytest.mark.parametrize("wrong", [("--ratios", "3,2"), ("--tiebreaks", "BX")])
def test_check_refuses_what_would_stop_the_standings(entries, wrong):
    assert [pairwatch(command, entries, *wrong).code for command in ("standings", "check")] == [
        3,
        3,
    ]


@pytest.mark.parametrize(("option", "most"), [("--top-cut", 9), ("--groups", 4)])
def test_check_refuses_a_setting_that_the_field_cannot_fill(option, most):
    club = Path(__file__).parents[2] / "examples" / "club-swiss"
    fits, too_many = (pairwatch("check", club, option, count) for count in (most, most + 1))
    assert (fits.code, too_many.code) == (0, 1)
    assert "needs 10 entrants, and the event has 9" in too_many.text
    assert ('"groups" has no effect' in fits.messages) == (option == "--groups")
