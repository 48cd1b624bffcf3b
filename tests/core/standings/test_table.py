from dataclasses import replace

import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.model import Bye, Game, GameStatus
from pairwatch.core.options import Options
from pairwatch.core.standings.table import standings
from support.ranked import event_of, shuffled_event

both_methods = pytest.mark.parametrize("options", [Options(method="llsm"), Options(method="em")])


def ratio_of_first_to_second(event, options):
    value = {row.id: row.value for row in standings(event, options).rows}
    return value[1] / value[2]


@both_methods
@pytest.mark.parametrize("size", [0, 1, 3])
def test_before_any_game_the_order_is_by_start_number(size, options):
    table = standings(event_of(size), options)
    assert [(r.rank, r.id, r.value) for r in table.rows] == [
        (n, n, None) for n in range(1, size + 1)
    ]
    assert "No game" in table.notes[0]


@both_methods
def test_separate_groups_are_in_the_official_order(options):
    event = event_of(6, Game(1, 2, 3, 0, 1), Game(1, 4, 5, 0.5, 0.5), byes=(Bye(1, 6),))
    table = standings(event, options)
    official = standings(event, Options(method="official"))
    assert [replace(row, value=None) for row in official.rows] == list(table.rows)
    assert [row.points for row in table.rows] == [1, 1, 0.5, 0.5, 0, 0]
    assert {row.value for row in table.rows} == {table.lambda_max} == {None}
    assert "2 separate groups" in table.notes[0]


def test_game_points_part_equal_match_points():
    event = event_of(4, Game(1, 1, 2, 3, 1), Game(1, 3, 4, 4, 0), matches=True)
    assert [(r.id, r.game_points) for r in standings(event, Options()).rows] == [
        (3, 4),
        (1, 3),
        (2, 1),
        (4, 0),
    ]


@both_methods
def test_forfeits_and_open_games_are_not_comparisons(options):
    games = Game(1, 2, 3, 1, 0), Game(2, 1, 2, 1, 0, GameStatus.FORFEIT)
    table = standings(event_of(4, *games, Game(2, 3, 4, status=GameStatus.OPEN)), options)
    assert [(row.id, row.points, row.played) for row in table.rows] == [
        (2, 1, 1),
        (3, 0, 1),
        (1, 1, 0),
        (4, 0, 0),
    ]
    assert [row.value for row in table.rows] == pytest.approx([2 / 3, 1 / 3, None, None])
    assert "P1; P4" in table.notes[0]
    assert "1 game without a result" in table.notes[1]


@both_methods
def test_equal_weights_share_a_rank(options):
    cycle = [Game(n, n, n % 3 + 1, 1, 0) for n in (1, 2, 3)]
    below = [Game(3 + n, n, 4, 1, 0) for n in (1, 2, 3)]
    rows = standings(event_of(4, *cycle, *below), options).rows
    assert [row.rank for row in rows] == [1, 1, 1, 4]
    assert rows[0].value == rows[1].value == rows[2].value


@both_methods
def test_repeated_meetings_are_averaged(options):
    event = event_of(2, Game(1, 1, 2, 1, 0), Game(2, 2, 1, 0, 1), Game(3, 2, 1, 1, 0))
    assert ratio_of_first_to_second(event, replace(options, win_ratio=8)) == pytest.approx(2)


@pytest.mark.parametrize(
    ("home", "away", "ratio"), [(3, 1, 3), (1.5, 4.5, 1 / 3), (4.5, 3.5, 1.5), (0, 0, 1), (9, 0, 5)]
)
def test_a_match_is_read_by_its_share_of_the_points(home, away, ratio):
    event = event_of(2, Game(1, 1, 2, home, away), matches=True)
    assert ratio_of_first_to_second(event, Options(method="llsm")) == pytest.approx(ratio)


@pytest.mark.parametrize("wrong", [{"method": "elo"}, {"scale": "E"}, {"win_ratio": 1}])
def test_wrong_options_are_named(wrong):
    with pytest.raises(InputError, match=str(*wrong.values())):
        standings(event_of(2), Options(**wrong))


@pytest.mark.parametrize("code", ["LLSM", "EM"])
def test_weights_as_a_tie_break_part_only_equal_points(code):
    event = shuffled_event(20, 5)
    weight = {row.id: row.value for row in standings(event, Options(method=code.lower())).rows}
    table = standings(event, Options(method="official", tiebreaks=(code,)))
    order = [row.id for row in table.rows]
    assert order == sorted(weight, key=lambda id_: (-event.points[id_], -weight[id_]))
    assert order != list(weight)
    assert [row.tiebreaks for row in table.rows] == [(weight[id_],) for id_ in order]


def test_weights_as_a_tie_break_are_passed_over_until_they_exist():
    event = event_of(4, Game(1, 1, 2, 1, 0), Game(1, 3, 4, 0, 1))
    table = standings(event, Options(method="official", tiebreaks=("LLSM", "BWG")))
    assert [(row.id, row.tiebreaks) for row in table.rows[:2]] == [(4, (None, 1)), (1, (None, 0))]
    assert "separate groups" in table.notes[0]


def test_the_settings_tie_breaks_outrank_the_files():
    event, official = shuffled_event(8, 3).with_rules(tiebreaks=("SB",)), Options(method="official")
    assert standings(event, official).tiebreaks == ("SB",)
    assert standings(event, replace(official, tiebreaks=("WIN",))).tiebreaks == ("WIN",)


def test_those_who_played_few_games_are_marked():
    games = Game(1, 1, 3, 0, 1), *(Game(number, 1, 2, 1, 0) for number in (2, 3, 4))
    assert [row.id for row in standings(event_of(3, *games), Options()).rows if row.few_games] == [
        3
    ]
