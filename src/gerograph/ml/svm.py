"""A linear support-vector machine with balanced classes, on rows of unit length."""

from functools import partial
from typing import Any

from scipy import sparse

from gerograph.arrays import Floats
from gerograph.ml.calibration import CalibratedFit, calibrated
from gerograph.ml.columns import filled, medians
from gerograph.ml.fitting import Examples, Model
from gerograph.ml.flat import or_flat
from gerograph.ml.logistic import scaled
from gerograph.ml.recoded import RecodedFit

# The dual solver draws on a generator that all threads share, so its results can't be repeated.
SETTINGS = {"class_weight": "balanced", "dual": False}


def estimator(seed: int = 0, **settings: Any) -> Any:
    from sklearn.svm import LinearSVC

    return LinearSVC(**(SETTINGS | settings), random_state=seed)


def _unit_rows(typical: Floats, matrix: sparse.csr_array) -> sparse.csr_array:
    from sklearn.preprocessing import normalize

    return sparse.csr_array(normalize(filled(matrix, typical), copy=False))


def fit_raw(examples: Examples, **settings: Any) -> RecodedFit:
    """Its margins are distances from the boundary, not yet log-odds."""
    recode = partial(_unit_rows, medians(examples.matrix))
    model = estimator(examples.seed, **settings).fit(recode(examples.matrix), examples.positive)
    return RecodedFit(recode, model.coef_[0], float(model.intercept_[0]))


def fit(examples: Examples, **settings: Any) -> CalibratedFit:
    return calibrated(partial(fit_raw, **settings), examples)


MODEL = Model("svm", scaled, or_flat(fit))
