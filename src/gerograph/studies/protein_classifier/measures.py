"""How good the predictions are: as rankings, and when cut at a threshold."""

import numpy as np
import pandas as pd

from gerograph.arrays import Floats, Mask
from gerograph.ml.metrics import ranking_metrics
from gerograph.ml.thresholds import confusion_counts, threshold_measures

THRESHOLDS = np.arange(1, 100) / 100


def over_repeats(rankings: Floats, positive: Mask) -> dict[str, float]:
    """Means over the rows. The deviation shows the luck of the folds, not that of the labels."""
    found = pd.DataFrame([ranking_metrics(row, positive) for row in np.atleast_2d(rankings)])
    return {
        "auroc": float(found["auroc"].mean()),
        "auroc_sd": float(found["auroc"].std()),
        "average_precision": float(found["average_precision"].mean()),
    }


def of_calls(called: Mask, positive: Mask) -> pd.DataFrame:
    """A row of counts and measures for each row of yes-or-no predictions."""
    measures = threshold_measures(called, positive)
    return pd.DataFrame(
        {
            **confusion_counts(called, positive),
            "precision": np.where(called.any(axis=1), measures["precision"], 1),  # as in the paper
            "recall": measures["sensitivity"],
            "fall_out": 1 - measures["specificity"],
            **{name: measures[name] for name in ("accuracy", "f1", "mcc")},
        }
    )


def by_threshold(scores: Floats, positive: Mask) -> pd.DataFrame:
    table = of_calls(scores >= THRESHOLDS[:, None], positive)
    return table.set_axis(pd.Index(THRESHOLDS, name="threshold"))


def best_threshold(scores: Floats, positive: Mask) -> float:
    """By F1."""
    return float(by_threshold(scores, positive)["f1"].idxmax())
