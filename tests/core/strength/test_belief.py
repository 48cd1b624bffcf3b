from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from pairwatch.core.analysis.swiss.trial import Trial
from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss import pair_swiss
from pairwatch.core.strength.priors import prior_of
from support.swiss_events import written_event


@pytest.mark.parametrize(("shuffled", "usual"), [(False, "counted"), (True, "not counted")])
def test_ratings_are_set_aside_when_the_games_contradict_them(shuffled, usual):
    event, found = written_event(24, planned_rounds=4), Counter()
    for seed in range(10):
        random = np.random.default_rng(seed)
        strength = prior_of(event, Options()).sample(1, random)[0]
        trial = Trial.of(event, random.permutation(strength) if shuffled else strength, random)
        played = replace(trial.played(Options(system="swiss")), planned_rounds=5)
        notes = " ".join(pair_swiss(played, Options()).notes)
        found["not counted" if "have no weight" in notes else notes or "counted"] += 1
    assert found[usual] >= 8
