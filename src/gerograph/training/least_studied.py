"""--test-on least-studied: models learn from well-studied genes, and are judged on the others."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gerograph.errors import GerographError
from gerograph.features.scope import Scope
from gerograph.ml.cross_validation import Labels
from gerograph.training.baselines import baselines
from gerograph.training.labels import check_size
from gerograph.training.settings import TrainSettings

TESTED_SHARE = 1 / 3  # of the known genes
LEAST_TESTED = 5


@dataclass(frozen=True)
class Split:
    training: Labels
    tested: Labels
    record: dict[str, Any] | None = None


def split_of(scope: Scope, settings: TrainSettings, labels: Labels) -> Split:
    """The usual folds run inside `training`, so every gene still gets an out-of-sample score."""
    if settings.test_on == "folds":
        return Split(labels, labels)
    fame, counted = baselines(scope)
    depth = fame["publications"]
    levels, sizes = np.unique(depth[labels.positive], return_counts=True)
    if len(levels) == 1:
        raise GerographError(
            f"--test-on least-studied can't split the genes of '{settings.labels}': each has "
            f"{levels[0]:.0f} {counted}. Study depth comes from the loaded GO annotations."
        )
    cut = int(levels[np.abs(sizes.cumsum()[:-1] / sizes.sum() - TESTED_SHARE).argmin()])
    is_well_studied = depth > cut
    training = Labels(
        labels.positive & is_well_studied, labels.judged & is_well_studied, labels.groups
    )
    tested = replace(labels, judged=labels.judged & ~is_well_studied)
    check_size(training, settings, f" with more than {cut} {counted}")
    sides = {"trained": _sizes(training), "tested": _sizes(tested)}
    if min(sides["tested"].values()) < LEAST_TESTED:
        raise GerographError(
            "Too few genes to test on: {positives} known and {negatives} other genes have at most "
            "{} {}, and each side needs {}.".format(cut, counted, LEAST_TESTED, **sides["tested"])
        )
    return Split(training, tested, {"most_depth_tested": cut, **sides})


def _sizes(labels: Labels) -> dict[str, int]:
    positives = int((labels.judged & labels.positive).sum())
    return {"positives": positives, "negatives": int(labels.judged.sum()) - positives}
