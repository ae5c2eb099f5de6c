"""Whether a series rises or falls with age."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from gerograph.arrays import Floats

_DECIMALS = 8  # differences beyond these are rounding, and must not be ranked
_MOST_EXACT = 14


def trends(series: Floats, ages: Floats | None = None) -> Floats:
    """Spearman's correlation of each row with `ages`, or its order. A constant row has none."""
    from scipy.stats import rankdata  # slow to import, and look-ups need only the p-values

    centre = (series.shape[1] + 1) / 2
    ranks = rankdata(series.round(_DECIMALS), axis=1) - centre
    order = rankdata(np.arange(series.shape[1]) if ages is None else ages) - centre
    lengths = np.linalg.norm(ranks, axis=1) * np.linalg.norm(order)
    return np.asarray(np.clip(ranks @ order / np.where(lengths > 0, lengths, np.nan), -1, 1))


def trend_p_values(correlations: ArrayLike, count: int) -> Floats:
    """Two-sided, among all orders of `count` values.

    The usual t test gives a perfect trend over four ages a p of 0, where the truth is 1/12.
    """
    strength = np.abs(np.asarray(correlations, np.float64))
    tail = _exact_tail if count <= _MOST_EXACT else _approximate_tail
    return np.where(
        np.isnan(strength), np.nan, np.minimum(1, 2 * tail(np.nan_to_num(strength), count))
    )


def _exact_tail(strength: Floats, n: int) -> Floats:
    """Counts orders by their sum of squared displacements, for each subset of ranks used so far."""
    largest = (n**3 - n) // 6  # the sum at no correlation
    subsets = np.arange(1 << n)
    counts = np.zeros((1 << n, largest + 2))
    counts[0, 0] = 1
    for place in range(n):
        filled = subsets[np.bitwise_count(subsets) == place]
        for rank in range(n):
            free, cost = filled[filled >> rank & 1 == 0], (rank - place) ** 2
            counts[free | 1 << rank, cost:] += counts[free, : largest + 2 - cost]
    sums = np.ceil(((1 - strength) * largest).round(6)).astype(np.int64)
    return np.asarray(counts[-1].cumsum()[sums] / math.factorial(n))


def _approximate_tail(strength: Floats, n: int) -> Floats:
    """From the beta curve with the exact variance and kurtosis. It errs high in the far tail."""
    shape = (25 * n * (n**2 - 1) / (19 * n**2 + 5 * n - 36) - 3) / 2
    reach = math.sqrt((2 * shape + 1) / (n - 1))
    half_step = 6 / (n**3 - n)
    return np.asarray(special.betainc(shape, shape, (1 - (strength - half_step) / reach) / 2))
