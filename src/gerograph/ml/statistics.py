"""The tests that the studies share."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from gerograph.arrays import Floats


def false_discovery_rates(p_values: ArrayLike) -> Floats:
    """Benjamini and Hochberg's. A missing p-value is no test, and stays missing."""
    rates = np.array(p_values, np.float64)
    if (tested := ~np.isnan(rates)).any():
        rates[tested] = stats.false_discovery_control(rates[tested])
    return rates


def overlap_p_values(
    shared: ArrayLike, first: ArrayLike, second: ArrayLike, universe: ArrayLike
) -> Floats:
    """The chance that two sets of these sizes share at least so many: hypergeometric."""
    return np.asarray(stats.hypergeom.sf(np.subtract(shared, 1), universe, first, second))
