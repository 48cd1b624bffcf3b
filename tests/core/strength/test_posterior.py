from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_ndtr, ndtr

from pairwatch.core.errors import InputError
from pairwatch.core.model import Game
from pairwatch.core.options import Options
from pairwatch.core.strength import graph, posterior
from pairwatch.core.strength.evidence import evidence_of
from pairwatch.core.strength.outcomes import log_cdf_and_slope
from pairwatch.core.strength.posterior import posterior_of
from pairwatch.core.strength.priors import prior_of
from support.swiss_events import written_event

EVENT = written_event(4, "1<2 3=4", "4>1 2=3", "1>3 2<4")
OPTIONS = Options(rating_uncertainty=200)


def test_perfectly_correlated_entrants_keep_their_distance():
    twins = np.diag([0.5, 0.5, 0.3, 0.3])
    twins[0, 1] = twins[1, 0] = 0.5
    event = EVENT.with_priors(covariance=tuple(map(tuple, twins)))
    found = posterior_of(event, OPTIONS)
    shift = found.mean - prior_of(event, OPTIONS).mean
    assert shift[0] == pytest.approx(shift[1], abs=1e-6) and abs(shift[0]) > 0.05
    assert found.covariance()[0] == pytest.approx(found.covariance()[1], abs=1e-6)


def likelihood(strengths):
    total = 1.0
    for game in EVENT.games:
        lead = strengths[..., game.home - 1] - strengths[..., game.away - 1] + 0.1
        win, loss = ndtr(lead - 0.35), ndtr(-lead - 0.35)
        draw = ndtr(0.35 - abs(lead)) - ndtr(-0.35 - abs(lead))
        total = total * {1: win, 0.5: draw, 0: loss}[game.home_points]
    return total


def with_priors(event, means, variances):
    priors = zip(event.entrants, means, variances, strict=True)
    return replace(event, entrants=tuple(replace(e, mu=m, variance=v) for e, m, v in priors))


def test_mean_and_covariance_agree_with_direct_integration():
    prior = prior_of(EVENT, OPTIONS)
    nodes, weights = np.polynomial.hermite_e.hermegauss(18)
    grid = np.indices((18,) * 4).reshape(4, -1).T
    strengths = prior.mean + np.sqrt(prior.variance) * nodes[grid]
    mass = weights[grid].prod(axis=1) * likelihood(strengths)
    found = posterior_of(EVENT, OPTIONS)
    # Laplace gives the mode, which may lie a few Elo from the mean.
    assert found.mean == pytest.approx(np.average(strengths, 0, mass), abs=0.025)
    assert found.covariance() == pytest.approx(np.cov(strengths.T, aweights=mass, ddof=0), abs=0.01)


def test_mean_is_the_mode():
    prior = prior_of(EVENT, OPTIONS)

    def depth(x):
        return ((x - prior.mean) ** 2 / prior.variance).sum() / 2 - np.log(likelihood(x))

    assert posterior_of(EVENT, OPTIONS).mean == pytest.approx(
        minimize(depth, prior.mean).x, abs=1e-5
    )


def test_both_inverses_agree(monkeypatch):
    found = posterior_of(EVENT, OPTIONS)
    general = found.covariance()
    monkeypatch.setattr(graph, "SPARSE_FROM", 0)
    monkeypatch.setattr(graph, "STRIP_ROWS", 3)
    assert found.covariance() == pytest.approx(general, abs=1e-12)


def test_normal_tail_agrees_with_scipy():
    x = np.array([-1e4, -100, -30.01, -29.99, -5, 0, 3, 40])
    value, slope = log_cdf_and_slope(x)
    assert value == pytest.approx(log_ndtr(x), rel=1e-12, abs=1e-15)
    assert slope == pytest.approx(np.exp(-(x**2) / 2 - log_ndtr(x)) / np.sqrt(2 * np.pi))


def test_forfeits_and_byes_are_not_evidence():
    event = written_event(5, "2+1 3x4 5")
    prior, found = prior_of(event, OPTIONS), posterior_of(event, OPTIONS)
    assert found.mean == pytest.approx(prior.mean)
    assert found.covariance() == pytest.approx(np.diag(prior.variance))


def test_a_draw_counts_against_white_only_where_colours_are_known():
    event = written_event(2, "1=2", rated=False)
    white, black = posterior_of(event, OPTIONS).mean
    assert white < 0 < black
    unknown = replace(event, games=(replace(event.games[0], sides_known=False),))
    assert posterior_of(unknown, OPTIONS).mean == pytest.approx([0, 0])


@pytest.mark.parametrize("threshold", [0, 0.35, 3])
def test_extreme_priors_converge_and_certain_entrants_stay_put(threshold):
    random = np.random.default_rng(0)
    for _ in range(100):
        means = random.normal(size=4) * random.choice([1, 30, 5000])
        variances = random.choice([0, 1e-12, 1e-3, 1, 1e4, 1e30], size=4)
        found = posterior_of(
            with_priors(EVENT, means, variances), Options(draw_threshold=threshold)
        )
        assert np.isfinite(found.mean).all()
        assert (found.mean == means)[variances == 0].all()
        assert (found.covariance().diagonal() <= variances * (1 + 1e-9)).all()


def test_failing_to_converge_raises(monkeypatch):
    monkeypatch.setattr(posterior, "MOST_STEPS", 1)
    with pytest.raises(InputError, match="did not converge"):
        posterior_of(EVENT, OPTIONS)


def test_a_match_counts_as_its_boards():
    options = Options(home_advantage=0)
    match = replace(written_event(2), games=(Game(1, 1, 2, 3, 1),), matches=True).with_rules(
        boards=4
    )
    games = written_event(2, "1>2", "1>2", "1=2", "1=2")
    assert posterior_of(match, options).mean == pytest.approx(posterior_of(games, options).mean)


def test_sports_scores_count_by_margin_and_not_as_hundreds_of_games():
    scores = [(101, 100), (90, 100), (110, 100), (160, 60), (0, 0), (100, 90)]
    games = tuple(Game(number, 1, 2, *score) for number, score in enumerate(scores, 1))
    found = evidence_of(replace(written_event(2, chess=False), games=games, matches=True), OPTIONS)
    assert found.lead == pytest.approx([0.55, -1, 1, 2, 0, 1])
    assert found.draws == pytest.approx([0.45, 0, 0, 0, 1, 0])
