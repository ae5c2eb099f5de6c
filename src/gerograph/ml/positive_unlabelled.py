"""Bagging over the unlabelled, after Mordelet and Vert.

Each logistic model meets only a sample of the unlabelled genes, so an undiscovered positive is
taught as a negative to few of them. Their mean is linear too.
"""

import numpy as np

from gerograph.ml import logistic
from gerograph.ml.fitting import Examples, Model
from gerograph.ml.flat import or_flat

BAGS = 20
UNLABELLED_PER_POSITIVE = 5


def fit(
    examples: Examples, bags: int = BAGS, per_positive: int = UNLABELLED_PER_POSITIVE
) -> logistic.LinearFit:
    rng = np.random.default_rng(examples.seed)
    positives, unlabelled = np.flatnonzero(examples.positive), np.flatnonzero(~examples.positive)
    size = min(per_positive * len(positives), (len(unlabelled) + 1) // 2)
    samples = (rng.choice(unlabelled, size, replace=False) for _ in range(bags))
    fits = [logistic.fit(examples.only(np.append(positives, sample))) for sample in samples]
    # Sampling raised the odds by a known factor.
    intercept = np.mean([f.intercept for f in fits]) + np.log(size / len(unlabelled))
    return logistic.LinearFit(np.mean([f.coefficients for f in fits], axis=0), float(intercept))


MODEL = Model("positive-unlabelled", logistic.scaled, or_flat(fit))
