"""How much a model leans on each feature, and whether the feature differs between the classes."""

import numpy as np
from scipy import sparse, stats

from gerograph.arrays import Floats, Mask
from gerograph.ml.fitting import Fit

SHUFFLES = 3
_CELLS_AT_ONCE = 4_000_000


def permutation_importances(
    fit: Fit, matrix: sparse.csr_array, positive: Mask, rng: np.random.Generator
) -> Floats:
    """The rise in log-loss, with the classes weighted equally, when a column is shuffled.

    That loss is a sum over rows, so only the rows that a shuffle changes are scored again.
    """
    width = matrix.shape[1]
    signs, weights = np.where(positive, -1, 1), 0.5 / np.bincount(positive)[positive.astype(int)]
    losses, rises = np.logaddexp(0, signs * fit.margins(matrix)), np.zeros(width)
    by_column, sizes = matrix.tocsc(), np.diff(matrix.indptr)
    costs = np.cumsum(2 * ((matrix != 0).T @ sizes)) // _CELLS_AT_ONCE
    for columns in np.split(np.arange(width), np.flatnonzero(np.diff(costs)) + 1):
        values = by_column[:, columns].toarray()
        for _ in range(SHUFFLES):
            changes = rng.permuted(values, axis=0) - values
            rows, places = np.nonzero(changes)
            if len(rows):
                cells = (np.arange(len(rows)), columns[places])
                edits = sparse.csr_array((changes[rows, places], cells), (len(rows), width))
                after = np.logaddexp(0, signs[rows] * fit.margins(matrix[rows] + edits))
                rises += np.bincount(cells[1], weights[rows] * (after - losses[rows]), width)
    return rises / SHUFFLES


def out_of_100(importances: Floats) -> Floats:
    """The largest gets 100. One that is below 0 is noise, and gets 0."""
    kept = np.maximum(importances, 0)
    return np.asarray(100 * kept / (kept.max(initial=0) or 1))


def class_differences(values: Floats, positive: Mask, binary: Mask) -> Floats:
    """Two-sided p-values: of the z-test of two proportions, with the continuity correction, for a
    `binary` column, and of Welch's t-test for any other. A constant column has NaN.
    """
    first, second = values[positive], values[~positive]
    share, scale = values.mean(axis=0), 1 / len(first) + 1 / len(second)
    gap = np.maximum(np.abs(first.mean(axis=0) - second.mean(axis=0)) - scale / 2, 0)
    summaries = [(x.mean(axis=0), x.std(axis=0, ddof=1), len(x)) for x in (first, second)]
    with np.errstate(divide="ignore", invalid="ignore"):
        by_z = 2 * stats.norm.sf(gap / np.sqrt(share * (1 - share) * scale))
        by_t = stats.ttest_ind_from_stats(*summaries[0], *summaries[1], equal_var=False).pvalue
    return np.where(np.ptp(values, axis=0) > 0, np.where(binary, by_z, by_t), np.nan)
