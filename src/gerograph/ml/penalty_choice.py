"""Logistic regression whose penalty is chosen on inner folds of its own training rows.

Labels that the features explain well want a light penalty, and noisy ones a heavy one.
"""

import numpy as np
from scipy import special

from gerograph.arrays import Floats
from gerograph.ml.fitting import Examples
from gerograph.ml.folds import assign_folds
from gerograph.ml.logistic import INNER_FOLDS, INVERSE_PENALTIES, LOSS_SCALE, TunedFit
from gerograph.ml.logistic_batch import solve


def fit(examples: Examples) -> TunedFit:
    """The mean of a model per penalty, each counted by how well it did on the inner folds."""
    positive, weights = examples.positive, family_weights(examples)
    held_out = _inner_folds(examples)
    trains = np.column_stack([np.ones(len(positive), bool), ~held_out])
    penalties = np.array(INVERSE_PENALTIES)
    # Weighting every row is the same as setting C. The first lanes train on all rows.
    lanes = np.kron(trains * weights[:, None], penalties)
    batch = solve(examples.matrix, positive, np.ascontiguousarray(lanes, np.float32))

    whole = len(penalties)
    errors = np.logaddexp(0, np.where(positive, -1, 1)[:, None] * batch.margins[:, whole:])
    by_fold = errors.reshape(len(positive), INNER_FOLDS, whole)
    losses = np.einsum("rf,rfp->p", held_out * weights[:, None], by_fold)
    # Near-ties share the weight, so that a few genes can't swing the choice.
    shares = special.softmax(-losses / LOSS_SCALE)
    return TunedFit(
        batch.coefficients[:, :whole] @ shares,
        float(batch.intercepts[:whole] @ shares),
        float(np.exp(np.log(penalties) @ shares)),
    )


def family_weights(examples: Examples) -> Floats:
    """Paralogs that share a label are one finding, so each family of positives weighs the same."""
    _, family, sizes = np.unique(
        examples.groups[examples.positive], return_inverse=True, return_counts=True
    )
    weights = np.ones(len(examples.positive))
    weights[examples.positive] = len(family) / (len(sizes) * sizes[family])
    return weights


def _inner_folds(examples: Examples) -> np.ndarray:
    """A column per fold. One that would leave a single class to train on holds out nothing."""
    positive, rng = examples.positive, np.random.default_rng(examples.seed)
    assigned = assign_folds((~positive).astype(np.int64), examples.groups, INNER_FOLDS, rng)
    held_out = assigned[:, None] == np.arange(INNER_FOLDS)
    return np.asarray(held_out & ~held_out[positive].all(axis=0) & ~held_out[~positive].all(axis=0))
