"""The array types of the numerical functions, and a sum that several of them need."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def totals(index: Ints, values: Floats, size: int) -> Floats:
    """Add up the values that belong to each index."""
    return np.asarray(np.bincount(index, values, size), dtype=np.float64)
