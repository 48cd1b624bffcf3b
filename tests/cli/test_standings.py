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


def club_with(tmp_path, rows):
    results = tmp_path / "results.csv"
    results.write_text(CLUB[1].read_text(encoding="utf-8") + rows, encoding="utf-8")
    return CLUB[0], results


ROUND_3 = "3,Avocet,Bittern,{}\n3,Curlew,Fulmar,\n3,Hobby,Ibis,\n3,Egret,Dunlin,\n3,Gannet,bye,\n"


@pytest.mark.parametrize(
    "options", [("--to", "json"), ("--to", "chess-results-csv"), ("--explain", "Gannet"), ()]
)
def test_a_round_that_is_only_paired_changes_nothing(tmp_path, options):
    paired = pairwatch("standings", *club_with(tmp_path, ROUND_3.format("")), *options)
    assert (paired.code, paired.text) == (0, pairwatch("standings", *CLUB, *options).text)


def test_the_bye_counts_from_the_first_result_of_its_round(tmp_path):
    table = pairwatch("standings", *club_with(tmp_path, ROUND_3.format("1-0")), "--to", "json").json
    assert (table["reached"], table["missing_results"]) == (3, 3)
    assert {row["name"]: row["points"] for row in table["rows"]}["Gannet"] == 1.5


@pytest.mark.parametrize("command", ["standings", "check"])
@pytest.mark.parametrize(("name", "code"), [("direct encounter", "DE"), ("Progressive", "PS")])
def test_a_tie_break_in_words_is_given_its_code(command, name, code):
    ran = pairwatch(command, *CLUB, "--tiebreaks", name)
    assert ran.code == 3 and f'Did you mean "{code}"' in ran.messages


def test_tie_breaks_parted_by_spaces():
    table = pairwatch("standings", *CLUB, "--tiebreaks", "bh/c1 BH SB", "--to", "json").json
    assert table["tiebreaks"] == ["BH/C1", "BH", "SB"]
