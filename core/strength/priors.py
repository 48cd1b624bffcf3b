"""Each entrant's strength before the event, as a normal distribution in model units."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.options import Options

ELO_PER_UNIT = 200 * sqrt(2)
WHITE_ADVANTAGE = 0.1


@dataclass(frozen=True, slots=True)
class Prior:
    """Arrays in the order of `Tournament.entrants`. A mean times `ELO_PER_UNIT` is a rating."""

    mean: Floats
    variance: Floats


def prior_of(event: Tournament, options: Options) -> Prior:
    """Turn ratings into priors.

    An unrated entrant stands at the field's lower quartile. A wide prior centred on the field
    would hand such entrants the knockout byes ahead of the seeds.
    """
    stated = [_stated_mean(entrant) for entrant in event.entrants]
    known = [mean for mean in stated if mean is not None]
    unrated_mean = float(np.quantile(known, 0.25)) if known else 0.0
    return Prior(
        mean=np.array([unrated_mean if mean is None else mean for mean in stated]),
        variance=np.array([_variance(entrant, options) for entrant in event.entrants]),
    )


def home_advantage(event: Tournament, options: Options) -> float:
    if options.home_advantage is not None:
        return options.home_advantage
    return WHITE_ADVANTAGE if event.chess and not event.matches else 0.0


def _stated_mean(entrant: Entrant) -> float | None:
    if entrant.mu is not None:
        return entrant.mu
    return entrant.rating / ELO_PER_UNIT if entrant.rating else None


def _variance(entrant: Entrant, options: Options) -> float:
    if entrant.variance is not None:
        return entrant.variance
    unrated = _stated_mean(entrant) is None
    usual = options.unrated_uncertainty if unrated else options.rating_uncertainty
    return ((usual if entrant.rd is None else entrant.rd) / ELO_PER_UNIT) ** 2
