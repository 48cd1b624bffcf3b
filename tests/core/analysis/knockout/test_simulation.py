import numpy as np
import pytest
from scipy.special import ndtr
from scipy.stats import binomtest

from pairwatch.core.analysis.knockout.play import Games
from pairwatch.core.analysis.knockout.ruled import Ruled
from pairwatch.core.analysis.knockout.simulation import (
    Study,
    entry_list,
    model_of,
    simulate,
    simulate_event,
)
from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.model import Ban, Pin
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.draw import draw_of
from pairwatch.core.pairing.systems import SYSTEMS
from support.draws import EXAMPLE_2, best_wins, boards, paired, played, random_prior, ties
from support.knockouts import with_priors


def best_share(event, system, runs=100_000, **options):
    return simulate(model_of(event, Options(**options)), [system], runs, 0).shares(system)[0]


def test_the_papers_second_example():
    systems = ["knockout", "lookahead", "standard"]
    study = simulate(model_of(with_priors(*EXAMPLE_2), Options()), systems, 100_000, 1)
    assert [study.shares(one)[0] for one in systems] == pytest.approx(
        [0.579, 0.592, 0.592], abs=0.005
    )
    assert study.difference("lookahead", "knockout").p_value < 1e-6
    assert study.difference("lookahead", "standard") == (0, 0, 1)


def test_byes_and_a_correlated_prior_agree_with_brute_force():
    rng = np.random.default_rng(3)
    mean, root = np.linspace(0.5, 0, 6), rng.normal(0, 0.5, (6, 2))
    event = with_priors(mean, [1] * 6, covariance=tuple(map(tuple, root @ root.T)))
    strengths = mean + rng.standard_normal((100_000, 2)) @ root.T
    truth = best_wins(strengths, [0, None, 3, 4, 1, None, 2, 5])
    assert best_share(event, "standard") == pytest.approx(truth, abs=0.005)


def test_series_and_home_advantage_reach_the_games():
    event, game = with_priors([0.3, 0], [0, 0]), ndtr(0.3)
    series = best_share(event, "hwang", games_per_tie=3)
    assert series == pytest.approx(game**2 * (3 - 2 * game), abs=0.005)
    assert best_share(event, "knockout", home_advantage=0.4) == pytest.approx(ndtr(0.7), abs=0.005)


@pytest.mark.parametrize("system", ["knockout", "lookahead", "fixed", "standard", "hwang"])
def test_a_simulated_event_is_paired_as_the_real_system_pairs_it(system):
    start, rng = with_priors(*random_prior(7, 6)), np.random.default_rng(0)
    model = model_of(start, Options())
    games = Games(model, model.prior.sample(4, rng), rng.standard_normal((3, 4, 8)))
    draw = draw_of(system, model)
    history = list(games.rounds(draw, draw.opening(4, rng), rng))
    for run in range(4):
        event = start
        for winners, losers, _ in history:
            pairing, ids = paired(event, system), set(winners[run] + 1)
            met = zip(winners[run] + 1, losers[run] + 1, strict=True)
            assert boards(pairing) == ties(*(pair for pair in met if pair[1] <= 7))
            event = played(event, pairing, lambda one, other, ids=ids: one if one in ids else other)


def test_neither_the_workers_nor_the_other_systems_change_a_result():
    model = model_of(with_priors(*random_prior(6, 0)), Options())
    alone = simulate(model, ["random"], 25_000, 5, workers=1)
    pooled = simulate(model, ["schwenk", "knockout", "random"], 25_000, 5, workers=2)
    assert pooled.shares("random") == alone.shares("random")
    assert simulate(model, ["random"], 25_000, 6).shares("random") != alone.shares("random")


def test_mcnemars_test_counts_the_events_on_which_two_systems_differ():
    study = Study(("a", "b"), 100, np.array([[52], [44]]), np.array([[52, 40], [40, 44]]))
    gain, error, p_value = study.difference("a", "b")
    assert gain == 0.08
    assert error == pytest.approx(np.std([1] * 12 + [-1] * 4 + [0] * 84) / 10)
    assert p_value == pytest.approx(binomtest(4, 16).pvalue)


@pytest.mark.parametrize("system", ["knockout", "lookahead", "standard", "hwang"])
@pytest.mark.parametrize("pin", [Pin(1, 3, 2), Pin(1, 7, None)])
def test_bans_and_pins_are_kept_as_the_real_system_keeps_them(system, pin):
    bans = (Ban(frozenset((1, 4, 5)), range(1, 3)), Ban(frozenset((2, 6)), range(1, 3)))
    start = with_priors(*random_prior(7, 6)).with_constraints(bans=bans, pins=(pin,))
    knockout, rng = entry_list(start, Options()), np.random.default_rng(0)
    games = Games(knockout.model, knockout.model.prior.sample(4, rng), rng.normal(size=(3, 4, 8)))
    draw = Ruled(draw_of(system, knockout.model), knockout)
    history = list(games.rounds(draw, draw.opening(4, rng), rng))
    for run in range(4):
        event = start
        for winners, losers, _ in history:
            ids = set(winners[run] + 1)
            try:
                pairing = paired(event, system)
            except NoLegalPairing:
                break
            met = zip(winners[run] + 1, losers[run] + 1, strict=True)
            assert boards(pairing) == ties(*(pair for pair in met if pair[1] <= 7))
            event = played(event, pairing, lambda one, other, ids=ids: one if one in ids else other)
        assert event.games


@pytest.mark.parametrize("system", [name for name, system in SYSTEMS.items() if system.draw])
def test_rules_reach_the_figures_of_every_system(system):
    """The best must beat the second, and then whoever else reaches the final."""
    event = with_priors([1, 0.9, 0, 0], [0] * 4)
    for rules in (
        {"pins": (Pin(1, 1, 2),)},
        {"bans": (Ban(frozenset((1, 3))), Ban(frozenset((1, 4))))},
    ):
        study = simulate_event(event.with_constraints(**rules), Options(), [system], 20_000)
        assert study.shares(system)[0] == pytest.approx(ndtr(0.1) * ndtr(1), abs=0.012)


@pytest.mark.parametrize("system", ["knockout", "standard", "random"])
def test_a_pinned_bye_that_leaves_the_bracket_unfilled_adds_a_round(system):
    event = with_priors([0.5, 0, 0, 0], [0] * 4).with_constraints(
        pins=(Pin(1, 2, None), Pin(1, 3, None))
    )
    share = simulate_event(event, Options(), [system], 20_000).shares(system)[0]
    byes_later = 1 / 3 if system == "random" else 1
    games = byes_later * ndtr(0.5) ** 2 + (1 - byes_later) * ndtr(0.5) ** 3
    assert share == pytest.approx(games, abs=0.012)


def test_each_round_has_its_own_length():
    event, game = with_priors([0.4, 0, 0, 0], [0] * 4), ndtr(0.4)
    share = best_share(event, "standard", games_per_tie={"default": 1, "final": 3})
    assert share == pytest.approx(game * game**2 * (3 - 2 * game), abs=0.005)


def test_rules_travel_to_other_processes():
    event = with_priors(*random_prior(6, 0)).with_constraints(bans=(Ban(frozenset((3, 6))),))
    alone, pooled = (
        simulate_event(event, Options(), ["hwang"], 12_000, workers=workers) for workers in (1, 2)
    )
    assert pooled.shares("hwang") == alone.shares("hwang")
