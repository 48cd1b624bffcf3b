from itertools import product

import numpy as np
import pytest
from scipy.special import ndtr

from pairwatch.core.model import Game, GameStatus
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import line_of, top_to_bottom
from pairwatch.core.pairing.knockout.lookahead.posterior import TiePosterior
from pairwatch.core.pairing.knockout.lookahead.profiles import Profiles, Samples
from pairwatch.core.pairing.knockout.lookahead.replanning import Replanner
from pairwatch.core.pairing.knockout.lookahead.rollouts import Plan, play_out
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results
from pairwatch.core.pairing.knockout.seeded import SeededKnockout
from pairwatch.core.pairing.knockout.series import ONE_GAME, TieFormat
from pairwatch.core.strength.priors import Prior
from support.draws import (
    EXAMPLE_2,
    all_trees,
    best_wins,
    boards,
    matchings,
    paired,
    random_prior,
    ties,
)
from support.knockouts import seeded, win, with_priors


def drawn(mean, variance, count=40_000):
    return np.random.default_rng(7).normal(mean, np.sqrt(variance), (count, len(mean)))


def profiles_of(strengths):
    best, weights = strengths.max(axis=1), np.full(len(strengths), 1 / len(strengths))
    return Profiles.counted([Samples(best[:, None] - strengths, best, weights)], ONE_GAME)


@pytest.mark.parametrize("options", [{}, {"effort": 2}, {"home_advantage": 0.01}])
def test_the_second_example_is_paired_for_the_whole_event(options):
    event = with_priors(*EXAMPLE_2)
    assert boards(paired(event, "knockout")) == ties((1, 3), (2, 4))
    pairing = paired(event, "lookahead", **options)
    assert boards(pairing) == ties((1, 4), (2, 3))
    assert float(pairing.notes[0].split("about ")[1][:4]) == pytest.approx(59.2, abs=1)


def test_the_papers_round_stays_when_nothing_is_gained():
    event = with_priors([0] * 8, [0.3] * 8)
    pairing = paired(event, "lookahead")
    assert boards(pairing) == boards(paired(event, "knockout"))
    assert "nothing better" in pairing.notes[0]


@pytest.mark.parametrize("size", [6, 16])
def test_profiles_and_rollouts_give_a_brackets_true_worth(size):
    strengths = drawn(*random_prior(size, 0))
    line = np.minimum(np.arange(1 << (size - 1).bit_length()), size)
    tree = [None if one == size else one for one in line[top_to_bottom(len(line))]]
    truth = best_wins(strengths, tree)
    assert profiles_of(strengths).title_chance(line) == pytest.approx(truth, abs=0.001)
    model = KnockoutModel(Prior(*random_prior(size, 0)))
    luck = np.random.default_rng(0).standard_normal(((size - 1).bit_length(), 40_000, size + 1))
    behind = strengths.max(axis=1, keepdims=True) - strengths
    chances = play_out(model, model.hosts, Plan(line), behind, luck)
    assert chances.mean() == pytest.approx(truth, abs=0.003)


def test_replanning_matches_a_list_of_every_result_and_sequel():
    strengths, pairs = drawn(*random_prior(8, 4)), [(0, 7), (1, 2), (3, 6), (4, 5)]
    truth = 0.0
    for results in product(*((pair, pair[::-1]) for pair in pairs)):
        weights = np.prod([ndtr(strengths[:, w] - strengths[:, to]) for w, to in results], axis=0)
        next_lines = all_trees([winner for winner, _ in results])
        truth += weights.mean() * max(best_wins(strengths, tree, weights) for tree in next_lines)
    planner = Replanner(profiles_of(strengths), 8)
    assert planner.title_chance(line_of(pairs, (), 8)) == pytest.approx(truth, abs=0.001)


def test_the_sequels_of_sixteen_are_worth_what_the_planner_says():
    model = KnockoutModel(Prior(*random_prior(16, 2)))
    strengths, line = drawn(model.prior.mean, model.prior.variance), np.arange(16)
    profiles = profiles_of(strengths)
    planner = Replanner(profiles, 16)
    luck = np.random.default_rng(0).standard_normal((4, 40_000, 17))
    behind = strengths.max(axis=1, keepdims=True) - strengths
    chances = play_out(model, model.hosts, Plan(line, planner.next_lines(line)), behind, luck)
    assert chances.mean() == pytest.approx(planner.title_chance(line), abs=0.003)
    assert planner.title_chance(line) > profiles.title_chance(line) + 0.01


@pytest.mark.parametrize("seed", range(2))
def test_the_fixed_bracket_is_the_best_of_all(seed):
    prior = random_prior(8, seed)
    profiles, places = profiles_of(drawn(*prior)), np.argsort(top_to_bottom(8))
    best = max(profiles.title_chance(np.array(tree)[places]) for tree in all_trees(list(range(8))))
    tree = np.array(paired(with_priors(*prior), "fixed").tree) - 1
    assert profiles.title_chance(tree[places]) > best - 0.0005


def test_a_host_with_its_own_tree_gets_evenly_spread_byes():
    event = with_priors([0.3, 0.2] + [0] * 10, [1.5] * 2 + [0.01] * 10)

    def quarters(event):
        tree = paired(event, "fixed").tree
        return {tree[start : start + 4].count(None) for start in range(0, 16, 4)}

    assert quarters(event) != {1}
    assert quarters(event.with_rules(fixed_tree=True)) == {1}


@pytest.mark.parametrize("seed", range(3))
def test_the_semi_finals_are_the_best_given_the_results(seed):
    prior, results = random_prior(8, seed), [(7, 0), (1, 6), (5, 2), (3, 4)]
    strengths = drawn(*prior, count=200_000)
    weights = np.prod([ndtr(strengths[:, w] - strengths[:, to]) for w, to in results], axis=0)
    title_chance = {
        frozenset(ties(*(np.array(pairs) + 1).tolist())): best_wins(
            strengths, sum(pairs, ()), weights
        )
        for pairs in matchings([winner for winner, _ in results])
    }
    event = with_priors(*prior, games=tuple(win(1, w + 1, to + 1) for w, to in results))
    assert (
        title_chance[frozenset(boards(paired(event, "lookahead")))]
        > max(title_chance.values()) - 0.001
    )


def test_belief_is_the_posterior_of_a_correlated_prior_with_sides_and_series():
    rng = np.random.default_rng(0)
    root = rng.normal(0, 0.5, (4, 3))
    prior = Prior(np.array([0.4, 0.1, 0, -0.3]), (root**2).sum(axis=1), root @ root.T)
    tie = TieFormat(games=3, advantage=0.6)
    history = [Results(*np.array(rows)) for rows in ([[3, 1], [0, 2], [1, -1]], [[3], [1], [-1]])]
    plain = prior.sample(400_000, rng).T
    truth = tie.win_chance(plain[3] - plain[0]) * (1 - tie.win_chance(plain[2] - plain[1]))
    truth *= 1 - tie.win_chance(plain[1] - plain[3])
    strengths, weights = TiePosterior(KnockoutModel(prior, tie), history).samples(
        rng.standard_normal((50_000, 4))
    )
    assert weights @ strengths == pytest.approx(plain @ truth / truth.sum(), abs=0.015)
    assert 1 / (weights**2).sum() > 35_000


def test_a_forfeit_is_no_evidence():
    event = seeded(4, Game(1, 1, 4, 0, 1), Game(1, 2, 3, 1, 0, GameStatus.FORFEIT))
    assert np.array(SeededKnockout(event, Options()).history).tolist() == [[[3], [0], [-1]]]


@pytest.mark.parametrize("variance", [0, 1e-9, 1e4])
def test_extreme_priors_still_get_a_round(variance):
    games = (win(1, 8, 1), win(1, 7, 2), win(1, 3, 6), win(1, 4, 5))
    event = with_priors([50, 2, 2, 1, 0, 0, 0, -50], [variance] * 8, games=games)
    assert set().union(*boards(paired(event, "lookahead"))) == {3, 4, 7, 8}


@pytest.mark.parametrize("size", [3, 5, 6, 8, 12])
def test_the_seeds_decide_among_the_unrated(size):
    event = with_priors([0] * size, [0.5] * size)
    usual, fixed = paired(event, "standard"), paired(event, "fixed")
    assert (boards(fixed), fixed.byes) == (boards(usual), usual.byes)
    assert boards(paired(event, "lookahead")) == boards(usual)
