"""The default model: L2 logistic regression on blocks that are scaled without looking at labels."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.ml.blocks import Block
from gerograph.ml.fitting import Examples, Model

INVERSE_PENALTIES = (0.3, 0.8, 2.4, 7.0)
INNER_FOLDS = 3
LOSS_SCALE = 3.0  # a penalty whose inner log loss is this much higher counts 1 / e as much
INVERSE_PENALTY = 3.0  # where it is not chosen
LEAST_MEMBERS = 3
SIZE_WEIGHT = 0.15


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
    if block.support is not None:
        matrix.data = 1 + np.log(block.support.data)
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
    size = log_count(f"{block.name} size", f"size of its {block.name} row", sizes)
    return [common, size] if block.size_matters else [common]


def _measurements(block: Block) -> Block:
    """Whatever their units and tails, the columns end up alike, and the block of usual length."""
    if block.is_scaled:
        return replace(block, matrix=block.weight * block.matrix)
    columns = block.matrix.astype(np.float64).tocsc()
    columns.eliminate_zeros()
    rows, sizes = columns.shape[0], np.diff(columns.indptr)
    # Wide blocks of counts are mostly columns with one value besides 0. Those need no medians.
    owners = np.repeat(np.arange(len(sizes)), sizes)
    differs = columns.data != columns.data[columns.indptr[owners]]
    is_varied = (np.bincount(owners, differs, len(sizes)) > 0) | (sizes == rows)
    plain = ~is_varied[owners]
    columns.data[plain] = np.arcsinh(np.sign(columns.data[plain]))
    for start, end in zip(
        columns.indptr[:-1][is_varied], columns.indptr[1:][is_varied], strict=True
    ):
        values = columns.data[start:end]
        known = ~np.isnan(values)
        zeros = np.zeros(rows - len(values))
        typical = np.median(np.append(values[known], zeros)) if known.any() else 0.0
        values[~known] = typical
        if not len(zeros):  # so zero means nothing special
            values -= typical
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


@dataclass(frozen=True)
class TunedFit(LinearFit):
    inverse_penalty: float  # the geometric mean of those that went into it


def fit(examples: Examples, weights: Floats | None = None) -> LinearFit:
    """With one fixed penalty, for the models that are made of many fits."""
    from sklearn.linear_model import LogisticRegression  # takes a second, so only when needed

    # With so few positives, the default solver and tolerance stop far from the optimum.
    model = LogisticRegression(
        alpha=1 / INVERSE_PENALTY, solver="newton-cg", tol=1e-5, max_iter=200
    )
    model.fit(examples.matrix, examples.positive, sample_weight=weights)
    return LinearFit(model.coef_[0], float(model.intercept_[0]))


def _fit_tuned(examples: Examples) -> TunedFit:
    from gerograph.ml import penalty_choice  # imports a compiler, which reports do not need

    return penalty_choice.fit(examples)


MODEL = Model("logistic", scaled, _fit_tuned)
CONSTANTS = {
    "inverse_penalties": list(INVERSE_PENALTIES),
    "inner_folds": INNER_FOLDS,
    "loss_scale": LOSS_SCALE,
    "least_members": LEAST_MEMBERS,
    "size_weight": SIZE_WEIGHT,
}
