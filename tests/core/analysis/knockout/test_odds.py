from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.special import ndtr, ndtri
from scipy.stats import binom
from scipy.stats.qmc import Sobol

from pairwatch.api import load
from pairwatch.core.analysis.knockout.odds import odds
from pairwatch.core.errors import TooLarge
from pairwatch.core.model import Ban, Game, GameStatus
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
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


def every_course(event, strengths, options):
    """Title chances in each draw of the strengths, with every round paired as a real one."""
    pairing, titles = pair(event, options), np.zeros_like(strengths)
    for winners in product(*((board.home, board.away) for board in pairing.boards)):
        chance = np.ones(len(strengths))
        for board, winner in zip(pairing.boards, winners, strict=True):
            lead = strengths[:, board.home - 1] - strengths[:, board.away - 1]
            game = ndtr(lead if winner == board.home else -lead)
            chance *= binom.sf(board.games // 2, board.games, game)
        if len(winners) + len(pairing.byes) == 1:
            titles[:, winners[0] - 1] += chance
            continue
        games = [
            win(pairing.round, board.home, board.away)
            if winner == board.home
            else Game(pairing.round, board.home, board.away, 0, 1)
            for board, winner in zip(pairing.boards, winners, strict=True)
            for _ in range(board.games // 2 + 1)
        ]
        after = replace(pairing.added_to(event), games=(*event.games, *games))
        titles += chance[:, None] * every_course(after, strengths, options)
    return titles


def sobol_strengths(mean, variance):
    return mean + np.sqrt(variance) * ndtri(Sobol(len(mean), seed=0).random(1 << 13))


def test_the_look_ahead_is_played_in_every_round():
    event = load(Path(__file__).parents[3] / "cases" / "odds-lookahead" / "field.csv").event
    found = odds(event, OPTIONS, "lookahead")
    assert found.best_wins == pytest.approx(0.4915, abs=0.003)
    assert found.standard_error < 0.001
    assert not found.notes


@pytest.mark.parametrize(
    ("system", "games", "bans"),
    [("lookahead", {"final": 5, "default": 1}, ()), ("standard", 1, (Ban({1, 4}, range(2, 3)),))],
)
def test_odds_agree_with_every_course_of_the_real_event(system, games, bans):
    mean, variance = random_prior(6, 11)
    event = with_priors(mean, variance).with_constraints(bans=bans)
    options, strengths = Options(system, games_per_tie=games), sobol_strengths(mean, variance)
    titles, found = every_course(event, strengths, options), odds(event, options, system)
    slack = 3.5 * found.standard_error
    assert column(found, lambda row: row.reaches[-1]) == pytest.approx(titles.mean(0), abs=slack)
    best_wins = titles[np.arange(len(titles)), strengths.argmax(axis=1)].mean()
    assert found.best_wins == pytest.approx(best_wins, abs=slack)


@pytest.mark.parametrize("listed", [True, False])
def test_the_games_of_a_tie_in_progress_count_for_the_score_and_for_strength(listed):
    """The outsider leads 2-1 in a best of five, and hosts the fourth game."""
    games = [win(1, 1, 2), win(1, 2, 1), Game(1, 1, 2, 0, 1)]
    games += [Game(1, 2, 1, status=GameStatus.OPEN), Game(1, 1, 2, status=GameStatus.OPEN)] * listed
    event = with_priors([0.5, 0], [0.4, 0.6], games=tuple(games))
    found = odds(event, Options(games_per_tie=5, home_advantage=0.3))
    lead = np.linspace(-8, 8, 4000)
    at_home, away = ndtr(lead + 0.3), ndtr(lead - 0.3)
    weights = np.exp(-((lead - 0.5) ** 2) / 2) * at_home * (1 - away) * (1 - at_home)
    favourite = column(found, lambda row: row)[0]
    assert favourite.reaches[0] == pytest.approx(
        np.average(away * at_home, weights=weights), abs=0.003
    )
    assert favourite.best == pytest.approx(np.average(lead > 0, weights=weights), abs=0.003)


def test_a_round_that_is_not_searched_is_named_with_its_error():
    event = with_priors(*random_prior(16, 1))
    found = odds(event, OPTIONS, "lookahead", paired(event, "knockout"), quick=True)
    assert any("points too low" in note for note in found.notes)
