from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import kendalltau

from pairwatch.cli.views.swiss import study_json, study_lines
from pairwatch.core.analysis.swiss import simulate
from pairwatch.core.analysis.swiss.estimates import favour
from pairwatch.core.analysis.swiss.metrics import kendall_tau, metrics_of
from pairwatch.core.analysis.swiss.trial import Trial, before_round_one
from pairwatch.core.errors import InputError
from pairwatch.core.model import Ban
from pairwatch.core.options import Options
from pairwatch.core.strength.outcomes import chances
from support.swiss_events import written_event

SWISS = Options(system="swiss")


def test_tau_is_kendalls_with_ties_drawn_by_lot():
    first, second = np.random.default_rng(0).normal(size=(2, 300))
    assert kendall_tau(first, first + second) == pytest.approx(kendalltau(first, first + second)[0])
    assert kendall_tau(np.array([1.0, 1, 0]), np.array([3.0, 2, 1])) == pytest.approx(2 / 3)


def test_favour_finds_a_planted_share_and_its_error_is_the_true_scatter():
    random = np.random.default_rng(0)

    def study():
        strength, unearned, noise = random.normal(size=(3, 40, 12))
        unearned -= strength / 2
        table = 2 * strength + 0.6 * unearned + noise
        return favour(
            np.array([np.cov(each) for each in zip(strength, unearned, table, strict=True)])
        )

    studies = [study() for _ in range(200)]
    values = [each.value for each in studies]
    assert np.mean(values) == pytest.approx(0.3, abs=0.005)
    assert np.mean([each.error for each in studies]) == pytest.approx(np.std(values), rel=0.15)


def test_results_follow_the_model():
    event = written_event(2, planned_rounds=1, matches=True, boards=40_000)
    trial = Trial.of(event, np.array([0.5, 0]), np.random.default_rng(0))
    (game,) = trial.played(replace(SWISS, home_advantage=0.1)).games
    win, draw, _ = chances(np.array([0.6]), 0.35)
    assert game.home_points / 40_000 == pytest.approx(win[0] + draw[0] / 2, abs=0.006)


def test_an_event_is_marked_as_on_paper():
    event = written_event(4, "1>3 4<2", "1<2 3=4", planned_rounds=3)
    metrics = metrics_of(Trial(event, np.array([4.0, 3, 2, 1]), np.zeros(0)), event, SWISS)
    assert metrics.tables["points"][:2] == pytest.approx((2 / 6, 0))  # the order is 2, 1, 4, 3
    assert metrics.rounds == (0, 0, 0.5, False)


def test_a_system_is_not_affected_by_its_company_and_ratings_alone_have_favour_one():
    event = written_event(9, "1>2 3=4")
    both = simulate(event, Options(), ["ladder", "swiss"], 12, seed=3)
    alone = simulate(event, Options(), ["swiss"], 12, seed=3)
    gain = both.systems["swiss"] - alone.systems["swiss"]
    assert not gain.tables["llsm"]["tau"].terms.any()
    assert both.ratings["favour"].value == pytest.approx(1)
    gaps = {name: each.rounds["score_gap"].value for name, each in both.systems.items()}
    assert gaps["ladder"] > gaps["swiss"]


def test_an_event_that_runs_out_of_pairings_is_counted_and_one_that_cannot_start_is_refused():
    event = written_event(4, planned_rounds=3, bans=(Ban(frozenset({1, 2})),))
    study = simulate(event, Options(), ["swiss"], 3, seed=0)
    assert study.systems["swiss"].rounds["finished"].value == 0
    with pytest.raises(InputError, match="fewer than two"):
        simulate(written_event(1), Options(), ["swiss"], 3, seed=0)
    assert before_round_one(written_event(32)).planned_rounds == 7


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("size", "runs"), [(2, 1), (8, 4)])
def test_an_unrated_field_is_reported_without_favour(size, runs):
    event = written_event(size, rated=False)
    study = simulate(event, Options(), ["swiss", "dutch"], runs, 1)
    lines, found = study_lines(study, event, runs, 1), study_json(study, runs, 1)
    assert found["ratings"]["tau"]["value"] == 0
    assert found["systems"]["swiss"]["rankings"]["points"]["favour"] is None
    assert "swiss less dutch" in "\n".join(lines)
