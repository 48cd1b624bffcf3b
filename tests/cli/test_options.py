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
