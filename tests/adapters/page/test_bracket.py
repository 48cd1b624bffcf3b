from dataclasses import replace

import pytest

from pairwatch.adapters.page.bracket import Knockout
from pairwatch.core.analysis.knockout.odds import odds
from pairwatch.core.model import Game, GameStatus
from pairwatch.core.options import Options
from support.events import field, paired, played
from support.pages import KNOCKOUT, Read, contents, knockout, page_of


def bracket_of(event, options=KNOCKOUT, draft=False):
    return Knockout(contents(event, options, draft, knockout="knockout")).bracket()


def outcomes(box):
    return [(line.entrant.id, line.score, line.outcome) for line in box.lines]


@pytest.mark.parametrize(("size", "rounds"), [(2, 0), (3, 1), (5, 2), (12, 0), (23, 2), (23, 4)])
def test_every_tie_stands_beside_those_that_its_entrants_won(size, rounds):
    [stages] = bracket_of(knockout(size, rounds), draft=True).trees
    assert len(stages) == rounds + 1
    assert sorted(id_ for box in stages[0].boxes for id_ in box.ids) == list(range(1, size + 1))
    for stage in stages:
        rows = [row for box in stage.boxes for row in range(box.top, box.top + box.rows)]
        assert rows == list(range(len(stages[0].boxes)))
    for box in (box for stage in stages[1:] for box in stage.boxes):
        lines = [line for feeder in box.feeders for line in feeder.lines]
        assert [line.entrant.id for line in lines if line.outcome != "lost"] == box.ids
        assert box.feeders[0].top == box.top


def test_a_long_knockout_is_cut_into_trees_in_one_order():
    late, early = bracket_of(knockout(64, 6)).trees
    assert [[stage.round for stage in tree] for tree in (late, early)] == [[3, 4, 5, 6], [1, 2]]
    winners = [
        one.entrant.id for box in early[-1].boxes for one in box.lines if one.outcome == "won"
    ]
    assert winners == [id_ for box in late[0].boxes for id_ in box.ids]


def test_a_level_tie_goes_to_whoever_played_on_and_third_place_stands_apart():
    games = [Game(1, 1, 4, 0.5, 0.5), Game(1, 2, 3, 0, 1), Game(2, 1, 2, 1, 0), Game(2, 4, 3, 1, 0)]
    found = bracket_of(replace(field(4), games=tuple(games)))
    assert [stage.name for stage in found.trees[0]] == ["Semi-finals", "Final"]
    assert outcomes(found.trees[0][0].boxes[0]) == [(1, "½", "lost"), (4, "½", "won")]
    assert outcomes(found.third_place) == [(1, "1", "won"), (2, "0", "lost")]
    assert found.winner.id == 4


def test_a_tie_of_two_games_is_one_box_and_undecided_after_the_first():
    games = Game(1, 1, 2, 1, 0), Game(2, 2, 1, status=GameStatus.OPEN)
    found = bracket_of(replace(field(2), games=games).with_rules(games_per_tie=2))
    assert [outcomes(box) for box in found.trees[0][0].boxes] == [[(1, "1", ""), (2, "0", "")]]
    assert found.winner is None


def test_the_odds_are_those_of_the_round_on_offer_and_only_for_survivors():
    event = knockout(8, 1)
    page, expected = Read(page_of(event, KNOCKOUT)), odds(event, KNOCKOUT, quick=True).rows[:4]
    assert page.column("Name", "odds") == [row.name for row in expected]
    assert page.column("Title", "odds") == [f"{row.reaches[-1]:.1%}" for row in expected]
    assert len(page.rows("names")) == 4 and "crosstable" not in page.views


def test_a_finished_knockout_opens_on_its_bracket_and_names_the_winner():
    event = knockout(4, 2)
    final, page = event.games[-1], Read(page_of(event, KNOCKOUT, draft=False))
    winner = event.by_id[final.home if final.home_points else final.away]
    assert page.tree.xpath("//@data-first") == ["bracket"] and "odds" not in page.views
    assert f"Won by {winner.name}" in page.texts("//p[@class='facts']")[0]


def test_a_top_cut_has_a_bracket_only_once_the_swiss_is_over():
    options, event = Options(system="swiss", top_cut=4), played(field(10, rounds=3), 2)
    during = Read(page_of(paired(event), options, draft=False, knockout="knockout"))
    assert "bracket" not in during.views and "lacks" not in during.footer
    [stages] = bracket_of(played(event, 1), options, draft=True).trees
    assert [(stage.name, stage.round) for stage in stages] == [("Semi-finals", 4)]
