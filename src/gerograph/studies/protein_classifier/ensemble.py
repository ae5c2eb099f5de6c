"""The three classifiers that the paper trains on its final features, and their mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.ml import svm
from gerograph.ml.columns import filled, medians
from gerograph.ml.fitting import Examples, Parts, SplittingFit
from gerograph.ml.recoded import RecodedFit
from gerograph.ml.staged_xgboost import fit_stumps


def squeezed(matrix: sparse.csr_array, tops: Floats | None = None) -> sparse.csr_array:
    """On a scale like the logarithm, on which a column's top, by default its largest value, is 1.

    In a dense network, counts of partners would drown the GO terms in a row of unit length.
    """
    scales = np.arcsinh(_tops(matrix) if tops is None else tops)
    values = np.arcsinh(matrix.data.astype(np.float64)) / scales[matrix.indices]
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def _tops(matrix: sparse.csr_array) -> Floats:
    tops = np.zeros(matrix.shape[1])
    np.fmax.at(tops, matrix.indices, np.abs(matrix.data))
    return np.where(tops > 0, tops, 1)


def fit_logistic(examples: Examples) -> RecodedFit:
    """With scikit-learn's default penalty."""
    from sklearn.linear_model import LogisticRegression

    recode = partial(filled, typical=medians(examples.matrix))
    model = LogisticRegression(solver="newton-cg", tol=1e-6, max_iter=200)
    model.fit(recode(examples.matrix).astype(np.float64), examples.positive)
    return RecodedFit(recode, model.coef_[0], float(model.intercept_[0]))


METHODS: dict[str, Callable[[Examples], SplittingFit]] = {
    "xgboost": fit_stumps,
    "svm": svm.fit,
    "logistic": fit_logistic,
}


@dataclass(frozen=True)
class Ensemble:
    """Its margin is the mean of the methods' log-odds, so that their parts still add up."""

    columns: Integers
    tops: Floats
    fits: list[SplittingFit]

    @classmethod
    def fitted(cls, examples: Examples, columns: Integers) -> Self:
        narrow = examples.among(columns)
        alike = replace(narrow, matrix=squeezed(narrow.matrix))
        return cls(columns, _tops(narrow.matrix), [fit(alike) for fit in METHODS.values()])

    def _read(self, matrix: sparse.csr_array) -> sparse.csr_array:
        return squeezed(matrix[:, self.columns], self.tops)

    def by_method(self, matrix: sparse.csr_array) -> Floats:
        narrow = self._read(matrix)
        return np.array([fit.margins(narrow) for fit in self.fits])

    def margins(self, matrix: sparse.csr_array) -> Floats:
        return np.asarray(self.by_method(matrix).mean(axis=0))

    def parts(self, matrix: sparse.csr_array) -> Parts:
        narrow, count = self._read(matrix), len(self.fits)
        each = [fit.parts(narrow) for fit in self.fits]
        cells = sparse.coo_array(sum(parts.cells for parts in each) / count)
        return Parts(
            sparse.csr_array((cells.data, (cells.row, self.columns[cells.col])), matrix.shape),
            sum(parts.intercept for parts in each) / count,
            sum(parts.absent for parts in each) / count,
        )
