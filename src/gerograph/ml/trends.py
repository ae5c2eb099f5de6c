"""Whether a series rises or falls with age."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from gerograph.arrays import Floats

_DECIMALS = 8  # differences beyond these are rounding, and must not be ranked


def trends(series: Floats) -> Floats:
    """Spearman's correlation of each row with its order. A constant row has none."""
    from scipy.stats import rankdata  # slow to import, and look-ups need only the p-values

    ranks = rankdata(series.round(_DECIMALS), axis=1) - (series.shape[1] + 1) / 2
    order = np.arange(series.shape[1]) - (series.shape[1] - 1) / 2
    lengths = np.linalg.norm(ranks, axis=1) * np.linalg.norm(order)
    return np.asarray(np.clip(ranks @ order / np.where(lengths > 0, lengths, np.nan), -1, 1))


def trend_p_values(correlations: ArrayLike, count: int) -> Floats:
    """Two-sided, from the beta curve that has the variance and kurtosis of the exact null.

    The usual t test gives a perfect trend over four ages a p of 0, where the truth is 1/12.
    """
    n = count
    shape = (25 * n * (n**2 - 1) / (19 * n**2 + 5 * n - 36) - 3) / 2
    reach = math.sqrt((2 * shape + 1) / (n - 1))
    half_step = 6 / (n**3 - n)
    tail = (1 - (np.abs(correlations) - half_step) / reach) / 2
    p_values = 2 * special.betainc(shape, shape, np.clip(tail, 0, 0.5))
    return np.asarray(np.clip(p_values, 2 / special.factorial(n), 1))
