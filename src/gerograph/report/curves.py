"""Curves averaged over repeats, in such a way that their areas are the reported metrics."""

from dataclasses import dataclass

import numpy as np

from gerograph.arrays import Floats, Integers, Mask


@dataclass(frozen=True)
class Curves:
    """Each positive, best first, adds one stretch, and so two points."""

    recall: Floats
    precision: Floats
    false_positive_rate: Floats


def mean_curves(rankings: Floats, positive: Mask) -> Curves:
    """`rankings` has a row of scores per repeat. They are averaged at equal recall.

    Averaging the scores first would draw an ensemble, which is better than what was measured.
    """
    count = int(positive.sum())
    found = np.repeat(np.arange(count + 1, dtype=np.int64), 2)[1:-1]
    precisions, rates = zip(
        *(_one_repeat(row, positive, found) for row in np.atleast_2d(rankings)), strict=True
    )
    return Curves(found / count, np.mean(precisions, axis=0), np.mean(rates, axis=0))


def _one_repeat(scores: Floats, positive: Mask, found: Integers) -> tuple[Floats, Floats]:
    """Tied instances enter together: at one precision, and along a straight line of the ROC."""
    positives, negatives = np.sort(-scores[positive]), np.sort(-scores[~positive])
    level = np.repeat(positives, 2)
    true_before, true_after, false_before, false_after = (
        np.searchsorted(ordered, level, side)
        for ordered in (positives, negatives)
        for side in ("left", "right")
    )
    through_tie = (found - true_before) / (true_after - true_before)
    false = false_before + through_tie * (false_after - false_before)
    return true_after / (true_after + false_after), false / len(negatives)
