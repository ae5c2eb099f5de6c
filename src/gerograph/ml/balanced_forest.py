"""A random forest whose every tree sees as many negatives as positives.

It is imbalanced-learn's, compiled: that library spends most of its time checking each small
tree's input, and nested cross-validation grows millions of them.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml import forest_kernels as kernels
from gerograph.ml.columns import filled, medians, unscaled
from gerograph.ml.fitting import Examples, Model
from gerograph.ml.flat import or_flat
from gerograph.ml.voting import finite_log_odds

SETTINGS: dict[str, Any] = {"n_estimators": 500}
MaxFeatures = Literal["sqrt", "log2"]


@dataclass(frozen=True)
class ForestFit:
    nodes: Floats  # of all trees, end to end
    roots: Integers
    typical: Floats  # stands in for a missing value

    def margins(self, matrix: sparse.csr_array) -> Floats:
        rows = filled(matrix, self.typical)
        cells = rows.indptr, rows.indices, rows.data
        votes = kernels.leaf_sums(cells, rows.shape[1], self.nodes, self.roots)
        return finite_log_odds(votes / len(self.roots))

    def gini_importances(self) -> Floats:
        """Each column's share of a tree's fall in impurity, averaged over the trees."""
        gains, sizes = self.nodes[:, kernels.GAIN], np.diff(self.roots, append=len(self.nodes))
        totals = np.repeat(np.add.reduceat(gains, self.roots), sizes)
        splits = (self.nodes[:, kernels.FEATURE] != kernels.LEAF) & (totals > 0)
        features = self.nodes[splits, kernels.FEATURE].astype(np.int64)
        shares = np.bincount(features, gains[splits] / totals[splits], len(self.typical))
        return np.asarray(shares / len(self.roots))


def columns_tried(max_features: MaxFeatures, width: int) -> int:
    return int({"sqrt": np.sqrt, "log2": np.log2}[max_features](max(width, 2)))


def fit(examples: Examples, **settings: Any) -> ForestFit:
    """The settings are named as in imbalanced-learn."""
    return _grown(examples, **(SETTINGS | settings))


def _grown(
    examples: Examples,
    n_estimators: int,
    *,
    max_features: MaxFeatures = "sqrt",
    replacement: bool = True,
    bootstrap: bool = False,
    class_weight: Literal["balanced", "balanced_subsample"] | None = None,
) -> ForestFit:
    """`balanced` weights the classes by their sizes before undersampling."""
    rng, positive = np.random.default_rng(examples.seed), examples.positive
    typical = medians(examples.matrix)
    columns = _sorted_columns(filled(examples.matrix, typical))
    tried = columns_tried(max_features, len(typical))
    fewer, more = sorted(map(np.flatnonzero, (positive, ~positive)), key=len)
    trees = []
    for seed in rng.integers(2**32, size=n_estimators).tolist():
        rows = np.concatenate([fewer, rng.choice(more, len(fewer), replacement)])
        if bootstrap:
            rows = rows[rng.integers(len(rows), size=len(rows))]
        weights = _weights(rows, positive)
        if class_weight == "balanced":
            weights /= np.bincount(positive)
        elif class_weight == "balanced_subsample":
            weights /= np.maximum(np.bincount(positive[rows], minlength=2), 1)
        trees.append(kernels.grow_tree(columns, weights, tried, seed))
    return ForestFit(np.vstack(trees), np.cumsum([0, *map(len, trees[:-1])]), typical)


def _sorted_columns(matrix: sparse.csr_array) -> kernels.Columns:
    by_column = matrix.tocsc()
    starts, rows, values = by_column.indptr, by_column.indices, by_column.data
    falls = np.flatnonzero(np.diff(values) < 0)
    for column in np.unique(np.searchsorted(starts, falls, "right") - 1):
        cells = slice(starts[column], starts[column + 1])
        order = np.argsort(values[cells], kind="stable")
        rows[cells], values[cells] = rows[cells][order], values[cells][order]
    return starts, rows, values


def _weights(rows: Integers, positive: Mask) -> Floats:
    counts = np.bincount(2 * rows + positive[rows], minlength=2 * len(positive))
    return counts.reshape(-1, 2).astype(np.float64)


MODEL = Model("balanced-forest", unscaled, or_flat(fit))
