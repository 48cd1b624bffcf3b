"""Multidimensional scaling on an interval scale (Csató 2013, Section 6).

Distances on the map follow a + b * distance as closely as they can, by Kruskal's stress.
"""

from dataclasses import dataclass

import numpy as np

from pairwatch.core.analysis.comparison.distances import euclidean
from pairwatch.core.arrays import Floats

_MOST_STEPS = 2000
_TOLERANCE = 1e-10


@dataclass(frozen=True, slots=True)
class Map:
    points: tuple[tuple[float, float], ...]  # centred, with the widest spread along x
    stress: float  # Kruskal's formula 1; 0 is a perfect map
    rsq: float  # the share of the distances' variance that the map shows


def interval_map(distances: Floats) -> Map:
    """Start from classical scaling, and lower the stress by Guttman transforms (SMACOF)."""
    size = len(distances)
    if not distances.any():
        return Map(((0.0, 0.0),) * size, 0.0, 1.0)
    pairs = np.triu_indices(size, 1)
    given, points = distances[pairs], _classical(distances)
    for _ in range(_MOST_STEPS):
        shown = euclidean(points)[pairs]
        wanted = _disparities(given, shown)
        wanted *= np.linalg.norm(given) / np.linalg.norm(wanted)
        pull = np.zeros_like(distances)
        pull[pairs] = np.divide(wanted, shown, out=np.zeros_like(shown), where=shown > _TOLERANCE)
        pull += pull.T
        points, previous = (np.diag(pull.sum(axis=1)) - pull) @ points / size, points
        if np.abs(points - previous).max() < _TOLERANCE:
            break
    shown = euclidean(points)[pairs]
    stress = np.linalg.norm(shown - _disparities(given, shown)) / np.linalg.norm(shown)
    varied = min(given.std(), shown.std()) > _TOLERANCE
    rsq = float(np.corrcoef(given, shown)[0, 1] ** 2) if varied else 1.0
    return Map(tuple((x, y) for x, y in _upright(points).tolist()), float(stress), rsq)


def _classical(distances: Floats) -> Floats:
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    points: Floats = vectors[:, -2:] * np.sqrt(np.maximum(values[-2:], 0))
    return points


def _disparities(given: Floats, shown: Floats) -> Floats:
    """The rising line in `given` that is nearest to `shown` and nowhere below zero."""
    above = given - given.min()
    level = np.full_like(shown, shown.mean())
    if above.max() <= _TOLERANCE:
        return level
    slope, least = np.polyfit(above, shown, 1)
    if least < 0:
        slope, least = above @ shown / (above @ above), 0.0
    return least + slope * above if slope > 0 else level


def _upright(points: Floats) -> Floats:
    """Turn to the principal axes, with the first ranking on the left and above."""
    turned: Floats = points @ np.linalg.svd(points, full_matrices=False)[2].T
    return turned * np.where(turned[0] * [-1, 1] < 0, -1.0, 1.0)
