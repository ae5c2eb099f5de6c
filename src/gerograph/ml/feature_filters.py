"""Chooses columns from a fold's training rows alone."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.memory import require_memory

MOST_CORRELATION = 0.99


def label_correlations(matrix: sparse.csr_array, positive: Mask) -> Floats:
    """Squared, which is the order of the F test. A constant column has 0."""
    values = sparse.csr_array(matrix, dtype=np.float64)
    squares = sparse.csr_array((values.data**2, values.indices, values.indptr), values.shape)
    even = np.full(len(positive), 1 / len(positive))
    mean_square = even @ squares
    spread = mean_square - (even @ values) ** 2
    covariance = (even * (positive - positive.mean())) @ values
    varies = spread > 1e-12 * mean_square
    found = np.zeros(len(spread))
    np.divide(covariance**2, spread * positive.var(), out=found, where=varies)
    return found


def most_telling(matrix: sparse.csr_array, positive: Mask, most: int, among: Integers) -> Integers:
    """The columns with the largest F statistics, the largest first."""
    return among[np.argsort(-label_correlations(matrix, positive)[among], kind="stable")[:most]]


def without_near_copies(matrix: sparse.csr_array, among: Integers) -> Integers:
    """Less the constant columns, and those that correlate at 0.99 or more with an earlier one."""
    require_memory(
        8 * len(among) * (len(among) + 4 * matrix.shape[0]),
        f"Correlating {len(among):,} features",
        "Use fewer features.",
    )
    values = matrix[:, among].toarray()
    varies = values.max(axis=0) > values.min(axis=0)
    unit = values[:, varies] - values[:, varies].mean(axis=0)
    unit = (unit / np.linalg.norm(unit, axis=0)).astype(np.float32)
    copies = np.triu(np.abs(unit.T @ unit) >= MOST_CORRELATION, 1).any(axis=0)
    return np.asarray(among[varies][~copies])
