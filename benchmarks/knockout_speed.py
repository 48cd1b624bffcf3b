"""CPU seconds for the first round of a knockout, after imports. `--largest` adds 9,999 entrants."""

import sys
import time
from dataclasses import replace

import numpy as np

from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout import pair_knockout


def field(size, correlated=False):
    random = np.random.default_rng(size)
    mean, variance = random.normal(0, 0.5, size), np.exp(random.uniform(np.log(0.01), 0, size))
    entrants = (Entrant(n + 1, f"P{n}", mu=mean[n], variance=variance[n]) for n in range(size))
    event = Tournament(entrants=tuple(entrants))
    if not correlated:
        return event
    factors = random.normal(0, 0.2, (size, 4))
    return replace(event, covariance=tuple(map(tuple, np.diag(variance) + factors @ factors.T)))


def crowded(size):
    """Ratings within 100 Elo, and 15% unrated: few boards are near-ties."""
    random = np.random.default_rng(size)
    ratings = np.where(random.random(size) < 0.15, 0, random.integers(1500, 1600, size)).tolist()
    entrants = (Entrant(n, f"P{n}", rating or None) for n, rating in enumerate(ratings, 1))
    return Tournament(entrants=tuple(entrants), chess=True)


def report(title, event, **options):
    start = time.process_time()
    pair_knockout(event, Options(**options))
    print(f"{title:32}{time.process_time() - start:7.2f} s", flush=True)


if __name__ == "__main__":
    pair_knockout(field(5, correlated=True), Options())
    report("128", field(128))
    report("128, best of 7", field(128), games_per_tie=7)
    report("128, correlated", field(128, correlated=True))
    report("1,024", field(1024))
    report("1,024, best of 7", field(1024), games_per_tie=7)
    report("1,024, correlated", field(1024, correlated=True))
    if "--largest" in sys.argv:
        report("9,999, crowded", crowded(9999))
