"""A Swiss game's utility: how far its likely result moves the deciding table towards form."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss.rules import expected_rounds, win_value
from pairwatch.core.standings.bayes import estimate
from pairwatch.core.standings.official import deciding_method
from pairwatch.core.standings.ratios import log_ratios
from pairwatch.core.strength.belief import believed_fit
from pairwatch.core.strength.evidence import Evidence, evidence_of
from pairwatch.core.strength.form import form, performance_gap
from pairwatch.core.strength.graph import GameGraph
from pairwatch.core.strength.outcomes import edge, fisher_information
from pairwatch.core.strength.posterior import log_likelihood
from pairwatch.core.strength.priors import prior_of

LEAST_STEERED = 0.25  # the share of the rounds, at no trust in the ratings
ROUND_VARIANCE = 0.25  # what one more round adds to the variance of the scores, in wins
PULL = 0.02  # in games


@dataclass(frozen=True, slots=True)
class Steering:
    """To first order, the expected fall in the squared gap between the table and form.

    A game moves two entrants apart by its result, less what the table already expects of it.
    Call it with the rows and columns wanted.
    """

    strength: Floats
    shortfall: Floats
    standing: Floats  # the table expects the difference of two of these; zero in a points table
    draw_threshold: float
    method: str = "official"
    belief: float = 1.0  # in the ratings

    def __call__(self, rows: slice, columns: slice) -> Floats:
        favoured = edge(self.strength[rows, None] - self.strength[columns], self.draw_threshold)
        surprise = favoured - (self.standing[rows, None] - self.standing[columns])
        return surprise * (self.shortfall[rows, None] - self.shortfall[columns])

    def expected_score(self, row: int, column: int) -> float:
        return 0.5 + float(edge(self.strength[row] - self.strength[column], self.draw_threshold))


@dataclass(frozen=True, slots=True)
class BayesSteering(Steering):
    """The expected fall in the squared error of the strength table, by one Kalman step.

    `standing` is that table. Its errors are taken as independent, each with `shortfall` for its
    mean and `variance` about that. With no shortfall this is the A-optimal design.
    """

    variance: Floats = field(kw_only=True)
    unit: float = field(kw_only=True)  # keeps the utilities clear of their rounding

    def __call__(self, rows: slice, columns: slice) -> Floats:
        first, second = self.variance[rows, None], self.variance[columns]
        ahead, behind = self.shortfall[rows, None], self.shortfall[columns]
        lead, error = self.standing[rows, None] - self.standing[columns], ahead - behind
        information = fisher_information(lead, self.draw_threshold)
        gain = information / (1 + information * (first + second))
        corrected = 2 * error * (first * ahead - second * behind)
        learnt = (first**2 + second**2) * (1 - gain * error**2)
        return gain * (corrected + learnt) / self.unit


def first_steered_round(rounds: int, trust: float) -> int:
    """The first of the closing rounds, which alone are paired by the utility.

    Earlier, form is little more than the rating, and later pairings by score undo the gain.
    """
    steered = round(rounds * (LEAST_STEERED + (1 - LEAST_STEERED) * trust))
    return max(2, rounds + 1 - max(steered, 1))


def steering_for(event: Tournament, options: Options) -> Steering | None:
    """The next round's utility, or None while the seeds still decide."""
    trust, threshold = options.trust_ratings, options.draw_threshold
    if event.last_round + 1 < first_steered_round(expected_rounds(event), trust):
        return None
    method = deciding_method(options)
    evidence = evidence_of(event, options)
    belief, prior, posterior = believed_fit(prior_of(event, options), evidence, threshold)
    graph, information = posterior.graph, posterior.graph.degree()
    slope = graph.net(log_likelihood(posterior.mean, evidence, threshold).slope)
    gap = performance_gap(posterior.mean - prior.mean, slope, information)
    form_at = partial(form, prior.mean, graph.deviation**2, gap, information)
    if method == "bayes":
        return _for_bayes(event, options, form_at, posterior.mean, belief)
    forms = form_at(trust)
    if method != "official":
        standing = least_squares(event, options, evidence)
        wanted = _standardised(forms) * standing.std()
        return Steering(posterior.mean, wanted - standing, standing, threshold, method, belief)
    scores = np.array([event.scores[entrant.id] for entrant in event.entrants], dtype=float)
    wins = scores / (win_value(event) or 1)
    lacking = shortfall(forms, wins, trust)
    return Steering(posterior.mean, lacking, np.zeros_like(wins), threshold, method, belief)


def _for_bayes(
    event: Tournament,
    options: Options,
    form_at: Callable[[float], Floats],
    strength: Floats,
    belief: float,
) -> BayesSteering:
    table = estimate(event, options)
    standing, graph = table.posterior.mean, table.posterior.graph
    if table.field_spread is None:
        wanted = form_at(1.0)  # the table itself trusts the ratings
    else:
        wanted = _standardised(form_at(options.trust_ratings)) * standing.std()
    variance = graph.deviation**2 / (1 + graph.deviation**2 * graph.degree())
    return BayesSteering(
        strength,
        wanted - standing,
        standing,
        options.draw_threshold,
        "bayes",
        belief,
        variance=variance,
        unit=float(np.mean(variance**2)) or 1.0,
    )


def least_squares(event: Tournament, options: Options, evidence: Evidence) -> Floats:
    """LLSM's log weights, scaled so that the greatest win is a half.

    A slight pull towards zero gives them a value even before the games link everyone.
    """
    games = [game for game in event.games if game.played]
    greatest, *results = log_ratios([Game(0, 0, 0, 1, 0), *games], event.matches, options)
    deviation = np.full(len(event.entrants), PULL**-0.5)
    graph = GameGraph(deviation, evidence.home, evidence.away, np.ones(len(games)))
    return graph.solve(graph.net(np.array(results) / (2 * greatest))) / PULL


def shortfall(forms: Floats, wins: Floats, trust: float) -> Floats:
    """The centred score that each form suggests after this round, less the one held now.

    Points in hand cancel within a score group. Between groups they count up to double, so that a
    float is not an easy game for a highly rated leader.
    """
    suggested: Floats = _standardised(forms) * np.sqrt(wins.var() + ROUND_VARIANCE)
    return suggested - (2 - trust) * (wins - float(wins.mean()))


def _standardised(values: Floats) -> Floats:
    return (values - float(values.mean())) / max(float(values.std()), 1e-6)
