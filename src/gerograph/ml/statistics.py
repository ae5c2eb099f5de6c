"""The tests that the studies share. Importing scipy.stats would take longer than they do."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from gerograph.arrays import Floats, Integers

_DEVIATIONS = 10  # what lies further out is below a float's precision


def false_discovery_rates(p_values: ArrayLike) -> Floats:
    """Benjamini and Hochberg's. A missing p-value is no test, and stays missing."""
    rates = np.array(p_values, np.float64)
    count = np.count_nonzero(~np.isnan(rates))
    largest_first = np.argsort(rates)[:count][::-1]
    rates[largest_first] = np.minimum.accumulate(
        rates[largest_first] * count / np.arange(count, 0, -1)
    )
    return rates


def overlap_p_values(
    shared: ArrayLike, first: ArrayLike, second: ArrayLike, universe: ArrayLike
) -> Floats:
    """The chance that two sets of these sizes share at least so many: hypergeometric."""
    given = np.broadcast_arrays(shared, first, second, universe)
    counts = np.reshape(given, (4, -1)).astype(np.int64)
    least, one, other, total = counts
    p_values = (least <= np.minimum(one, other)).astype(np.float64)
    is_open = (p_values > 0) & (least > np.maximum(0, one + other - total))
    if is_open.any():
        p_values[is_open] = _upper_tails(*counts[:, is_open])
    return np.asarray(p_values.reshape(given[0].shape))


def _upper_tails(least: Integers, one: Integers, other: Integers, total: Integers) -> Floats:
    log_factorial = special.gammaln(np.arange(total.max() + 1) + 1)
    mean = one * other / total
    last = np.maximum(least, mean) + _DEVIATIONS * (np.sqrt(mean) + 3)
    lengths = np.minimum(np.minimum(one, other), last.astype(np.int64)) - least + 1
    case = np.repeat(np.arange(len(least)), lengths)
    overlap = np.arange(len(case)) + (least + lengths - lengths.cumsum())[case]
    margins = log_factorial[[one, total - one, other, total - other]].sum(axis=0)
    cells = (
        overlap,
        one[case] - overlap,
        other[case] - overlap,
        (total - one - other)[case] + overlap,
    )
    logs = (margins - log_factorial[total])[case] - sum(log_factorial[cell] for cell in cells)
    return np.minimum(1, np.bincount(case, np.exp(logs)))
