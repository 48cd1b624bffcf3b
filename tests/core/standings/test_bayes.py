"""The standings by posterior strength, against sampling of the exact posterior."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtr

from pairwatch.core.model import Entrant, Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.standings import bayes
from pairwatch.core.standings.table import standings
from support.ranked import event_of, shuffled_event

BAYES = Options(method="bayes")


def exact_draws(event, count=400_000):
    """Draw ratings' errors, and resample them by the chance of the results."""
    dice = np.random.default_rng(1)
    elo = dice.normal([one.rating for one in event.entrants], 120, (count, len(event.entrants)))
    chance = np.ones(count)
    for game in event.games:
        lead = (elo[:, game.home - 1] - elo[:, game.away - 1]) / ELO_PER_UNIT + 0.1
        win, loss = ndtr(lead - 0.35), ndtr(-lead - 0.35)
        chance *= {1: win, 0.5: 1 - win - loss, 0: loss}[game.home_points]
    return elo[dice.choice(count, 100_000, p=chance / chance.sum())]


def test_strengths_intervals_and_chances_are_those_of_the_exact_posterior():
    event = shuffled_event(6, 4, seed=3)
    draws = exact_draws(event)
    ranks = (-draws).argsort().argsort() + 1
    for row in standings(event, BAYES).rows:
        own, places = draws[:, row.id - 1], ranks[:, row.id - 1]
        assert row.value == pytest.approx(own.mean(), abs=5)
        assert row.value_interval == pytest.approx(np.quantile(own, [0.05, 0.95]), abs=8)
        assert row.chance_best == pytest.approx((places == 1).mean(), abs=0.02)
        best, worst = row.rank_interval
        assert (places < best).mean() < 0.06 and (places <= best).mean() > 0.04
        assert (places > worst).mean() < 0.06 and (places >= worst).mean() > 0.04


def test_the_shortcut_for_large_fields_is_close_to_the_full_covariance(monkeypatch):
    event = shuffled_event(300, 7)
    full = standings(event, BAYES).rows
    monkeypatch.setattr(bayes, "MOST_CORRELATED", 10)
    for exact, row in zip(full, standings(event, BAYES).rows, strict=True):
        assert row.value_interval == pytest.approx(exact.value_interval, abs=1)
        assert row.rank_interval == pytest.approx(exact.rank_interval, abs=8)
        assert row.chance_best == pytest.approx(exact.chance_best, abs=0.02)


def test_the_seed_decides_the_draws():
    event = shuffled_event(6, 3)
    assert standings(event, BAYES) == standings(event, BAYES)
    assert standings(event, BAYES) != standings(event, replace(BAYES, seed=1))


def test_without_ratings_only_the_games_count():
    entrants = Entrant(1, "Master", 2500), Entrant(2, "Novice", 1200), Entrant(3, "Absent", 2800)
    event = Tournament(entrants=entrants, games=(Game(1, 1, 2, 0, 1),))
    assert [row.id for row in standings(event, BAYES).rows] == [1, 2, 3]
    novice, master, absent = standings(event, replace(BAYES, use_ratings=False)).rows
    assert (novice.id, absent.value, absent.chance_best) == (2, None, None)
    assert novice.value == pytest.approx(-master.value)
    assert novice.chance_best + master.chance_best == pytest.approx(1)


def test_equals_known_exactly_share_the_rank_and_the_chance():
    entrants = tuple(Entrant(id_, f"P{id_}", 1800, rd=0) for id_ in (1, 2))
    rows = standings(Tournament(entrants=entrants), BAYES).rows
    assert [(row.rank, row.rank_interval) for row in rows] == [(1, (1, 2))] * 2
    assert rows[0].chance_best == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("size", [0, 1])
def test_tiny_fields(size):
    assert [row.chance_best for row in standings(event_of(size), BAYES).rows] == [1] * size


@pytest.mark.parametrize(("spread", "share"), [(100, 0.95), (200, 0.9), (400, 0.83)])
def test_how_often_intervals_hold_the_truth_in_an_unrated_field(spread, share):
    dice, paired = np.random.default_rng(0), shuffled_event(300, 11)
    truth = dice.normal(0, spread, 301)
    games = []
    for game in paired.games:
        lead = (truth[game.home] - truth[game.away]) / ELO_PER_UNIT + 0.1 + dice.normal()
        points = 0.5 if abs(lead) < 0.35 else float(lead > 0)
        games.append(replace(game, home_points=points, away_points=1 - points))
    rows = standings(event_of(300, *games, chess=True), BAYES).rows
    inside = [row.value_interval[0] < truth[row.id] < row.value_interval[1] for row in rows]
    assert np.mean(inside) == pytest.approx(share, abs=0.04)
