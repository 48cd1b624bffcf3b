"""Csató's (2013) weights on arrays. Entrants are numbered from 0."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pairwatch.api.arrays import (
    checked_size,
    event_of_games,
    numbers,
    refuse_any,
    require_one_order,
)
from pairwatch.api.checks import checked_options
from pairwatch.api.conversion import typed
from pairwatch.core.analysis.comparison import distances
from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.options import DEFAULTS, Options
from pairwatch.core.standings.eigenvector import em_log_weights
from pairwatch.core.standings.graph import count_groups
from pairwatch.core.standings.llsm import llsm_log_weights, normalised
from pairwatch.core.standings.ratios import Comparisons, check_scale, log_ratios

Scale = str | Sequence[float]
_RECIPROCAL = 0.02  # in logarithms: enough for 1/3 written as 0.33
_LARGEST_RATIO = 1e12
_MISSING = "Give a positive ratio, or 0 for a missing one, as numpy.nan_to_num does."


class Eigenvector(NamedTuple):
    weights: Floats
    lambda_max: float


class Distances(NamedTuple):
    spearman: Floats
    tau: Floats


def llsm(
    size: int,
    games: ArrayLike,
    *,
    matches: bool = False,
    scale: Scale = DEFAULTS.scale,
    win_ratio: float = DEFAULTS.win_ratio,
) -> Floats:
    """Logarithmic least squares weights of `size` entrants (Csató 2013, Section 2).

    They minimise the sum over the games of (log ratio - log w[i] + log w[j])², and add up to 1.
    A row of `games` is (winner, loser) or (home, away, home points, away points). A win is the
    ratio `win_ratio`. With `matches`, the margin is read on `scale`: "A" to "D" of the paper's
    Table 1, or four ratios of your own.
    """
    return normalised(llsm_log_weights(_linked(_of_games(size, games, matches, scale, win_ratio))))


def llsm_from_matrix(ratios: ArrayLike) -> Floats:
    """Logarithmic least squares weights of an incomplete matrix (Csató 2013, Section 2).

    `ratios[i, j]` is how many times better i is than j. A missing one is 0, None or masked.
    """
    return normalised(llsm_log_weights(_linked(_of_matrix(ratios))))


def em(
    size: int,
    games: ArrayLike,
    *,
    matches: bool = False,
    scale: Scale = DEFAULTS.scale,
    win_ratio: float = DEFAULTS.win_ratio,
) -> Eigenvector:
    """The eigenvector method's weights and eigenvalue (Csató 2013, Section 2).

    The missing entries of `ratio_matrix` are chosen to minimise its largest eigenvalue, whose
    eigenvector is scaled to add up to 1. The arguments are those of `llsm`.
    """
    return _eigenvector(_of_games(size, games, matches, scale, win_ratio))


def em_from_matrix(ratios: ArrayLike) -> Eigenvector:
    """The eigenvector method (Csató 2013, Section 2) on a matrix as in `llsm_from_matrix`."""
    return _eigenvector(_of_matrix(ratios))


def ratio_matrix(
    size: int,
    games: ArrayLike,
    *,
    matches: bool = False,
    scale: Scale = DEFAULTS.scale,
    win_ratio: float = DEFAULTS.win_ratio,
) -> Floats:
    """The incomplete pairwise comparison matrix (Csató 2013, Section 2), with 0 where none met.

    A pair that met more than once has the geometric mean. The arguments are those of `llsm`.
    """
    met = _of_games(size, games, matches, scale, win_ratio).merged()
    matrix = np.eye(met.size)
    matrix[met.first, met.second] = np.exp(met.log_ratio)
    matrix[met.second, met.first] = np.exp(-met.log_ratio)
    return matrix


def rank_distances(ranks: ArrayLike) -> Distances:
    """Spearman's rho and the tau of Csató (2013, Definition 1) between each two rows.

    Each row is a ranking of the same entrants, in which the lowest number is the best. Tied
    entrants get the mean of their places. Tau is the distance between the ranks' logarithms.
    """
    rows = numbers(ranks, "ranks", 2)
    if min(rows.shape) < 2:
        raise InputError(f"ranks has the shape {rows.shape}.", "Give two rows of two, or more.")
    if isinstance(ranks, list | tuple):
        require_one_order("the rows of ranks", *ranks)
    refuse_any((rows == rows[:, :1]).all(axis=1), rows, "ranks", "Give one that is not all level.")
    places = np.array([distances.mid_ranks(row) for row in rows])
    return Distances(distances.spearman(places), distances.tau(places))


def _eigenvector(met: Comparisons) -> Eigenvector:
    logs, lambda_max = em_log_weights(_linked(met))
    return Eigenvector(normalised(logs), lambda_max)


def _linked(met: Comparisons) -> Comparisons:
    if (groups := count_groups(met)) > 1:
        raise InputError(
            f"The entrants form {groups:,} separate groups, which cannot be compared.",
            "Add results that link them, or weigh each group by itself.",
        )
    return met


def _of_games(
    size: int, games: ArrayLike, matches: bool, scale: Any, win_ratio: float
) -> Comparisons:
    size = checked_size(size, "size")
    event = event_of_games(size, games, matches)
    if not isinstance(scale, str):
        scale = typed(scale, tuple[float, float, float, float], "scale")
    named: dict[str, Any] = {"scale" if isinstance(scale, str) else "ratios": scale}
    options = checked_options(Options(win_ratio=typed(win_ratio, float, "win_ratio"), **named))
    check_scale(options)
    sides = np.array([(game.home, game.away) for game in event.games], np.int64).reshape(-1, 2)
    first, second = sides.T.copy()
    return Comparisons(size, first, second, log_ratios(event.games, event.matches, options))


def _of_matrix(given: Any) -> Comparisons:
    matrix = numbers(_with_zeros(given), "ratios", 2, on_nan=_MISSING)
    size = checked_size(len(matrix), "The number of rows of ratios")
    if matrix.shape != (size, size):
        raise InputError(f"ratios has the shape {matrix.shape}.", "Give a square matrix.")
    require_one_order("the rows and columns of ratios", given)
    known = matrix != 0
    extreme = known & ((matrix < 1 / _LARGEST_RATIO) | (matrix > _LARGEST_RATIO))
    refuse_any(extreme, matrix, "ratios", "Give one from 1e-12 to 1e12, or 0 for a missing one.")
    logs, both = np.log(matrix, out=np.zeros_like(matrix), where=known), known & known.T
    remedy = "Make [j, i] the reciprocal of [i, j], and the diagonal 1."
    refuse_any(both & (np.abs(logs + logs.T) > _RECIPROCAL), matrix, "ratios", remedy)
    first, second = np.nonzero(np.triu(known | known.T, 1))
    log_ratio = (logs[first, second] - logs[second, first]) / (1 + both[first, second])
    return Comparisons(size, first, second, log_ratio)


def _with_zeros(given: Any) -> Any:
    """A matrix with 0 in place of None and of masked entries."""
    if np.ma.isMaskedArray(given):
        return given.filled(0)
    if hasattr(given, "ndim") and np.asarray(given).dtype == object:
        given = np.asarray(given).tolist()
    if isinstance(given, list | tuple):
        return [0 if item is None else _with_zeros(item) for item in given]
    return given
