"""Nested cross-validation of logistic regression, naive Bayes and an RBF SVM, with or without PCA.

The costly parts are shared: one Gram matrix for a feature, one PCA for an outer fold, one kernel
for every inner fold and cost.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from threadpoolctl import threadpool_limits

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.cross_validation import Fold
from gerograph.ml.gram_bayes import bayes_margins
from gerograph.ml.gram_logistic import logistic_path
from gerograph.ml.gram_spaces import Columns, Space, whole_space
from gerograph.ml.gram_svm import svm_grid
from gerograph.ml.metrics import average_precisions
from gerograph.parallel import anywhere, in_parallel

CLASSIFIERS = ("lr", "nb", "svm")
VALUES = np.logspace(-8, 8, 10, base=2)  # of the cost, and of gamma
VARIANCE_KEPT = 0.9


@dataclass(frozen=True)
class Nested:
    """One model's results. Each array but `margins` has a row per outer fold."""

    margins: Floats  # of every row, from the fold that held it out
    inner_margins: Floats  # of the fold's training rows, from its inner folds. Else NaN
    inner_scores: Floats  # the mean average precision over the inner folds
    settings: Floats  # the chosen cost and gamma. NaN where the classifier has none


@dataclass(frozen=True)
class _Task:
    """Fit on each subset of `training` that a row of `used` marks, and score `targets`."""

    training: Integers
    positive: Mask
    used: Mask
    targets: Integers


Scorer = Callable[[_Task, Floats, Floats], Floats]  # gives settings by subsets by targets


def inner_folds(folds: Sequence[Fold], count: int) -> Mask:
    """Outer folds by inner folds by rows: which are held out."""
    return np.array([[inner.held_out for inner in fold.inner(count)] for fold in folds])


class Grid:
    def __init__(
        self, columns: Columns, folds: Sequence[Fold], inner: Mask, values: Floats = VALUES
    ) -> None:
        self._columns, self._folds, self._inner, self._values = columns, folds, inner, values

    @cached_property
    def _whole(self) -> Space:
        """Only a change of axes, which sees no label and changes no model."""
        trained_on = np.any([fold.training.judged for fold in self._folds], axis=0)
        with threadpool_limits(1):
            return whole_space(self._columns, np.flatnonzero(trained_on))

    @cached_property
    def _reduced(self) -> list[Space]:
        whole, rows = self._whole, (np.flatnonzero(f.training.judged) for f in self._folds)
        return list(in_parallel(lambda own: whole.reduced(own, VARIANCE_KEPT), rows))

    def nested(self, classifier: str, pca: bool) -> Nested:
        costs = np.array([np.nan]) if classifier == "nb" else self._values
        gammas = self._values if classifier == "svm" else np.array([np.nan])
        scorers = [self._scorer(classifier, pca, place) for place in range(len(self._folds))]

        def outer_fold(k: int) -> tuple[Floats, Floats, float, Floats]:
            return self._outer_fold(self._folds[k], self._inner[k], scorers[k], costs, gammas)

        parts = anywhere(outer_fold, range(len(scorers)))
        held_out, *others = map(np.array, zip(*parts, strict=True))
        return Nested(held_out.sum(axis=0), *others)

    def _scorer(self, classifier: str, pca: bool, place: int) -> Scorer:
        if classifier == "nb" and not pca:  # the one model that depends on the axes
            matrix, copies = self._columns.matrix, self._columns.copies
            return lambda task, *_: bayes_margins(matrix, copies, **vars(task))[None]
        space = self._reduced[place] if pca else self._whole
        if classifier == "nb":
            once = np.ones(space.points.shape[1])
            return lambda task, *_: bayes_margins(space.points, once, **vars(task))[None]
        if classifier == "lr":
            return lambda task, costs, _: _logistic(space, task, costs)
        return lambda task, costs, gammas: _svm(space, task, costs, gammas)

    def _outer_fold(
        self, fold: Fold, inner: Mask, scorer: Scorer, costs: Floats, gammas: Floats
    ) -> tuple[Floats, Floats, float, Floats]:
        training = np.flatnonzero(fold.training.judged)
        positive = fold.training.positive[training]

        def scored(used: Mask, rows: Integers, costs: Floats, gammas: Floats) -> Floats:
            targets, places = np.unique(self._columns.first_alike[rows], return_inverse=True)
            return scorer(_Task(training, positive, used, targets), costs, gammas)[..., places]

        tested = inner[:, training]
        found = scored(~tested, training, costs, gammas)[
            :, tested.argmax(axis=0), np.arange(len(training))
        ]
        scores = np.mean([average_precisions(found[:, t], positive[t]) for t in tested], axis=0)
        best = int(scores.round(12).argmax())  # of equals, the least cost, then the least gamma
        cost, gamma = list(product(costs, gammas))[best]

        margins, inner_margins = np.zeros(len(fold.held_out)), np.full(len(fold.held_out), np.nan)
        everything, held_out = np.ones((1, len(training)), bool), np.flatnonzero(fold.held_out)
        margins[held_out] = scored(everything, held_out, np.array([cost]), np.array([gamma]))[0, 0]
        inner_margins[training] = found[best]
        return margins, inner_margins, scores[best], np.array([cost, gamma])


def _logistic(space: Space, task: _Task, costs: Floats) -> Floats:
    targets = space.points[task.targets]
    path = logistic_path(space.points[task.training], task.positive, task.used, costs)
    return np.array([slopes @ targets.T + intercepts[:, None] for slopes, intercepts in path])


def _svm(space: Space, task: _Task, costs: Floats, gammas: Floats) -> Floats:
    rows = np.append(task.training, np.setdiff1d(task.targets, task.training))
    margins = svm_grid(
        space.squared_distances(rows, task.training), task.positive, task.used, costs, gammas
    )
    order = np.argsort(rows)
    return margins[..., order[np.searchsorted(rows[order], task.targets)]]
