from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtr

from pairwatch.core.analysis.knockout.odds import odds
from pairwatch.core.errors import TooLarge
from pairwatch.core.model import Game, GameStatus
from pairwatch.core.options import Options
from support.draws import EXAMPLE_2, paired, played, random_prior, title_chances
from support.knockouts import seeded, win, with_priors

OPTIONS = Options()


def column(found, value):
    return [value(row) for row in sorted(found.rows, key=lambda row: row.id)]


def test_the_papers_second_example():
    found = odds(with_priors(*EXAMPLE_2), OPTIONS)
    assert column(found, lambda row: row.best) == pytest.approx(
        [0.264, 0.368, 0.341, 0.027], abs=0.005
    )
    assert (found.best_wins, found.standard_best_wins) == pytest.approx((0.579, 0.592), abs=0.005)
    assert found.fields == (2, 1)


def test_a_round_in_play_agrees_with_weighted_prior_draws():
    mean, variance = random_prior(7, 5)
    games = (win(1, 7, 2), win(1, 4, 5), Game(1, 3, 6, status=GameStatus.OPEN))
    found = odds(with_priors(mean, variance, games=games), OPTIONS, "standard")
    drawn = np.random.default_rng(0).normal(mean, np.sqrt(variance), (300_000, 7))
    weights = ndtr(drawn[:, 6] - drawn[:, 1]) * ndtr(drawn[:, 3] - drawn[:, 4])
    titles = title_chances(drawn, [0, None, 3, None, 6, None, 2, 5])
    wins = [np.average(titles.get(one, 0 * weights), weights=weights) for one in range(7)]
    best = np.bincount(drawn.argmax(axis=1), weights, 7) / weights.sum()
    assert column(found, lambda row: row.reaches[-1]) == pytest.approx(wins, abs=0.006)
    assert column(found, lambda row: row.best) == pytest.approx(best, abs=0.006)
    assert all(row.reaches == row.standard_reaches for row in found.rows)


@pytest.mark.parametrize("system", ["knockout", "random", "schwenk", "lookahead"])
def test_odds_add_up_from_the_entry_list_to_the_champion(system):
    event = with_priors(*random_prior(6, 2))
    for fields in [(4, 2, 1), (2, 1), (1,)]:
        pairing = paired(event, system)
        found = odds(event, OPTIONS, system, pairing)
        totals = np.sum([row.standard_reaches for row in found.rows], axis=0)
        assert found.fields == fields == pytest.approx(totals)
        assert all(row.reaches[0] == 1 for row in found.rows if row.id in pairing.byes)
        event = played(event, pairing, max)
    champion = odds(event, OPTIONS, system).rows[0]
    assert (champion.id, champion.reaches) == (6, (1.0,))


def test_the_host_gets_the_advantage():
    event = with_priors([0, 0], [0, 0], games=(Game(1, 2, 1, status=GameStatus.OPEN),))
    host = odds(event, replace(OPTIONS, home_advantage=0.5)).rows[0]
    assert (host.id, host.reaches[0]) == (2, pytest.approx(ndtr(0.5), abs=0.005))


def test_a_huge_field_is_refused_at_once():
    with pytest.raises(TooLarge, match="2,048"):
        odds(seeded(3000), OPTIONS)


def test_exact_equals_share_the_chance_of_being_best():
    found = odds(with_priors([1, 1, 0], [0, 0, 0]), OPTIONS)
    assert column(found, lambda row: row.best) == pytest.approx([0.5, 0.5, 0], abs=0.01)
