"""The Bayesian utility of a Swiss game: how far its likely result moves the table towards form."""

from dataclasses import dataclass

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss.rules import expected_rounds, win_value
from pairwatch.core.strength.evidence import evidence_of
from pairwatch.core.strength.form import form, performance_gap
from pairwatch.core.strength.outcomes import edge
from pairwatch.core.strength.posterior import fit, log_likelihood
from pairwatch.core.strength.priors import prior_of

LEAST_STEERED = 0.25  # the share of the rounds, at no trust in the ratings
ROUND_VARIANCE = 0.25  # what one more round adds to the variance of the scores, in wins


@dataclass(frozen=True, slots=True)
class Steering:
    """To first order, the expected fall in the squared gap between the table and form.

    Call it with the rows and columns wanted.
    """

    strength: Floats
    shortfall: Floats
    draw_threshold: float

    def __call__(self, rows: slice, columns: slice) -> Floats:
        favoured = edge(self.strength[rows, None] - self.strength[columns], self.draw_threshold)
        return favoured * (self.shortfall[rows, None] - self.shortfall[columns])

    def expected_score(self, row: int, column: int) -> float:
        return 0.5 + float(edge(self.strength[row] - self.strength[column], self.draw_threshold))


def first_steered_round(rounds: int, trust: float) -> int:
    """Only the closing rounds are steered.

    Earlier, form is little more than the rating, and later pairings by score undo the gain.
    """
    steered = round(rounds * (LEAST_STEERED + (1 - LEAST_STEERED) * trust))
    return max(2, rounds + 1 - max(steered, 1))


def steering_for(event: Tournament, options: Options) -> Steering | None:
    """The next round's utility, or None while the seeds still decide."""
    trust, threshold = options.trust_ratings, options.draw_threshold
    if event.last_round + 1 < first_steered_round(expected_rounds(event), trust):
        return None
    prior, evidence = prior_of(event, options), evidence_of(event, options)
    posterior = fit(prior, evidence, threshold)
    graph, information = posterior.graph, posterior.graph.degree()
    slope = graph.net(log_likelihood(posterior.mean, evidence, threshold).slope)
    gap = performance_gap(posterior.mean - prior.mean, slope, information)
    forms = form(prior.mean, graph.deviation**2, gap, information, trust)
    scores = np.array([event.scores[entrant.id] for entrant in event.entrants], dtype=float)
    wins = scores / (win_value(event) or 1)
    return Steering(posterior.mean, shortfall(forms, wins, trust), threshold)


def shortfall(forms: Floats, wins: Floats, trust: float) -> Floats:
    """The centred score that each form suggests after this round, less the one held now.

    Points in hand cancel within a score group. Between groups they count up to double, so that a
    float is not an easy game for a highly rated leader.
    """
    centred = forms - forms.mean()
    spread = max(float(centred.std()), 1e-6)
    suggested: Floats = centred / spread * np.sqrt(wins.var() + ROUND_VARIANCE)
    return suggested - (2 - trust) * (wins - float(wins.mean()))
