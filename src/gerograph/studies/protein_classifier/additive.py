"""The stumps, summed by feature: a table of scores that can be added up by hand."""

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats, Mask
from gerograph.ml.fitting import Fit


def additive_table(stumps: Fit, cells: Floats, positive: Mask) -> pd.DataFrame:
    """A row per `column` and range of values. The first row, of column -1, holds for everybody.

    A protein's log-odds is the sum of the scores of the rows that hold for it.
    """
    [base] = stumps.margins(sparse.csr_array((1, cells.shape[1])))
    rows = [(-1, "always", base, positive.sum(), (~positive).sum())]
    for column, values in enumerate(cells.T):
        levels, level_of = np.unique(values, return_inverse=True)
        probes = np.zeros((len(levels), cells.shape[1]))
        probes[:, column] = levels
        scores = stumps.margins(sparse.csr_array(probes)) - base
        # A missing value sorts last, and is a range of its own.
        starts = np.flatnonzero((np.diff(scores, prepend=np.inf) != 0) | np.isnan(levels)).tolist()
        for start, end in zip(starts, [*starts[1:], len(levels)], strict=True):
            if scores[start] != 0:
                holds = (level_of >= start) & (level_of < end)
                counts = (holds & positive).sum(), (holds & ~positive).sum()
                rows.append((column, _in_words(levels, start, end), scores[start], *counts))
    return pd.DataFrame(rows, columns=["column", "when", "score", "known", "others"])


def _in_words(levels: Floats, start: int, end: int) -> str:
    low, high = levels[start], levels[end - 1]
    if np.isnan(low):
        return "missing"
    if levels.tolist() == [0, 1]:
        return "yes"
    if high == np.nanmax(levels):
        return f"{low:g} or more"
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"
