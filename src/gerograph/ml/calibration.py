"""Platt's scaling: turns a model's decision values into log-odds that all folds share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Mask
from gerograph.ml.fitting import Examples, Parts, SplittingFit
from gerograph.ml.folds import assign_folds

INNER_FOLDS = 3


@dataclass(frozen=True)
class CalibratedFit:
    raw: SplittingFit
    slope: float
    shift: float

    def margins(self, matrix: sparse.csr_array) -> Floats:
        return self.slope * self.raw.margins(matrix) + self.shift

    def parts(self, matrix: sparse.csr_array) -> Parts:
        parts, slope = self.raw.parts(matrix), self.slope
        return Parts(
            slope * parts.cells, slope * parts.intercept + self.shift, slope * parts.absent
        )


def calibrated(fit: Callable[[Examples], SplittingFit], examples: Examples) -> CalibratedFit:
    """The line is fitted to values of rows that the model which gave them did not train on."""
    raw = fit(examples)
    values = raw.margins(examples.matrix)
    strata, rng = (~examples.positive).astype(np.int64), np.random.default_rng(examples.seed)
    assigned = assign_folds(strata, examples.groups, INNER_FOLDS, rng)
    for number in np.unique(assigned):
        inner = examples.only(assigned != number)
        if inner.positive.any() and not inner.positive.all():  # else one group holds a whole class
            values[assigned == number] = fit(inner).margins(examples.matrix[assigned == number])
    return CalibratedFit(raw, *platt_line(values, examples.positive))


def platt_line(values: Floats, positive: Mask) -> tuple[float, float]:
    """The slope and the shift that make log-odds of `values`."""
    from sklearn.linear_model import LogisticRegression

    centre, spread = values.mean(), values.std() or 1.0
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(((values - centre) / spread)[:, None], positive)
    slope = float(model.coef_[0, 0] / spread)
    return slope, float(model.intercept_[0] - slope * centre)
