"""Form: an estimate of strength that believes each rating only as far as the games bear it out.

Some ratings are taken to be nearly right and some far off. So a small gap between rating and
performance is mostly luck, and a large one mostly a wrong rating, which a single normal prior
would not see.
"""

import numpy as np

from pairwatch.core.arrays import Floats

# A rating's variance is the stated one times any of these, with equal chances.
VARIANCE_FACTORS = np.array([[0.4], [1.0], [2.5]]) ** 2
_NO_GAMES = 1e-9


def form(
    rating: Floats, variance: Floats, gap: Floats, information: Floats, trust: float
) -> Floats:
    """Move each rating towards its performance, which is `gap` above it.

    `information` is the performance's precision. At a trust of 1 this is the posterior mean, in
    which part of a wrong rating lives on. At 0 every move is stretched until, on average, the
    games count in full and the rating for nothing.
    """
    # The gap's variance, over that of luck alone.
    spread = 1 + VARIANCE_FACTORS * variance * information
    log_chance = -(np.log(spread) + gap**2 * information / spread) / 2
    chance = np.exp(log_chance - log_chance.max(axis=0))
    reach = (chance * VARIANCE_FACTORS / spread).sum(axis=0) / chance.sum(axis=0)
    believed = variance * information
    stretched = believed + 1 / VARIANCE_FACTORS.mean()
    moved: Floats = rating + gap * reach * (trust * believed + (1 - trust) * stretched)
    return moved


def performance_gap(shift: Floats, slope: Floats, information: Floats) -> Floats:
    """Performance less rating: one Newton step on each entrant's own games, opponents held still.

    The step starts at the posterior mean, `shift` above the rating, where the log likelihood has
    this `slope`.
    """
    return shift + slope / np.maximum(information, _NO_GAMES)
