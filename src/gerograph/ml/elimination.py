"""TENET's ways of choosing features: backward stepwise, by Wilcoxon and ROC, and both in turn."""

from collections.abc import Callable

import numpy as np
from scipy import stats

from gerograph.arrays import Floats, Mask

Columns = tuple[int, ...]
LEAST_P_DIFFERENCE, LEAST_AUROC = 0.9, 0.7


def backward_elimination(columns: Columns, score: Callable[[Columns], float]) -> Columns:
    """Drops the column whose loss scores best, the first of equals, until the score would fall."""
    while len(columns) > 1:
        best = max((tuple(c for c in columns if c != lost) for lost in columns), key=score)
        if score(best) < score(columns):
            break
        columns = best
    return columns


def rank_tests(matrix: Floats, positive: Mask) -> dict[str, Floats | Mask]:
    """Of each column: its AUROC, the two one-tailed p-values, and whether it passes both tests."""
    higher, lower = (
        stats.mannwhitneyu(
            matrix[positive], matrix[~positive], alternative=way, method="asymptotic"
        )
        for way in ("greater", "less")
    )
    auroc = higher.statistic / (positive.sum() * (~positive).sum())
    differs = np.abs(higher.pvalue - lower.pvalue) >= LEAST_P_DIFFERENCE
    return {
        "auroc": auroc,
        "p_higher": higher.pvalue,
        "p_lower": lower.pvalue,
        "passes": differs & (np.maximum(auroc, 1 - auroc).round(12) >= LEAST_AUROC),
    }


def rank_elimination(matrix: Floats, positive: Mask) -> Columns:
    """The columns that pass. A model needs one, so if none does, the one nearest to it."""
    tests = rank_tests(matrix, positive)
    passing = np.flatnonzero(tests["passes"]).tolist()
    return tuple(passing or [int(np.abs(tests["auroc"] - 0.5).argmax())])
