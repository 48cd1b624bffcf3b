"""The options of `pairwatch standings`, as a user gives them."""

import pytest

from support.running import pairwatch
from support.shared import ROOT

OLYMPIAD = ROOT / "cli" / "data" / "olympiad2010.csv"
CLUB = [ROOT / "examples" / "club-swiss" / name for name in ("entries.csv", "results.csv")]


def test_options_reach_the_table():
    def table(*options):
        return pairwatch("standings", OLYMPIAD, "--to", "json", *options).json

    assert table("--ratios", "1,5; 2; 2,5; 3")["rows"] == table("--scale", "C")["rows"]
    assert table("--colour-term")["home_ratio"] > 0
    assert table("--method", "official", "--tiebreaks", "em, llsm")["tiebreaks"] == ["EM", "LLSM"]


def test_bayes_with_and_without_ratings():
    def total(*options):
        ran = pairwatch("standings", *CLUB, "--method", "bayes", "--to", "json", *options)
        return sum(row["value"] for row in ran.json["rows"])

    assert total() > 9000
    assert total("--no-ratings") == pytest.approx(0, abs=1e-3)
    assert "90% ranks" in pairwatch("standings", *CLUB, "--method", "bayes").text


@pytest.mark.parametrize("method", ["llsm", "em", "bayes", "official"])
def test_explain_names_every_opponent(method):
    command = "standings", OLYMPIAD, "--method", method, "--explain", "ukra"
    terms = pairwatch(*command, "--to", "json").json["accounts"][0]["terms"]
    opponents = [term["label"] for term in terms if term["opponent"]]
    assert (len(opponents), opponents[0]) == (11, "Iraq")
    text = pairwatch(*command).text
    assert text.startswith("Ukraine") and all(name in text for name in opponents)


def test_explain_is_text_or_json_only():
    ran = pairwatch("standings", OLYMPIAD, "--explain", "1", "--to", "trf")
    assert (ran.code, ran.data) == (3, b"")
    assert "text or json" in ran.messages
