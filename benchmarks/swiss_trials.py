"""The invented fields on which the Swiss systems are compared, played through TRF files."""

import pickle
from dataclasses import dataclass

import numpy as np

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.source import Source
from pairwatch.core.analysis.swiss.metrics import metrics_of
from pairwatch.core.analysis.swiss.trial import Trial
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.seeding import ELO_PER_UNIT


@dataclass(frozen=True)
class Setting:
    """Ratings are uniform around 1800. They are off by 60 Elo for 70%, and by 250 for the rest."""

    players: int
    rounds: int
    events: int
    spread: int = 800
    ratings: str = "kept"  # or "shuffled" among the players, "hidden", or "even": all off by 120

    def trial(self, seed, number):
        random = np.random.default_rng([seed, self.players, number])
        ratings = np.sort(1800 + self.spread * (random.random(self.players) - 0.5))[::-1].round()
        doubt = np.where(random.random(self.players) < 0.7, 60, 250)
        if self.ratings == "even":
            doubt = 120
        strength = random.normal(ratings, doubt) / ELO_PER_UNIT
        if self.ratings in ("shuffled", "hidden"):
            strength = random.permutation(strength)
        entrants = tuple(
            Entrant(place, f"Player {place}", None if self.ratings == "hidden" else rating)
            for place, rating in enumerate(ratings.tolist(), 1)
        )
        event = Tournament("Trial", entrants, chess=True, planned_rounds=self.rounds)
        return Trial.of(event, strength, random)


def through_trf(event):
    return registry.read(Source("trial.trf", registry.write(Report(event), "trf").data)).event


def played(trials, options, store=None):
    """Each trial's marks. A file given as `store` keeps them, so that a long run can resume."""
    metrics = pickle.loads(store.read_bytes()) if store and store.exists() else []
    for trial in trials[len(metrics) :]:
        metrics.append(metrics_of(trial, trial.played(options, through_trf), options))
        if store and (len(metrics) % 50 == 0 or len(metrics) == len(trials)):
            store.write_bytes(pickle.dumps(metrics))
    return metrics[: len(trials)]
