"""The graph of who met whom: its separate groups, and its Laplacian equations."""

import numpy as np

from pairwatch.core.arrays import Floats, totals
from pairwatch.core.standings.ratios import Comparisons

_MOST_STEPS = 400
_RELATIVE_RESIDUAL = 1e-13


def count_groups(met: Comparisons) -> int:
    """Count the groups that no chain of comparisons links."""
    leader = np.arange(met.size)
    while not np.array_equal(first := leader[met.first], second := leader[met.second]):
        np.minimum.at(leader, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(leader, above := leader[leader]):
            leader = above
    return int(np.count_nonzero(leader == np.arange(met.size)))


def solve_laplacian(met: Comparisons, weight: Floats, flow: Floats) -> Floats:
    """Find the centred x whose weight * (x[first] - x[second]) nets out as `flow` does.

    The graph must be connected. Conjugate gradients take a few dozen steps on a tournament's
    graph, which a factorisation would fill in. They are slow only on long thin graphs, and
    those factorise cheaply.
    """
    residual = _net(met, flow)
    residual -= residual.mean()
    degree = _degree(met, weight)
    solution, direction = np.zeros(met.size), residual / degree
    error = residual @ direction
    enough = error * _RELATIVE_RESIDUAL**2
    for _ in range(_MOST_STEPS):
        if error <= enough:
            return solution - float(solution.mean())
        image = _net(met, weight * met.gaps(direction))
        length = error / (direction @ image)
        solution += length * direction
        residual -= length * image
        residual -= residual.sum() / met.size  # or rounding leaves the equations unsolvable
        scaled = residual / degree
        error, previous = residual @ scaled, error
        direction = scaled + error / previous * direction
    return _solve_by_factorising(met, weight, _net(met, flow))


def least_widest_gap(met: Comparisons, weight: Floats, flow: Floats) -> float:
    """Some pair's gap in the solution of `solve_laplacian` is at least this wide."""
    return float((np.abs(_net(met, flow)) / _degree(met, weight)).max())


def _degree(met: Comparisons, weight: Floats) -> Floats:
    return totals(met.first, weight, met.size) + totals(met.second, weight, met.size)


def _net(met: Comparisons, flow: Floats) -> Floats:
    return totals(met.first, flow, met.size) - totals(met.second, flow, met.size)


def _solve_by_factorising(met: Comparisons, weight: Floats, net: Floats) -> Floats:
    # Imported here, since loading SciPy takes far longer than ranking an ordinary event.
    from scipy.sparse import csc_array
    from scipy.sparse.linalg import spsolve

    rows = np.concatenate([met.first, met.second, met.first, met.second])
    columns = np.concatenate([met.first, met.second, met.second, met.first])
    laplacian = csc_array((np.concatenate([weight, weight, -weight, -weight]), (rows, columns)))
    solution = np.zeros(met.size)
    solution[1:] = spsolve(laplacian[1:, 1:], net[1:], permc_spec="MMD_AT_PLUS_A")
    return solution - float(solution.mean())
