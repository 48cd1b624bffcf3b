"""Chess results that are not written as 1-0, ½-½ and 0-1."""

import pytest

from pairwatch.adapters.formats.table import typed
from pairwatch.adapters.source import Source
from pairwatch.api import load
from pairwatch.core.errors import Question
from support.tables import RESULTS, games_by_name, points_by_name, table

ROUND = RESULTS + "1,Anna,Carl,{}\n1,Dora,Eli,{}\n1,Fay,Gus,{}\n"


@pytest.mark.parametrize("win", [2, 3])
def test_points_for_results_are_asked_about(tmp_path, win):
    path = tmp_path / "results.csv"
    path.write_text(
        ROUND.format(f"{win}-0", "1-1", f"0-{win}") + "1,Ida,bye,\n1,Jo,half bye,1\n", "utf-8"
    )
    with pytest.raises(Question, match=f"{win}-0 games or matches"):
        load(path)
    assert load(path, results="matches").event.matches
    event = load(path, results="games").event
    assert not event.matches
    assert list(points_by_name(event).values()) == [win, 0, 1, 1, 0, win, win, 1]


@pytest.mark.parametrize(
    "text",
    [
        ROUND.format("2-0", "1-1", "1½-½"),
        "round,home,away,result\n1,Au,Berg,3-0\n",
        "round,white,black,white_points,black_points\n1,Au,Berg,2,0\n",
    ],
)
def test_evident_matches_need_no_question(text):
    assert table(text).event.matches


def test_a_match_that_is_typed_in_the_console_needs_no_question():
    rows = [typed.TypedRow(1, "1", "Au", "Berg", "2-0")]
    source = Source("console-results.csv", typed.write_rows(typed.TypedTable(rows, True, "")))
    assert typed.read(source).event.matches


@pytest.mark.parametrize(
    "results",
    [
        ("1 0", "½ ½", "0 1"),
        ("1 x 0", "½ x ½", "0 x 1"),
        ("W-L", "D-D", "L-W"),
        ("1-0", "½/½", "0-1"),
    ],
)
def test_other_spellings(results):
    games = games_by_name(table(ROUND.format(*results)).event)
    assert [game[3:] for game in games] == [(1, 0), (0.5, 0.5), (0, 1)]
