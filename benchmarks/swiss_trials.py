"""The invented fields on which the Swiss systems are compared."""

import pickle
from dataclasses import dataclass, replace

import numpy as np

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
        return self.drawn(seed, number)[0]

    def drawn(self, seed, number):
        """A trial, and the deviation in Elo with which each of its strengths was drawn."""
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
        return Trial.of(event, strength, random), doubt


def played(trials, options, store=None):
    """Each trial's finished event. A file given as `store` keeps the games, so a run can resume."""
    kept = pickle.loads(store.read_bytes()) if store and store.exists() else []
    for trial in trials[len(kept) :]:
        event = trial.played(options)
        kept.append((event.games, event.byes))
        if store and (len(kept) % 50 == 0 or len(kept) == len(trials)):
            store.write_bytes(pickle.dumps(kept))
    return [
        replace(trial.event, games=games, byes=byes)
        for trial, (games, byes) in zip(trials, kept, strict=False)
    ]
