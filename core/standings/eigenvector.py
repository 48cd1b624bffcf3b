"""The eigenvector method for incomplete matrices (Csató 2013, Section 2).

The missing entries are chosen to minimise the largest eigenvalue. At that minimum each equals
z[i] / z[j] for one vector z, so there are n unknowns. Scaled by z the matrix is all ones except
where a pair met: a product with it costs one pass over the games, and nothing in it overflows.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pairwatch.core.arrays import Floats, Ints, totals
from pairwatch.core.errors import PairwatchError
from pairwatch.core.standings.graph import least_widest_gap, solve_laplacian
from pairwatch.core.standings.llsm import llsm_log_weights
from pairwatch.core.standings.ratios import Comparisons

_MOST_NEWTON_STEPS = 500
_REMEMBERED_STEPS = 30
_MOST_HALVINGS = 40
_MOST_POWER_STEPS = 10_000
_STEP_TOLERANCE = 1e-10
_VECTOR_TOLERANCE = 1e-14
_ROUNDING = 1e-12
_UNSETTLED = "The eigenvector method did not converge on these results."
_REMEDY = "Use the method llsm, or a milder scale or win ratio."


class NoConvergence(PairwatchError):
    """The search for the least eigenvalue did not settle."""


@dataclass(frozen=True, slots=True)
class _Completion:
    """The scaled matrix for one z, with each known entry's share of its eigenvalue."""

    log_z: Floats
    lambda_max: float
    right: Floats
    forward: Floats
    backward: Floats

    @property
    def descent(self) -> Floats:
        """How fast log lambda_max falls as each pair's log z[first] - log z[second] grows."""
        return self.forward - self.backward


def em_log_weights(comparisons: Comparisons) -> tuple[Floats, float]:
    """Return the logarithm of the Perron vector, and lambda_max, on a connected graph."""
    met = comparisons.merged()
    current = _complete(met, llsm_log_weights(met))
    history: deque[tuple[Floats, Floats]] = deque(maxlen=_REMEMBERED_STEPS)
    for _ in range(_MOST_NEWTON_STEPS):
        if _has_settled(met, current):
            return current.log_z + np.log(current.right), current.lambda_max
        step = _corrected_step(met, current, history)
        previous, current = current, _line_search(met, current, step)
        moved, descent_change = current.log_z - previous.log_z, previous.descent - current.descent
        if met.gaps(moved) @ descent_change > 0:
            history.append((moved, descent_change))
    raise NoConvergence(_UNSETTLED, _REMEDY)


def _has_settled(met: Comparisons, at: _Completion) -> bool:
    """Whether the uncorrected step is negligible. A bound mostly saves working it out."""
    equations = met, at.forward + at.backward, at.descent
    if least_widest_gap(*equations) >= _STEP_TOLERANCE:
        return False
    return bool(np.abs(met.gaps(solve_laplacian(*equations))).max() < _STEP_TOLERANCE)


def _corrected_step(
    met: Comparisons, at: _Completion, history: Sequence[tuple[Floats, Floats]]
) -> Floats:
    """The L-BFGS step, with the weighted Laplacian as the first guess at the Hessian.

    The Laplacian alone overstates the curvature where most pairs have met, and then crawls.
    """
    descent, shares = at.descent, []
    for moved, descent_change in reversed(history):
        gaps = met.gaps(moved)
        shares.append(gaps @ descent / (gaps @ descent_change))
        descent = descent - shares[-1] * descent_change
    step = solve_laplacian(met, at.forward + at.backward, descent)
    for (moved, descent_change), share in zip(history, reversed(shares), strict=True):
        step += (
            share - met.gaps(step) @ descent_change / (met.gaps(moved) @ descent_change)
        ) * moved
    return step


def _line_search(met: Comparisons, start: _Completion, step: Floats) -> _Completion:
    """Halve the step until it goes downhill and does not overshoot far.

    Close to the minimum the eigenvalue's change is lost in rounding, but its slope is not.
    """
    step = step / max(1.0, float(np.abs(met.gaps(step)).max()))
    for _ in range(_MOST_HALVINGS):
        trial = _complete(met, start.log_z + step)
        downhill = trial.lambda_max <= start.lambda_max * (1 + _ROUNDING)
        if downhill and (trial.descent + start.descent / 2) @ met.gaps(step) >= 0:
            return trial
        step = step / 2
    raise NoConvergence(_UNSETTLED, _REMEDY)


def _complete(met: Comparisons, log_z: Floats) -> _Completion:
    misfit = met.log_ratio - met.gaps(log_z)
    rows, columns = np.concatenate([met.first, met.second]), np.concatenate([met.second, met.first])
    above_one = np.expm1(np.concatenate([misfit, -misfit]))
    lambda_max, right = _perron(met.size, rows, columns, above_one)
    _, left = _perron(met.size, columns, rows, above_one)
    shares = left[rows] * (1 + above_one) * right[columns] / (lambda_max * (left @ right))
    forward, backward = np.split(shares, 2)
    return _Completion(log_z, lambda_max, right, forward, backward)


def _perron(size: int, rows: Ints, columns: Ints, above_one: Floats) -> tuple[float, Floats]:
    """Power iteration on a matrix of ones plus the given entries."""
    vector = np.full(size, 1 / size)
    for _ in range(_MOST_POWER_STEPS):
        extra = totals(rows, above_one * vector[columns], size)
        excess = float(extra.sum())
        # Shifting by the eigenvalue's excess over n damps the swings that cycles of wins cause.
        image = 1 + extra + abs(excess) * vector
        vector, previous = image / image.sum(), vector
        if np.abs(vector - previous).max() < _VECTOR_TOLERANCE * vector.max():
            return size + excess, vector
    raise NoConvergence(_UNSETTLED, _REMEDY)
