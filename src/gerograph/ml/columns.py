"""Looks at the columns of a sparse matrix, for the models that take features unscaled."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.blocks import Block, side_by_side
from gerograph.ml.fitting import Parts

LEAST_CELLS = 3


def unscaled(blocks: list[Block]) -> list[Block]:
    """Without the columns that are too empty to learn from."""
    cleaned = [replace(block, matrix=without_zeros(block.matrix)) for block in blocks]
    return [block.with_columns(cell_counts(block.matrix) >= LEAST_CELLS) for block in cleaned]


def rows_of(blocks: list[Block], rows: Mask) -> sparse.csr_array:
    return side_by_side([replace(block, matrix=block.matrix[rows]) for block in blocks])


def without_zeros(matrix: sparse.csr_array) -> sparse.csr_array:
    """A copy in single precision, with the narrow indices that tree libraries ask for."""
    copy = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    copy.eliminate_zeros()
    copy.indices, copy.indptr = sparse.safely_cast_index_arrays(copy, np.int32)
    return copy


def cell_counts(matrix: sparse.csr_array, among: Mask | None = None) -> Integers:
    """How many cells of each column are not 0. `among` picks some of the stored cells."""
    chosen = matrix.data != 0 if among is None else among & (matrix.data != 0)
    return np.bincount(matrix.indices[chosen], minlength=matrix.shape[1])


def is_yes_or_no(matrix: sparse.csr_array) -> Mask:
    return np.asarray(cell_counts(matrix, matrix.data != 1) == 0)


def medians(matrix: sparse.csr_array) -> Floats:
    """Of each column's known values, zeros included. A column with none gets 0."""
    found = np.zeros(matrix.shape[1])
    crowded = np.flatnonzero(2 * cell_counts(matrix) >= matrix.shape[0])
    crowded = np.union1d(crowded, matrix.indices[np.isnan(matrix.data)])  # the others' is 0
    columns = matrix[:, crowded].tocsc()
    for column, start, end in zip(crowded, columns.indptr, columns.indptr[1:], strict=False):
        values, zeros = columns.data[start:end], matrix.shape[0] - (end - start)
        known = values[~np.isnan(values)]
        if len(known) and len(known) >= zeros:
            found[column] = np.median(np.append(known, np.zeros(zeros)))
    return found


def filled(matrix: sparse.csr_array, typical: Floats) -> sparse.csr_array:
    """Each missing cell takes its column's typical value."""
    values = np.where(np.isnan(matrix.data), typical[matrix.indices], matrix.data)
    return without_zeros(sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape))


def parts_of(matrix: sparse.csr_array, columns: Integers, shares: Floats, base: float) -> Parts:
    """From a value for every row in each of `columns`, whether or not the row has the feature."""
    present = matrix[:, columns].toarray() != 0
    rows, places = np.nonzero(present)
    cells = sparse.csr_array((shares[present], (rows, columns[places])), matrix.shape, np.float64)
    return Parts(cells, base, np.where(present, 0, shares).sum(axis=1, dtype=np.float64))
