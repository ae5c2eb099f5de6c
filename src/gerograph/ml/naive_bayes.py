"""Bernoulli naive Bayes. A measurement counts as yes from its median on, away from zero."""

from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.ml.calibration import CalibratedFit, calibrated
from gerograph.ml.columns import cell_counts, medians, unscaled, without_zeros
from gerograph.ml.fitting import Examples, Model
from gerograph.ml.flat import or_flat
from gerograph.ml.recoded import RecodedFit


def estimator(**settings: Any) -> Any:
    from sklearn.naive_bayes import BernoulliNB

    return BernoulliNB(binarize=None, **settings)


def _answers(
    sides: Floats, cuts: Floats, when_missing: Floats, matrix: sparse.csr_array
) -> sparse.csr_array:
    matrix = without_zeros(matrix)
    values, columns = matrix.data, matrix.indices
    is_yes = values * sides[columns] >= cuts[columns]
    matrix.data = np.where(np.isnan(values), when_missing[columns], is_yes)
    return matrix


def _fit_raw(examples: Examples, **settings: Any) -> RecodedFit:
    matrix, positive = without_zeros(examples.matrix), examples.positive
    middles = medians(matrix)
    is_mostly_below = cell_counts(matrix, matrix.data < 0) > cell_counts(matrix, matrix.data > 0)
    answers = partial(_answers, np.where(is_mostly_below, -1.0, 1.0), np.abs(middles))
    # A missing value is yes as often as the known ones are, so it is evidence of nothing.
    known = len(positive) - cell_counts(matrix, np.isnan(matrix.data))
    recode = partial(answers, answers(0 * middles, matrix).sum(axis=0) / np.maximum(known, 1))
    # Were one class the heavier, smoothing alone would make every rare feature speak against it.
    weights = np.where(positive, 1.0, positive.sum() / (~positive).sum())
    model = estimator(**settings).fit(recode(matrix), positive, sample_weight=weights)
    log_yes = model.feature_log_prob_
    log_no = np.log1p(-np.exp(log_yes))
    for_yes, for_no = log_yes[1] - log_yes[0], log_no[1] - log_no[0]
    return RecodedFit(recode, for_yes - for_no, float(for_no.sum()))


def fit(examples: Examples, **settings: Any) -> CalibratedFit:
    """Related features are counted as if independent, so the raw log-odds run to hundreds."""
    return calibrated(partial(_fit_raw, **settings), examples)


MODEL = Model("naive-bayes", unscaled, or_flat(fit))
