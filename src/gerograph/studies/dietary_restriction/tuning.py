"""Fits one model to training rows: the paper's filters, then the choice with the best Gmean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.columns import cell_counts
from gerograph.ml.cross_validation import Labels, repeated_folds
from gerograph.ml.feature_filters import most_telling, without_near_copies
from gerograph.ml.fitting import Examples, Fit
from gerograph.ml.thresholds import threshold_measures
from gerograph.studies.dietary_restriction.grids import Grid, fit_model

MOST_CONTINUOUS = 1_000


@dataclass(frozen=True)
class Filters:
    """All that a fit needs to know of its feature set, which itself can't go to a cluster."""

    binary: Mask  # of the columns
    screened: bool


@dataclass(frozen=True)
class FilteredFit:
    """Where no column passes the filters there is no `fit`, and the odds are even."""

    fit: Fit | None
    columns: Integers
    choice: int

    def margins(self, matrix: sparse.csr_array) -> Floats:
        return self.fit.margins(matrix[:, self.columns]) if self.fit else np.zeros(matrix.shape[0])


def tuned_fit(filters: Filters, grid: Grid, examples: Examples) -> FilteredFit:
    gmeans = np.zeros(len(grid.choices))
    if len(grid.choices) > 1:
        labels = Labels(examples.positive, np.ones_like(examples.positive), examples.groups)
        for fold in repeated_folds(labels, grid.inner_folds, 1, examples.seed):
            inner, truth = fold.examples(examples.matrix), examples.positive[fold.held_out]
            # A few large families can leave one side without a class.
            if all(side.any() and not side.all() for side in (inner.positive, truth)):
                fit = _fitter(filters, grid, inner, grid.in_trials)
                held_out = examples.matrix[fold.held_out]
                calls = np.array([fit(n).margins(held_out) > 0 for n in range(len(gmeans))])
                gmeans += threshold_measures(calls, truth)["gmean"]
    return _fitter(filters, grid, examples, {})(int(gmeans.argmax()))


def _fitter(
    filters: Filters, grid: Grid, examples: Examples, changes: dict[str, Any]
) -> Callable[[int], FilteredFit]:
    """The filters' work is done once for all choices."""
    matrix, continuous = examples.matrix, np.flatnonzero(~filters.binary)
    if filters.screened:
        continuous = most_telling(matrix, examples.positive, MOST_CONTINUOUS, continuous)
    continuous = without_near_copies(matrix, continuous)
    genes = cell_counts(matrix)
    varying = filters.binary & (genes < matrix.shape[0])

    def fit(choice: int) -> FilteredFit:
        least, settings = grid.choices[choice]
        columns = np.union1d(np.flatnonzero(varying & (genes >= least)), continuous)
        kept = replace(examples, matrix=matrix[:, columns])
        found = fit_model(grid.model, kept, settings | changes) if len(columns) else None
        return FilteredFit(found, columns, choice)

    return fit
