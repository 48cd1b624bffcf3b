"""The dense inverse of a large, sparse, positive definite matrix.

Rows that share no entry are eliminated together, for as long as the rest stays sparse. Only that
rest takes cubic time, and after a few rounds of games it is a fraction of the field.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotri
from scipy.sparse import csr_array, diags_array

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.strength.graph import strips

DENSE_SHARE = 0.01  # of the cells; in a fuller matrix, too few rows share no entry


def sparse_inverse(diagonal: Floats, first: Ints, second: Ints, entries: Floats) -> Floats:
    """Each of the `entries` is added at (first, second) and at (second, first)."""
    size = len(diagonal)
    half = csr_array((entries, (first, second)), shape=(size, size))
    inverse = np.zeros((size, size))
    _fill(inverse, np.arange(size), csr_array(half + half.T + diags_array(diagonal)))
    return inverse


def _fill(inverse: Floats, places: Ints, matrix: csr_array) -> None:
    """Write the inverse of `matrix` into the rows and columns `places`, which hold zeros."""
    if not len(places):
        return
    if matrix.nnz >= DENSE_SHARE * len(places) ** 2:
        for place, row in zip(places, _dense_inverse(matrix.toarray()), strict=True):
            inverse[place, places] = row
        return
    apart = _unlinked(matrix)
    gone, kept, pivots = places[apart], places[~apart], matrix.diagonal()[apart]
    links = matrix[apart][:, ~apart]
    weights = csr_array(diags_array(-1 / pivots) @ links)
    _fill(inverse, kept, csr_array(matrix[~apart][:, ~apart] + links.T @ weights))
    # An eliminated row of the inverse is a weighted sum of the rows that it was linked to.
    weights = csr_array(
        (weights.data, kept[weights.indices], weights.indptr), shape=(len(gone), len(inverse))
    )
    for strip in strips(len(gone)):
        rows = weights[strip] @ inverse
        columns = np.ascontiguousarray(rows.T)
        inverse[np.ix_(kept, gone[strip])] = columns[kept]
        rows[:, gone] = (weights @ columns).T
        inverse[gone[strip]] = rows
    inverse[gone, gone] += 1 / pivots


def _unlinked(matrix: csr_array) -> Bools:
    """Rows of which no two share an entry, chosen from the emptiest up."""
    chosen = np.zeros(matrix.shape[0], dtype=bool)
    for row in np.argsort(np.diff(matrix.indptr), kind="stable"):
        chosen[row] = not chosen[matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]].any()
    return chosen


def _dense_inverse(matrix: Floats) -> Floats:
    """The matrix is overwritten: Cholesky in place needs a quarter of the memory."""
    # LAPACK works on the transpose, whose upper triangle is our lower one.
    factor, failed = dpotrf(matrix.T, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The precision matrix is not positive definite.")
    inverse: Floats = dpotri(factor, overwrite_c=True)[0].T
    for rows in strips(len(inverse)):
        inverse[rows, rows] += np.tril(inverse[rows, rows], -1).T
        inverse[rows, rows.stop :] = inverse[rows.stop :, rows].T
    return inverse
