"""Gaussian naive Bayes that never makes a sparse matrix dense."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask

SMOOTHING = 1e-9  # of the largest variance, as in scikit-learn


def bayes_margins(
    matrix: sparse.csr_array | Floats,
    copies: Floats,
    training: Integers,
    positive: Mask,
    used: Mask,
    targets: Integers,
) -> Floats:
    """Log-odds of `targets`, with a row for each subset of `training` that `used` marks."""
    own, asked = matrix[training], matrix[targets]
    classes = np.vstack([used & positive, used & ~positive]).astype(np.float64)
    sizes = classes.sum(axis=1).reshape(2, -1, 1)
    means, squares = (
        (classes @ values).reshape(2, len(used), -1) / sizes for values in (own, own * own)
    )
    shares = sizes / sizes.sum(axis=0)
    overall = (shares * squares).sum(axis=0) - (shares * means).sum(axis=0) ** 2
    floor = SMOOTHING * overall.max(axis=1, keepdims=True, initial=1e-12)
    variances = np.maximum(squares - means**2, 0) + floor

    def contrast(by_class: Floats) -> Floats:
        return np.asarray(copies * (by_class[0] - by_class[1]))

    constant = contrast(np.log(variances) + means**2 / variances).sum(axis=1)
    varying = asked @ contrast(means / variances).T - (asked * asked) @ contrast(0.5 / variances).T
    return np.asarray((varying - constant / 2).T + np.log(sizes[0] / sizes[1]))
