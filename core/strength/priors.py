"""Each entrant's strength before the event, as a normal distribution in model units."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from math import sqrt

import numpy as np

from pairwatch.core.arrays import Bools, Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Entrant, RatingScale, Tournament
from pairwatch.core.options import Options
from pairwatch.core.ratings import as_elo, rd_as_elo
from pairwatch.core.seeding import ELO_PER_UNIT, stated_strength

WHITE_ADVANTAGE = 0.1
UNRATED_UNCERTAINTY = 200.0  # Elo, where too few are rated to show the field's spread
_UNRATED_SHARE = 0.75  # of the standard deviation of the field's ratings
_FEWEST_FOR_SPREAD = 3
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
    """Turn ratings into priors, or the seeds if nobody is rated."""
    stated = [stated_strength(entrant, event.priors.scale) for entrant in event.entrants]
    known = sorted((mean for mean in stated if mean is not None), reverse=True)
    means = np.array(_with_unrated(event, stated, known) if known else _from_seeds(event))
    if not event.priors.covariance:
        unrated = _unrated_uncertainty(event, known, options)
        usual = (unrated if mean is None else options.rating_uncertainty for mean in stated)
        scales = repeat(event.priors.scale)
        return Prior(means, np.array(list(map(_variance, event.entrants, scales, usual))))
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
    """The variance of the home advantage, which is 0 unless that was fitted."""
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


def _with_unrated(
    event: Tournament, stated: Sequence[float | None], known: Sequence[float]
) -> list[float]:
    """Everyone's mean, from the `known` ones, which are in falling order.

    An unrated entrant stands at the field's lower quartile. A wide prior centred on the field
    would hand such entrants the knockout byes ahead of the seeds. Someone whom a ranking leaves
    out stands behind all who are in it, and an unrated third seed at the third best rating.
    """
    if event.priors.scale in (RatingScale.POINTS, RatingScale.RANK):
        doubling = as_elo(2, event.priors.scale) - as_elo(1, event.priors.scale)
        unrated = known[-1] - abs(doubling) / ELO_PER_UNIT
    else:
        # Not `np.quantile`, which imports all of `numpy.ma`.
        unrated = float(np.interp(0.75 * (len(known) - 1), range(len(known)), known))

    def assumed(seed: int | None) -> float:
        return known[min(seed, len(known)) - 1] if seed else unrated

    entrants = zip(event.entrants, stated, strict=True)
    return [assumed(entrant.seed) if mean is None else mean for entrant, mean in entrants]


def _from_seeds(event: Tournament) -> list[float]:
    """Means that take each seed for a rank: a band's middle, and the unseeded as a last band."""
    sharing = Counter(entrant.seed for entrant in event.entrants)
    last = {seed: seed + count - 1 for seed, count in sharing.items() if seed}
    if not last:
        return [0.0] * len(event.entrants)
    for entrant in event.entrants:
        if entrant.seed and entrant.seed_to:
            last[entrant.seed] = max(last[entrant.seed], entrant.seed_to)
    ranks: dict[int | None, float] = {seed: (seed + end) / 2 for seed, end in last.items()}
    ranks[None] = max(last.values()) + (1 + sharing[None]) / 2
    means = [as_elo(ranks[entrant.seed], RatingScale.RANK) for entrant in event.entrants]
    middle = sum(means) / len(means)
    return [(mean - middle) / ELO_PER_UNIT for mean in means]


def _unrated_uncertainty(event: Tournament, known: Sequence[float], options: Options) -> float:
    """In Elo: a share of the rated entrants' spread, and no less than their own uncertainty."""
    if options.unrated_uncertainty is not None:
        return options.unrated_uncertainty
    if not known and any(entrant.seed for entrant in event.entrants):
        return options.rating_uncertainty
    if len(known) < _FEWEST_FOR_SPREAD:
        return UNRATED_UNCERTAINTY
    return max(_UNRATED_SHARE * float(np.std(known)) * ELO_PER_UNIT, options.rating_uncertainty)


def _variance(entrant: Entrant, scale: RatingScale | None, usual: float) -> float:
    if entrant.variance is not None:
        return entrant.variance
    rd = rd_as_elo(entrant, scale)
    return ((usual if rd is None else rd) / ELO_PER_UNIT) ** 2
