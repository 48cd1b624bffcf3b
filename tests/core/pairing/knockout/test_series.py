"""Ties of several games against enumeration and direct integration, and their length."""

from itertools import product

import numpy as np
import pytest
from scipy.integrate import dblquad, quad
from scipy.special import ndtr
from scipy.stats import binom, norm

from pairwatch.core.errors import NothingToPair, NotReady
from pairwatch.core.model import Game, GameStatus
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout import pair_knockout
from pairwatch.core.pairing.knockout.chances import Chances
from pairwatch.core.pairing.knockout.length import TieLengths
from pairwatch.core.pairing.knockout.series import TieFormat
from pairwatch.core.pairing.knockout.state import without_needless_games
from support.knockouts import draw, seeded, win


def enumerated(lead, games, threshold, eta):
    chance = 0.0
    for results in product((1, 0, -1), repeat=games):
        each = 1.0
        for game, result in enumerate(results):
            edge = lead + eta * (-1) ** game
            won, lost = ndtr(edge - threshold), ndtr(-edge - threshold)
            each *= (1 - won - lost, won, lost)[result]
        chance += each * (ndtr(lead) if sum(results) == 0 else sum(results) > 0)
    return chance


@pytest.mark.parametrize("games", [3, 7, 99])
def test_a_series_without_draws_is_binomial(games):
    leads = np.linspace(-9, 9, 101)
    expected = binom.sf(games // 2, games, ndtr(leads))
    assert TieFormat(games).win_chance(leads) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("games", [2, 3, 4])
def test_draws_sides_and_an_uncertain_advantage(games):
    expected, _ = quad(lambda z: norm.pdf(z) * enumerated(0.3, games, 0.35, 0.2 + 0.3 * z), -7, 7)
    tie = TieFormat(games, 0.35, 0.2, 0.09)
    assert tie.win_chance(np.array(0.3)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("spreads", [(0.5, 0.4), (0.02, 2.0)])
def test_the_series_is_inside_the_integral(spreads):
    def integrand(rival, own):
        lead = 0.2 + spreads[0] * own - spreads[1] * rival
        won = ndtr(lead) ** 2 * (3 - 2 * ndtr(lead))
        return np.exp(-(own**2 + rival**2) / 2) / (2 * np.pi) * won

    expected, _ = dblquad(integrand, -8, 8, -12, lambda own: (0.2 + spreads[0] * own) / spreads[1])
    table = Chances(np.array([0.2, 0.0]), np.square(spreads)).advance(TieFormat(3))
    assert table[0, 1] == pytest.approx(expected, abs=1e-6)


def test_longer_ties_are_safer_for_the_best():
    utilities = [pair_knockout(seeded(8), Options(games_per_tie=n)).utility for n in (1, 3, 7)]
    assert utilities == sorted(set(utilities))


def games_per_tie(event, options):
    return TieLengths(event, options).default


def tie(number, winner, loser, results):
    play = {"w": win, "d": draw, "l": lambda n, a, b: win(n, b, a)}
    return [play[result](number, winner, loser) for result in results]


@pytest.mark.parametrize(
    ("first", "second", "length"),
    [
        ("w", "w", 1),
        ("w", "dw", 1),
        ("w", "ddww", 1),
        ("wd", "dw", 2),
        ("ww", "wlwd", 2),
        ("ww", "lww", 3),
        ("www", "wlwlw", 5),
        ("wwlww", "lllwwww", 7),
        ("wddd", "wwd", 4),
    ],
)
def test_the_length_that_earlier_ties_show(first, second, length):
    event = seeded(4, *tie(1, 1, 4, first), *tie(1, 2, 3, second), win(2, 1, 2))
    assert games_per_tie(event, Options()) == length
    with pytest.raises(NotReady if length > 1 else NothingToPair):
        pair_knockout(event, Options())


def test_the_option_goes_before_the_file():
    event = seeded(4, *tie(1, 1, 4, "wd"), games_per_tie=4)
    assert (games_per_tie(event, Options()), games_per_tie(event, Options(games_per_tie=3))) == (
        4,
        3,
    )


def test_a_host_with_a_fixed_tree_has_decided_its_own_series():
    with pytest.raises(NothingToPair, match="P1 has won"):
        pair_knockout(
            seeded(2, Game(1, 1, 2, 2, 1), matches=True, fixed_tree=True), Options(games_per_tie=3)
        )


def test_one_tie_of_two_games_holds_up_the_others():
    with pytest.raises(NotReady, match="P2 and P3 stands at 1-0 after the first leg"):
        pair_knockout(seeded(4, *tie(1, 1, 4, "wd"), win(1, 2, 3)), Options())


def test_a_series_that_is_won_does_not_wait_for_a_game_still_listed():
    spare = Game(3, 1, 2, status=GameStatus.OPEN)
    event = seeded(2, win(1, 1, 2), win(2, 1, 2), spare, games_per_tie=3)
    assert spare not in without_needless_games(event, Options()).games
    assert spare in without_needless_games(event, Options(games_per_tie=5)).games
    with pytest.raises(NothingToPair, match="P1 has won"):
        pair_knockout(event, Options())


def test_a_chess_tie_may_be_entered_as_one_score_but_a_first_leg_is_no_tie():
    scores = Game(1, 1, 4, 1.5, 0.5), Game(1, 2, 3, 1, 3)
    final = pair_knockout(seeded(4, *scores, matches=True), Options(games_per_tie=2)).boards[0]
    assert {final.home, final.away} == {1, 3}
    with pytest.raises(NotReady):
        pair_knockout(seeded(2, Game(1, 1, 2, 2, 0), matches=True), Options(games_per_tie=2))
