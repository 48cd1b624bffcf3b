"""Every explanation's terms must come to the number in the table."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize

from pairwatch.core.model import Bye, ByeKind, Game
from pairwatch.core.options import Options
from pairwatch.core.standings.explanation import Explainer
from pairwatch.core.standings.table import Ranker
from support.ranked import event_of, shuffled_event

kinds = pytest.mark.parametrize("matches", [False, True])


def explainer_of(event, options):
    return Explainer(Ranker.of(event, options))


def explanations(event, options):
    explainer = explainer_of(event, options)
    return [explainer.of(row.id) for row in explainer.table.rows]


def terms_of(account):
    return [term.numbers[-1] for term in account.terms if term.counted]


@kinds
@pytest.mark.parametrize("colour_term", [False, True])
def test_an_llsm_weight_is_the_mean_opponent_plus_the_mean_result(matches, colour_term):
    every = explanations(
        shuffled_event(11, 5, 1, matches), Options(method="llsm", colour_term=colour_term)
    )
    unscaled = np.exp([np.mean(terms_of(one.accounts[0])) for one in every])
    assert unscaled / unscaled.sum() == pytest.approx([one.row.value for one in every])


@kinds
@pytest.mark.parametrize("use_ratings", [False, True])
def test_a_strength_is_its_start_plus_each_games_pull(matches, use_ratings):
    options = Options(method="bayes", use_ratings=use_ratings)
    for one in explanations(shuffled_event(11, 5, 2, matches), options):
        assert sum(terms_of(one.accounts[0])) == pytest.approx(one.row.value, abs=1e-3)


def test_em_terms_are_a_row_of_the_best_completed_matrix():
    results = [(1, 2, 1), (2, 3, 0.5), (3, 4, 1), (4, 1, 1)]
    event = event_of(4, *(Game(n, a, b, p, 1 - p) for n, (a, b, p) in enumerate(results, 1)))

    def completed(missing):
        logs = np.zeros((4, 4))
        logs[0, 2], logs[1, 3] = missing
        for home, away, points in results:
            logs[home - 1, away - 1] = np.log(2) * (2 * points - 1)
        return np.exp(logs - logs.T)

    best = completed(minimize(lambda x: np.linalg.eigvals(completed(x)).real.max(), [0, 0]).x)
    values, vectors = np.linalg.eig(best)
    weights = vectors[:, values.real.argmax()].real
    row = best[0] * weights / weights.sum()
    (account,) = explainer_of(event, Options(method="em")).of(1).accounts
    assert terms_of(account) == pytest.approx(row[[1, 3, 0, 2]], abs=1e-4)


def test_tie_breaks_show_their_terms_and_what_was_cut():
    options = Options(method="official", tiebreaks=("BH/C1", "SB", "LLSM"))
    for one in explanations(shuffled_event(20, 4, 5), options):
        buchholz, berger, llsm = one.accounts
        assert (sum(terms_of(buchholz)), sum(terms_of(berger)), llsm.value) == one.row.tiebreaks
        assert [term.counted for term in buchholz.terms].count(False) == 1


def test_the_neighbours_say_what_decided():
    games = Game(1, 1, 2, 1, 0), Game(1, 3, 4, 1, 0), Game(2, 1, 3, 0.5, 0.5), Game(2, 2, 4, 1, 0)
    options = Options(method="official", tiebreaks=("WIN", "BH"))
    assert explainer_of(event_of(4, *games), options).of(3).neighbours == (
        "Behind P1 on the tie-break BH, 1.5 to 2.5. "
        "BH means Buchholz (the opponents' points, added up).",
        "Ahead of P2 on points, 1½ to 1.",
    )
    level = explainer_of(event_of(4, *games), replace(options, tiebreaks=("WIN",)))
    assert level.of(1).neighbours == ("Level with P3.",)


def test_a_neighbour_names_the_opponent_whose_points_were_adjusted():
    """P4 leaves after round 1, and FIDE counts the round that they miss as a draw."""
    games = Game(1, 1, 3, 1, 0), Game(1, 2, 4, 1, 0), Game(2, 1, 2, 0.5, 0.5), Game(2, 5, 3, 1, 0)
    byes = Bye(1, 5, ByeKind.ZERO), Bye(2, 4, ByeKind.ABSENT)
    event = replace(event_of(5, *games), byes=byes)
    behind, _ = explainer_of(event, Options(tiebreaks=("BH",))).of(1).neighbours
    assert behind.startswith("Behind P2 on the tie-break BH, 1.5 to 2. ")
    assert behind.endswith(" For P2, P4 counts as 0.5, not 0, because of unplayed rounds.")


@pytest.mark.parametrize("method", ["llsm", "em", "bayes"])
def test_an_entrant_without_a_game_is_told_so(method):
    idle = explainer_of(event_of(3, Game(1, 1, 2, 1, 0)), Options(method=method)).of(3)
    assert "without a game" in idle.accounts[0].rule
    assert "without a game" in idle.neighbours[0]
