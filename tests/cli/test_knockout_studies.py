from pathlib import Path

import pytest

from support.running import pairwatch

SCENARIOS = Path(__file__).parents[2] / "examples" / "glickman"


@pytest.fixture
def entries(tmp_path):
    path = tmp_path / "entries.csv"
    path.write_text("name,rating\nAda,2100\nBo,2000\nCy,1900\nDi,1800\n")
    return path


def test_a_scenario_gives_the_papers_figures():
    options = ("--systems", "random,standard,schwenk,hwang", "--runs", 40_000, "--to", "json")
    systems = pairwatch("simulate", SCENARIOS / "A.csv", *options).json["systems"]
    best = [system["winner_true_rank"][0] for system in systems.values()]
    assert best == pytest.approx([0.3341, 0.3617, 0.3556, 0.3764], abs=0.015)
    assert systems["hwang"]["against"]["standard"]["p_value"] < 0.01


def test_an_entry_list_alone_compares_the_papers_five_draws(entries):
    lines = pairwatch("simulate", entries, "--runs", 500).text.splitlines()
    assert [line.split()[0] for line in lines[3:8]] == [
        "random",
        "standard",
        "schwenk",
        "hwang",
        "knockout",
    ]


def test_swiss_systems_have_their_own_study(entries):
    options = ("--systems", "swiss", "--runs", 2, "--rounds", 2, "--to", "json")
    assert list(pairwatch("simulate", entries, *options).json["systems"]) == ["swiss"]


def test_odds_during_a_round(entries):
    results = entries.with_name("results.csv")
    results.write_text("round,white,black,result\n1,Ada,Di,0-1\n1,Bo,Cy,\n")
    rows = {
        row["name"]: row for row in pairwatch("odds", entries, results, "--to", "json").json["rows"]
    }
    assert rows["Ada"]["wins"] == 0 < rows["Ada"]["best"]
    assert rows["Di"]["reaches"][0] == 1
    assert "Final  Title" in pairwatch("odds", entries, results).text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("simulate", "--systems", "swiss,hwang"), "each kind by itself"),
        (("simulate", "--systems", "hwng"), "hwang"),
        (("simulate", "--system", "round-robin"), "not simulated"),
        (("simulate", "--runs", "0"), "runs"),
        (("simulate", "--to", "trf"), "text or json"),
        (("odds", "--system", "swiss"), "for knockouts"),
    ],
)
def test_a_wrong_request_is_explained(entries, arguments, message):
    ran = pairwatch(*arguments, entries)
    assert ran.code == 3
    assert message in ran.messages
