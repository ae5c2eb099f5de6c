"""The default model: L2 logistic regression on blocks that are scaled without looking at labels."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize, sparse, special

from gerograph.ml.arrays import Floats, Mask
from gerograph.ml.blocks import Block

INVERSE_PENALTY = 3.0
LEAST_MEMBERS = 3
SIZE_WEIGHT = 0.2


def scaled(blocks: list[Block]) -> list[Block]:
    """A membership block gives two: its weighted rows, and the log of their sizes."""
    return [
        part
        for block in blocks
        for part in (_memberships(block) if block.is_membership else [_measurements(block)])
    ]


def log_count(name: str, title: str, counts: Floats) -> Block:
    column = sparse.csr_array(SIZE_WEIGHT * np.log1p(counts)[:, None])
    return Block(name, column, [name], [title], is_membership=False)


def _memberships(block: Block) -> list[Block]:
    """Rare features count for more, and every row has the same length."""
    matrix = block.matrix.astype(np.float64)
    sizes = np.diff(matrix.indptr).astype(np.float64)
    if block.own_columns is not None:
        # With the diagonal set, a known gene passes its label to its partners.
        rows = np.flatnonzero((sizes > 0) & (block.own_columns >= 0))
        own = sparse.csr_array((np.ones(len(rows)), (rows, block.own_columns[rows])), matrix.shape)
        matrix = matrix.maximum(own)
    members = np.bincount(matrix.indices, minlength=matrix.shape[1])
    common = replace(block, matrix=matrix).with_columns(members >= LEAST_MEMBERS)
    rarity = np.log(matrix.shape[0] / members[members >= LEAST_MEMBERS])
    weighted = common.matrix
    weighted.data *= rarity[weighted.indices]
    lengths = np.sqrt((weighted * weighted).sum(axis=1))
    weighted.data *= np.repeat(
        block.weight / np.where(lengths > 0, lengths, 1), np.diff(weighted.indptr)
    )
    return [common, log_count(f"{block.name} size", f"size of its {block.name} row", sizes)]


def _measurements(block: Block) -> Block:
    """Whatever their units and tails, the columns end up alike, and the block of usual length."""
    columns = block.matrix.astype(np.float64).tocsc()
    rows = columns.shape[0]
    for start, end in zip(columns.indptr[:-1], columns.indptr[1:], strict=True):
        values = columns.data[start:end]
        known = ~np.isnan(values)
        if end - start == rows and known.any():  # no zeros, so zero means nothing special
            values -= np.median(values[known])
        values[~known] = 0
        if values.any():
            values[:] = np.arcsinh(values / np.median(np.abs(values[values != 0])))
    matrix = columns.tocsr()
    matrix.eliminate_zeros()
    if matrix.nnz:
        filled_rows = np.count_nonzero(np.diff(matrix.indptr))
        matrix.data *= block.weight / np.sqrt((matrix.data**2).sum() / filled_rows)
    return replace(block, matrix=matrix)


@dataclass(frozen=True)
class LinearFit:
    coefficients: Floats
    intercept: float

    def margins(self, matrix: sparse.csr_array) -> Floats:
        """Log-odds."""
        return np.asarray(matrix @ self.coefficients + self.intercept)


def fit(matrix: sparse.csr_array, positive: Mask) -> LinearFit:
    """scikit-learn's objective, solved in whitened coordinates in a fraction of its steps."""
    rows = len(positive)
    rate = positive.mean()
    means = np.bincount(matrix.indices, matrix.data, matrix.shape[1]) / rows
    squares = np.bincount(matrix.indices, matrix.data**2, matrix.shape[1])
    curvature = INVERSE_PENALTY * rate * (1 - rate) * np.append(squares - rows * means**2, rows)
    scale = 1 / np.sqrt(1 + np.maximum(curvature, 0))

    def unpacked(point: Floats) -> LinearFit:
        values = point * scale
        return LinearFit(values[:-1], float(values[-1] - means @ values[:-1]))

    def objective(point: Floats) -> tuple[float, Floats]:
        model = unpacked(point)
        margins = model.margins(matrix)
        loss = np.logaddexp(0, np.where(positive, -margins, margins)).sum()
        errors = INVERSE_PENALTY * (special.expit(margins) - positive)
        slopes = matrix.T @ errors - means * errors.sum() + model.coefficients
        penalty = model.coefficients @ model.coefficients / 2
        return INVERSE_PENALTY * loss + penalty, np.append(slopes, errors.sum()) * scale

    start = np.zeros(len(scale))
    start[-1] = special.logit(rate) / scale[-1]
    options = {"ftol": 1e-9, "gtol": 1e-4, "maxiter": 2000}
    return unpacked(
        optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x
    )
