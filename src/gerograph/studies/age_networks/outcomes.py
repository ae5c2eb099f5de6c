"""From held-out scores to predictions and their accuracy, by the paper's threshold rule."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special, stats

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.calibration import platt_line
from gerograph.ml.metrics import average_precisions
from gerograph.ml.thresholds import threshold_measures
from gerograph.studies.age_networks.inputs import Task

MEASURES = ("aupr", "precision", "recall", "f_score")
RANDOM_RUNS = 30
_LEAST_SLOPE = 1e-3  # a model that fails on its inner folds is flattened, never turned over


@dataclass(frozen=True)
class Outcome:
    by_fold: pd.DataFrame  # a column for each of `MEASURES`
    predicted: Mask  # only judged genes are
    margins: Floats


def papers_threshold(ranks: Integers, positive: Mask) -> int:
    """The k with the best F-score for the top k of each fold, with precision at least recall."""
    tops = np.unique(ranks)
    found = threshold_measures(ranks <= tops[:, None], positive)
    allowed = found["precision"] >= found["sensitivity"]
    return int(tops[np.argmax(found["f1"] * allowed)])


def papers_outcome(task: Task, margins: Floats) -> Outcome:
    """The threshold is chosen on the very genes that it is judged on."""
    judged = task.labels.judged
    ranks = _ranks(margins, _tested(task))
    top = papers_threshold(ranks[judged], task.labels.positive[judged])
    predicted = judged & (ranks <= top)
    return Outcome(_accuracy(task, margins, predicted), predicted, margins)


def nested_outcome(task: Task, by_fold: Sequence[tuple[Floats, Floats]]) -> Outcome:
    """From each fold's own model: its held-out scores, and those of its inner folds.

    Folds may have different classifiers, so a score counts only by its rank within the fold.
    """
    count, positive = len(task.folds), task.labels.positive
    margins, predicted = np.zeros(len(positive)), np.zeros(len(positive), bool)
    for fold, parts, (outer, inner) in zip(task.folds, task.inner, by_fold, strict=True):
        trained, tested = fold.training.judged, fold.held_out & task.labels.judged
        known = fold.training.positive[trained]
        top = papers_threshold(_ranks(inner, parts)[trained], known)
        larger = count / (count - 1)  # an outer fold beside an inner one
        predicted |= tested & (_ranks(outer, [tested]) <= round(top * larger))
        slope, shift = platt_line(_normal_scores(inner, parts)[trained], known)
        scores = _normal_scores(outer, [fold.held_out])[fold.held_out]
        margins[fold.held_out] = max(slope, _LEAST_SLOPE) * scores + shift
    return Outcome(_accuracy(task, margins, predicted), predicted, margins)


def random_accuracy(task: Task, seed: int) -> pd.DataFrame:
    """The mean of random rankings, each cut at the fold's number of positives."""
    rng, tested, runs = np.random.default_rng(seed), _tested(task), []
    tops = sum(rows * task.labels.positive[rows].sum() for rows in tested)
    for scores in rng.random((RANDOM_RUNS, len(task.labels.positive))):
        runs.append(_accuracy(task, scores, _ranks(scores, tested) <= tops))
    return pd.concat(runs).groupby(level=0).mean()


def _tested(task: Task) -> list[Mask]:
    return [fold.held_out & task.labels.judged for fold in task.folds]


def _ranks(scores: Floats, parts: Iterable[Mask]) -> Integers:
    """Within each part, best first. Equal scores share the best of their ranks."""
    ranks = np.zeros(len(scores), np.int64)
    for rows in parts:
        ranks[rows] = np.searchsorted(np.sort(-scores[rows]), -scores[rows]) + 1
    return ranks


def _normal_scores(scores: Floats, parts: Iterable[Mask]) -> Floats:
    found = np.zeros(len(scores))
    for rows in parts:
        found[rows] = special.ndtri(stats.rankdata(scores[rows]) / (rows.sum() + 1))
    return found


def _accuracy(task: Task, scores: Floats, predicted: Mask) -> pd.DataFrame:
    rows = []
    for tested in _tested(task):
        positive = task.labels.positive[tested]
        found = threshold_measures(predicted[tested], positive)
        area = average_precisions(scores[None, tested], positive)[0]
        rows.append([area, found["precision"], found["sensitivity"], found["f1"]])
    return pd.DataFrame(np.array(rows), columns=list(MEASURES))
