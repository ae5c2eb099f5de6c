"""EasyEnsemble: AdaBoost on many samples that each hold as many negatives as positives."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.ml.adaboost import boosted_stumps
from gerograph.ml.columns import filled, medians, unscaled
from gerograph.ml.fitting import Examples, Model, Parts
from gerograph.ml.flat import or_flat

SAMPLES, ROUNDS = 50, 50


@dataclass(frozen=True)
class StumpsFit:
    stumps: Floats  # as `boosted_stumps` gives them
    typical: Floats  # stands in for a missing value

    def margins(self, matrix: sparse.csr_array) -> Floats:
        parts = self.parts(matrix)
        return np.asarray(parts.cells.sum(axis=1) + parts.intercept)

    def parts(self, matrix: sparse.csr_array) -> Parts:
        """What each cell's stumps add, above what they would add for a zero."""
        cells = filled(matrix, self.typical).tocsc()
        shares = np.zeros(cells.nnz)
        for column, cut, low, high in self.stumps.tolist():
            own = slice(*cells.indptr[int(column) : int(column) + 2])
            is_above = cells.data[own] > np.float64(cut)
            shares[own] += (high - low) * (is_above - float(cut < 0))
        _, cuts, lows, highs = self.stumps.T
        split = sparse.csc_array((shares, cells.indices, cells.indptr), cells.shape)
        return Parts(split.tocsr(), float(np.where(cuts < 0, highs, lows).sum()))


def fit(
    examples: Examples, n_estimators: int = SAMPLES, replacement: bool = False, rounds: int = ROUNDS
) -> StumpsFit:
    """The settings are named as in imbalanced-learn. The margin is the samples' mean log-odds."""
    rng, typical = np.random.default_rng(examples.seed), medians(examples.matrix)
    matrix, positive = filled(examples.matrix, typical), examples.positive
    fewer, more = sorted((np.flatnonzero(positive), np.flatnonzero(~positive)), key=len)
    samples = (
        np.append(fewer, rng.choice(more, len(fewer), replacement)) for _ in range(n_estimators)
    )
    stumps = np.vstack([boosted_stumps(matrix[rows], positive[rows], rounds) for rows in samples])
    stumps[:, 2:] /= n_estimators
    return StumpsFit(stumps, typical)


MODEL = Model("easy-ensemble", unscaled, or_flat(fit))
