"""An old page of one round lies beside the newer crosstable."""

import pytest

from support.day import Day
from support.events import pairs
from support.running import pairwatch
from support.shared import copy_example


@pytest.mark.parametrize("page_first", [True, False])
def test_the_crosstable_says_what_the_bye_of_an_old_round_page_is_worth(tmp_path, page_first):
    pages = copy_example("chess-results", tmp_path / "pages")
    played = (pages / "round-3.txt").read_text("utf-8")
    assert "\t0\t1\t\t\tbye" in played
    both = (pages / "crosstable.html", pages / "round-3.txt")
    newer = pairwatch("convert", *both, "--to", "chess-results-html").data
    files = {
        "round-3.txt": played.replace("\t0\t1\t\t\tbye", "\t0\t\t\t\tbye"),
        "crosstable.html": newer,
    }
    day = Day(tmp_path / "day", "harbour-open")
    for name in files if page_first else reversed(files):
        day.save(name, files[name])
    direct = pairwatch("pair", *(day.root / name for name in files), "--to", "json")
    assert (pairs(day.pairing), "What is wrong" in day.status) == (pairs(direct.json), False)
