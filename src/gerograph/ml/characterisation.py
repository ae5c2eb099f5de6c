"""TENET's training: features, cost and penalty chosen inside a fold, then a regression to rank."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.calibration import platt_line
from gerograph.ml.cross_validation import Fold, Labels
from gerograph.ml.elimination import Columns, backward_elimination, rank_elimination
from gerograph.ml.linear_machines import calls, class_weights, classifiers, regression
from gerograph.ml.thresholds import threshold_measures

SELECTIONS = ("naive", "bse", "wre", "wre-bse")
EVEN = 0.5
HSU_PENALTIES = tuple(2.0**power for power in range(-5, 16, 2))


@dataclass(frozen=True)
class Plan:
    selections: tuple[str, ...] = SELECTIONS
    cost_step: float = 0.1
    penalties: tuple[float, ...] = HSU_PENALTIES  # rising
    inner_folds: int = 10
    balanced: bool = True  # the two classes weigh the same, in training and in the score

    @property
    def costs(self) -> list[float]:
        steps = np.arange(self.cost_step, 1, self.cost_step).round(9)
        return sorted({EVEN, *steps[steps < 1].tolist()})


@dataclass(frozen=True)
class Variant:
    """`score` chooses. It and `accuracy` are means over the inner folds."""

    selection: str
    cost: float
    columns: Columns
    penalty: float
    score: float
    accuracy: float


def separable_groups(labels: Labels) -> int:
    """The most folds that can each hold both classes."""
    with_target = np.unique(labels.groups[labels.positive])
    return min(len(with_target), len(np.setdiff1d(labels.groups[labels.judged], with_target)))


def variants_of(matrix: Floats, fold: Fold, plan: Plan) -> list[Variant]:
    """Every selection at every cost, judged on the fold's training rows alone."""
    labels, penalties = fold.training, np.array(plan.penalties)
    splits = [
        (
            matrix[kept],
            labels.positive[kept],
            matrix[inner.held_out],
            labels.positive[inner.held_out],
        )
        for inner in fold.inner(min(plan.inner_folds, separable_groups(labels)))
        for kept in [inner.training.judged]
    ]

    @cache
    def tuned(columns: Columns, cost: float) -> tuple[float, float, float]:
        """The best penalty, the least of equals, with its score and accuracy."""
        scores, accuracies = np.zeros((2, len(penalties)))
        for training, known, validation, truth in splits:
            weights = class_weights(known, cost, plan.balanced)
            found = classifiers(training[:, columns], known, weights, penalties)
            right = calls(found, validation[:, columns]) == truth
            scores += right @ class_weights(truth, EVEN, plan.balanced) * 2 / len(truth)
            accuracies += right.mean(axis=1)
        scores = (scores / len(splits)).round(10)
        best = scores.argmax()
        return plan.penalties[best], float(scores[best]), float(accuracies[best]) / len(splits)

    @cache
    def selected(selection: str) -> Columns:
        if selection == "naive":
            return tuple(range(matrix.shape[1]))
        if selection == "wre":
            return rank_elimination(matrix[labels.judged], labels.positive[labels.judged])
        start = selected("naive" if selection == "bse" else "wre")
        return backward_elimination(start, lambda columns: tuned(columns, EVEN)[1])

    return [
        Variant(selection, cost, selected(selection), *tuned(selected(selection), cost))
        for selection in plan.selections
        for cost in plan.costs
    ]


def best_of(variants: list[Variant], merits: Floats) -> Variant:
    """Of equals, the one with the most even cost, and then with the fewest features."""
    ties = [v for v, merit in zip(variants, merits, strict=True) if merit > merits.max() - 1e-9]
    return min(ties, key=lambda v: (round(abs(v.cost - EVEN), 9), len(v.columns)))


@dataclass(frozen=True)
class Ranker:
    """A variant's regression, rescaled to log-odds so that different folds' scores compare."""

    variant: Variant
    slopes: Floats  # of every column
    intercept: float

    def margins(self, matrix: Floats) -> Floats:
        # Rounded, so that equal nodes tie.
        return np.asarray((matrix * self.slopes).sum(axis=1) + self.intercept).round(10)


@dataclass(frozen=True)
class Trial:
    """All that is learned from one fold's training rows. `called` has a row per variant."""

    matrix: Floats
    fold: Fold
    plan: Plan
    variants: list[Variant]
    called: Mask
    chosen: Ranker

    @property
    def tested(self) -> Integers:
        return np.flatnonzero(self.fold.held_out)

    def chosen_by_test(self, truth: Labels) -> Ranker:
        """The paper's choice, by the integrated score on the very rows that then judge it."""
        rows = self.fold.held_out & truth.judged
        validation = np.array([variant.accuracy for variant in self.variants])
        merits = integrated(validation, self.called[:, rows], truth.positive[rows])
        best = best_of(self.variants, merits["integrated_score"])
        return _ranker(self.matrix, self.fold.training, self.plan, best)


def trial(matrix: Floats, fold: Fold, plan: Plan) -> Trial:
    rows = fold.training.judged
    training, known = matrix[rows], fold.training.positive[rows]
    # Alone, so that the same training rows give the same model whatever else is to be ranked.
    alone = Labels(known, rows[rows], fold.training.groups[rows])
    variants = variants_of(training, Fold(fold.repeat, ~alone.judged, alone, fold.seed), plan)
    called = np.zeros((len(variants), len(matrix)), bool)
    for place, variant in enumerate(variants):
        weights = class_weights(known, variant.cost, plan.balanced)
        found = classifiers(training[:, variant.columns], known, weights, _up_to(plan, variant))
        called[place] = calls(found[-1:], matrix[:, variant.columns])
    best = best_of(variants, np.array([variant.score for variant in variants]))
    return Trial(matrix, fold, plan, variants, called, _ranker(matrix, fold.training, plan, best))


def integrated(validation: Floats, called: Mask, positive: Mask) -> dict[str, Floats]:
    """The paper's five measures, and their sum."""
    tested = threshold_measures(called, positive)
    parts = {"validation_accuracy": validation} | {
        name: tested[name] for name in ("accuracy", "sensitivity", "specificity", "precision")
    }
    return parts | {"integrated_score": np.sum(list(parts.values()), axis=0)}


def _up_to(plan: Plan, variant: Variant) -> Floats:
    return np.array([penalty for penalty in plan.penalties if penalty <= variant.penalty])


def _ranker(matrix: Floats, labels: Labels, plan: Plan, variant: Variant) -> Ranker:
    training, known = matrix[labels.judged][:, variant.columns], labels.positive[labels.judged]
    weights = class_weights(known, variant.cost, plan.balanced)
    found = regression(training, known.astype(np.float64), weights, _up_to(plan, variant))[:-1]
    stretch, intercept = platt_line(training @ found, known)
    slopes = np.zeros(matrix.shape[1])
    slopes[list(variant.columns)] = stretch * found
    return Ranker(variant, slopes, intercept)
