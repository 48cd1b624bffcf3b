"""The fields on which the knockout draws are measured."""

from pathlib import Path

import numpy as np

from pairwatch.cli.one_shot import open_job
from pairwatch.core.model import Entrant, Tournament

SCENARIOS = "ABCDEF"
_FOLDER = Path(__file__).parents[1] / "examples" / "glickman"


def scenario(letter: str) -> Tournament:
    return open_job([_FOLDER / f"{letter}.csv"]).event


def random_field(size: int, seed: int) -> Tournament:
    """Means N(0, 0.5²), and variances log-uniform from 0.01 to 1."""
    rng = np.random.default_rng(seed)
    priors = zip(rng.normal(0, 0.5, size), 10 ** rng.uniform(-2, 0, size), strict=True)
    entrants = (
        Entrant(id_, f"P{id_}", mu=mu, variance=variance)
        for id_, (mu, variance) in enumerate(priors, 1)
    )
    return Tournament(entrants=tuple(entrants))
