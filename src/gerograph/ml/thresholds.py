"""Counts and measures of yes-or-no predictions."""

import numpy as np

from gerograph.arrays import Floats, Integers, Mask, ratio


def confusion_counts(predicted: Mask, positive: Mask) -> dict[str, Integers]:
    """True and false positives, and false and true negatives."""
    hits = (predicted & positive).sum(axis=-1)
    false_alarms = predicted.sum(axis=-1) - hits
    misses, rejections = positive.sum() - hits, (~positive).sum() - false_alarms
    return {"tp": hits, "fp": false_alarms, "fn": misses, "tn": rejections}


def threshold_measures(predicted: Mask, positive: Mask) -> dict[str, Floats]:
    """`predicted` may have a row per threshold or model. A measure that divides by zero is 0."""
    counts = confusion_counts(predicted, positive).values()
    hits, false_alarms, misses, rejections = (count.astype(np.float64) for count in counts)
    called, passed = hits + false_alarms, misses + rejections
    sensitivity = ratio(hits, hits + misses)
    specificity = ratio(rejections, rejections + false_alarms)
    spread = np.sqrt(called * passed * (hits + misses) * (rejections + false_alarms))
    return {
        "precision": ratio(hits, called),
        "sensitivity": sensitivity,
        "specificity": specificity,
        "accuracy": (hits + rejections) / len(positive),
        "f1": ratio(2 * hits, called + hits + misses),
        "mcc": ratio(hits * rejections - false_alarms * misses, spread),
        "gmean": np.sqrt(sensitivity * specificity),
    }
