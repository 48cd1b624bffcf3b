"""The home term and custom scales, against dense least squares."""

from dataclasses import replace

import numpy as np
import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.model import Game
from pairwatch.core.options import Options
from pairwatch.core.standings.table import standings
from support.ranked import event_of, shuffled_event


@pytest.mark.parametrize("seed", range(5))
def test_the_home_term_is_one_more_unknown_of_least_squares(seed):
    event = shuffled_event(12, 6, seed)
    games = [replace(game, sides_known=at % 5 > 0) for at, game in enumerate(event.games)]
    design = np.zeros((len(games), 13))
    for row, game in zip(design, games, strict=True):
        row[[0, game.home, game.away]] = game.sides_known, 1, -1
    results = [np.log(2) * (game.home_points - game.away_points) for game in games]
    home, *weights = np.exp(np.linalg.lstsq(design, results)[0])
    table = standings(replace(event, games=tuple(games)), Options(colour_term=True))
    assert table.home_ratio == pytest.approx(home)
    found = [row.weights["llsm"] for row in sorted(table.rows, key=lambda row: row.id)]
    assert found == pytest.approx(np.divide(weights, sum(weights)))


@pytest.mark.parametrize("method", ["llsm", "em"])
def test_where_home_always_wins_all_are_level(method):
    sides = [(1, 2), (2, 1), (2, 3), (3, 2), (1, 3)]
    event = event_of(3, *(Game(n, *pair, 1, 0) for n, pair in enumerate(sides, 1)))
    assert [row.rank for row in standings(event, Options(method=method)).rows] == [1, 2, 3]
    table = standings(event, Options(method=method, colour_term=True))
    assert [row.rank for row in table.rows] == [1, 1, 1]
    assert table.home_ratio == pytest.approx(2)


def test_a_home_term_that_the_games_cannot_show_is_left_out():
    chain = event_of(3, Game(1, 1, 2, 1, 0), Game(2, 2, 3, 1, 0))
    table = standings(chain, Options(colour_term=True))
    assert table.home_ratio is None
    assert table.rows == standings(chain, Options()).rows
    assert "do not show" in table.notes[0]


@pytest.mark.parametrize("method", ["llsm", "em"])
def test_a_custom_scale_with_the_ratios_of_d_is_d(method):
    event = shuffled_event(10, 5, matches=True)
    custom = standings(event, Options(method=method, ratios=(3, 3.5, 4, 5)))
    assert custom.rows == standings(event, Options(method=method, scale="D")).rows
    assert custom.rows != standings(event, Options(method=method)).rows
    assert custom.scale == "custom"


@pytest.mark.parametrize("ratios", [(2, 3), (5, 4, 3, 2), (1, 2, 3, 4), (1, 5, 2, 2, 5, 3)])
def test_ratios_that_are_no_scale(ratios):
    with pytest.raises(InputError, match="four numbers"):
        standings(event_of(2), Options(ratios=ratios))
