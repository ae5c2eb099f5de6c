"""Fills in the rows that a block of features lacks, from the nearest rows that have it."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask

NEIGHBOURS = 5


def mean_squared_distances(
    blocks: Iterable[tuple[Integers, sparse.csr_array]], size: int
) -> Floats:
    """Between all rows, over the columns that both have; infinite where they share none.

    A block is the rows that it has, and their values. Each column is divided by its range, or
    the one with the largest unit would decide alone.
    """
    sums, shared = np.zeros((size, size)), np.zeros((size, size))
    for rows, matrix in blocks:
        ranges = matrix.max(axis=0).toarray() - matrix.min(axis=0).toarray()
        scaled = matrix @ sparse.diags_array(1 / np.where(ranges > 0, ranges, np.inf))
        if 10 * scaled.nnz > np.prod(scaled.shape):
            products = (dense := scaled.toarray()) @ dense.T
        else:
            products = (scaled @ scaled.T).toarray()
        lengths, pairs = products.diagonal(), np.ix_(rows, rows)
        sums[pairs] += lengths[:, None] + lengths - 2 * products
        shared[pairs] += matrix.shape[1]
    # Rounded, so that the order of a sum does not decide a tie.
    return np.divide(sums, shared, np.full_like(sums, np.inf), where=shared > 0).round(12)


def imputed(
    rows: Integers, matrix: sparse.csr_array, binary: Mask, distances: Floats, training: Mask
) -> sparse.csr_array:
    """`matrix` holds `rows`. Every other row gets the mean, or in a `binary` column the mode, of
    its five nearest among those of them that are `training` rows.
    """
    lacking = np.setdiff1d(np.arange(len(distances)), rows)
    if not len(lacking):
        return matrix
    donors = np.flatnonzero(training[rows])
    order = np.argsort(distances[np.ix_(lacking, rows[donors])], axis=1, kind="stable")
    nearest = donors[order[:, :NEIGHBOURS]]
    guesses = sum(matrix[column] for column in nearest.T) / nearest.shape[1]
    guesses = sparse.csr_array(guesses)
    guesses.data = np.where(binary[guesses.indices], guesses.data > 0.5, guesses.data)
    guesses.eliminate_zeros()
    return sparse.vstack([matrix, guesses], format="csr")[np.argsort(np.append(rows, lacking))]
