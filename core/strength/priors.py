"""Each entrant's strength before the event, as a normal distribution in model units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

import numpy as np

from pairwatch.core.arrays import Bools, Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.options import Options
from pairwatch.core.seeding import ELO_PER_UNIT, stated_strength

WHITE_ADVANTAGE = 0.1
LARGEST_PRIOR = 1e12  # far past any real rating, and far short of overflow
_LEAST_EIGENVALUE = 1e-13  # of the largest, so that identical entrants share the chance to be best
_ROUNDING = 1e-3  # the most that writing down an entry may have cost it, at a variance of 1


@dataclass(frozen=True)
class Prior:
    """Arrays in the order of `Tournament.entrants`. A mean times `ELO_PER_UNIT` is a rating."""

    mean: Floats
    variance: Floats
    covariance: Floats | None = None  # unset for independent strengths

    def among(self, places: Sequence[int]) -> "Prior":
        """The prior of some of the entrants, in the order given."""
        chosen = np.array(places, dtype=np.int64)
        covariance = None if self.covariance is None else self.covariance[np.ix_(chosen, chosen)]
        return Prior(self.mean[chosen], self.variance[chosen], covariance)

    def sample(self, count: int, generator: "np.random.Generator") -> Floats:
        """Draws of all the strengths, one to a row."""
        return self.from_normals(generator.standard_normal((count, len(self.mean))))

    def from_normals(self, normals: Floats) -> Floats:
        """Turn rows of independent standard normal numbers into rows of strengths."""
        if self.covariance is None:
            return self.mean + normals * np.sqrt(self.variance)
        return self.mean + normals @ self.root

    @cached_property
    def root(self) -> Floats:
        """Cholesky's upper factor, found through the eigenvalues so that singular ones work."""
        matrix = np.diag(self.variance) if self.covariance is None else self.covariance
        values, vectors = np.linalg.eigh(matrix)
        spreads = np.sqrt(np.maximum(values, _LEAST_EIGENVALUE * values[-1]))
        upper: Floats = np.linalg.qr((vectors * spreads).T).R
        return upper * np.where(upper.diagonal() < 0, -1.0, 1.0)[:, None]


def prior_of(event: Tournament, options: Options) -> Prior:
    """Turn ratings into priors.

    An unrated entrant stands at the field's lower quartile. A wide prior centred on the field
    would hand such entrants the knockout byes ahead of the seeds.
    """
    stated = [stated_strength(entrant) for entrant in event.entrants]
    known = [mean for mean in stated if mean is not None]
    unrated_mean = float(np.quantile(known, 0.25)) if known else 0.0
    means = np.array([unrated_mean if mean is None else mean for mean in stated])
    if not event.priors.covariance:
        return Prior(means, np.array([_variance(entrant, options) for entrant in event.entrants]))
    matrix = checked_covariance(
        event.priors.covariance, [entrant.name for entrant in event.entrants]
    )
    variances = matrix.diagonal().copy()
    correlated = np.count_nonzero(matrix) > np.count_nonzero(variances)
    return Prior(means, variances, matrix if correlated else None)


def checked_covariance(rows: Sequence[Sequence[float]], names: Sequence[str]) -> Floats:
    """The rows as a symmetric array, or an error that says why they are not a covariance."""
    if len(rows) != len(names) or any(len(row) != len(names) for row in rows):
        raise _no_covariance("it needs one row and one column for each entrant")
    matrix: Floats = np.array(rows, dtype=float)
    variances = matrix.diagonal()
    _refuse_any(~(np.abs(matrix) < LARGEST_PRIOR), names, "the entry for {} is out of range")
    _refuse_any(np.diag(variances < 0), names, "the variance of {} is negative")
    slack = _ROUNDING * min(variances.max(), 1.0)
    _refuse_any(np.abs(matrix - matrix.T) > slack, names, "the two entries for {} differ")
    beyond = np.abs(matrix) > np.sqrt(np.outer(variances, variances)) + slack
    _refuse_any(beyond, names, "the entry for {} is more than their variances allow")
    matrix = (matrix + matrix.T) / 2
    if np.linalg.eigvalsh(matrix)[0] < -slack * sqrt(len(names)):
        raise _no_covariance(
            "its correlations contradict one another (it is not positive semi-definite)"
        )
    return matrix


def home_advantage(event: Tournament, options: Options) -> float:
    if options.home_advantage is not None:
        return options.home_advantage
    if event.priors.advantage:
        return event.priors.advantage[0]
    return WHITE_ADVANTAGE if event.chess and not event.matches else 0.0


def advantage_variance(event: Tournament, options: Options) -> float:
    """Only a fitted advantage is uncertain."""
    fitted = event.priors.advantage
    return fitted[1] if fitted and options.home_advantage is None else 0.0


def _refuse_any(faults: Bools, names: Sequence[str], complaint: str) -> None:
    if faults.any():
        places = dict.fromkeys(np.argwhere(faults)[0])
        raise _no_covariance(complaint.format(" and ".join(names[place] for place in places)))


def _no_covariance(cause: str) -> InputError:
    return InputError(
        f"The matrix is not a covariance: {cause}.",
        "Correct it, or export it again with more decimal places.",
    )


def _variance(entrant: Entrant, options: Options) -> float:
    if entrant.variance is not None:
        return entrant.variance
    unrated = stated_strength(entrant) is None
    usual = options.unrated_uncertainty if unrated else options.rating_uncertainty
    return ((usual if entrant.rd is None else entrant.rd) / ELO_PER_UNIT) ** 2
