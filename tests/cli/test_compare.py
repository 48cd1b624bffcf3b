"""One command gives Csató's Tables 2 to 5 and his map."""

import csv
from functools import cache
from itertools import combinations
from math import dist

import pytest

from support.running import pairwatch
from support.shared import ROOT

OLYMPIAD = ROOT / "cli" / "data" / "olympiad2010.csv"
TABLE_5 = ROOT / "examples" / "olympiad-2010" / "csato_table5.csv"
SEVEN = ["Start", "Final", "A-LLSM", "B-LLSM", "C-LLSM", "D-LLSM", "C-EM"]
# The upper triangles, row by row.
TABLE_2 = """.9353 .9683 .9684 .9686 .9654 .9680  .9688 .9686 .9689 .9699 .9690
    .9997 .9998 .9987 .9998  .9998 .9978 .9998  .9983 .9999  .9983"""
TABLE_3 = """4.008 2.928 2.926 2.909 3.150 2.923  2.806 2.817 2.795 2.788 2.806
    .489 .359 .672 .383  .262 1.007 .259  .896 .142  .913"""
TABLE_4 = {
    "A-LLSM": [0.0336, 0.0002, 158.62, 0.0067, 0.0068, 3.2650, 4.2818],
    "B-LLSM": [0.0422, 0.0001, 576.08, 0.0067, 0.0082, 4.5300, 4.2074],
    "C-LLSM": [0.0210, 0.0007, 28.02, 0.0067, 0.0045, 2.1325, 4.4012],
    "D-LLSM": [0.0417, 0.0002, 249.83, 0.0067, 0.0078, 3.7291, 4.1946],
}


@cache
def found():
    return pairwatch("compare", OLYMPIAD, "--with", TABLE_5, "--to", "json").json


@pytest.mark.parametrize(
    ("key", "printed", "rounding", "for_em"),
    [("spearman", TABLE_2, 5e-5, 4e-4), ("tau", TABLE_3, 5e-4, 0.006)],
)
def test_tables_2_and_3(key, printed, rounding, for_em):
    assert found()["rankings"] == [*SEVEN, "Sonneborn-Berger", "Buchholz", "Mix"]
    for (one, other), text in zip(combinations(range(7), 2), printed.split(), strict=True):
        slack = for_em if SEVEN[other] == "C-EM" else rounding
        assert found()[key][one][other] == pytest.approx(float(text), abs=slack)


@pytest.mark.parametrize("name", TABLE_4)
def test_table_4(name):
    features = found()["features"][name]
    rounded = [round(value, 2 if key == "max_over_min" else 4) for key, value in features.items()]
    assert rounded == TABLE_4[name]


def test_table_5():
    _, *rows = csv.reader(TABLE_5.read_text("utf-8").splitlines())
    printed = [(name, [int(rank) for rank in ranks]) for name, *ranks in rows]
    assert [(row["name"], row["ranks"][:6]) for row in found()["rows"]] == printed
    assert list(found()["features"]) == SEVEN[2:]  # so these were computed, not read


def test_the_rank_gaps_of_section_5_and_the_largest_mover():
    assert found()["gaps"]["Final"] == pytest.approx({"mean": 28.70, "median": 22.5}, abs=0.005)
    assert found()["gaps"]["A-LLSM"] == pytest.approx({"mean": 25.32, "median": 19}, abs=0.005)
    zambia = found()["movers"][0]
    assert (zambia["name"], zambia["before"], zambia["after"]) == ("Zambia", 47, 91)


def test_the_map_has_the_clusters_of_section_6():
    at = dict(zip(found()["rankings"], found()["map"]["points"], strict=True))

    def apart(one, other):
        return dist(at[one], at[other])

    assert max(combinations(at, 2), key=lambda pair: apart(*pair)) == ("Start", "Final")
    cluster = max(apart(*pair) for pair in combinations(SEVEN[2:], 2))
    assert cluster < apart("Start", "Final") / 4
    assert apart("A-LLSM", "Start") == pytest.approx(apart("A-LLSM", "Final"), rel=0.2)
    for name in ("Sonneborn-Berger", "Buchholz", "Mix"):
        assert apart(name, "Final") < apart(name, "Start")
    for name in ("Buchholz", "Mix"):
        assert apart(name, "A-LLSM") < apart("Sonneborn-Berger", "A-LLSM")


def test_the_text_has_the_tables_and_the_map():
    lines = pairwatch("compare", OLYMPIAD, "--with", TABLE_5).text.splitlines()
    assert lines[2].split()[:4] == ["Start", "1.0000", "0.9353", "0.9683"]
    assert "a  Start" in lines
    assert lines[-1].endswith("agrees in all 149 ranks.")


def test_the_rankings_file_is_never_overwritten(tmp_path):
    own = tmp_path / "own.csv"
    own.write_bytes(TABLE_5.read_bytes())
    ran = pairwatch("compare", OLYMPIAD, "--with", own, "--rankings", "start,final", "-o", own)
    assert (ran.code, own.read_bytes()) == (3, TABLE_5.read_bytes())
