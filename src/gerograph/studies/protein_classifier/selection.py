"""The stages by which XGBoost narrows the features down."""

from dataclasses import dataclass

import numpy as np

from gerograph.arrays import Integers
from gerograph.ml import xgboost
from gerograph.ml.fitting import Examples
from gerograph.ml.staged_xgboost import fit_stumps, important, passes
from gerograph.studies.protein_classifier.features import Columns

RESTATING = "direct GO terms, with those that restate the label"
DIRECT = "direct GO terms"
ANCESTORS = "GO terms with ancestors"
FIRST_PASS = "GO, after the first pass"
SECOND_PASS = "GO, after the second pass"
EVERYTHING = "those, network and co-expression features"
WITH_COUNTS = "those, and known partners only"
FINAL = "final features, by stumps"


@dataclass(frozen=True)
class Selection:
    stages: dict[str, Integers]  # the columns of each, but for the final one
    final: Integers
    fits: dict[str, xgboost.BoostedFit]  # of those stages that had to be fitted on the way


def select(examples: Examples, columns: Columns) -> Selection:
    (first, second), kept = passes(examples, columns.go)
    stages = {
        RESTATING: np.union1d(columns.direct, columns.restating),
        DIRECT: columns.direct,
        ANCESTORS: columns.go,
        FIRST_PASS: second.columns,
        SECOND_PASS: kept,
        EVERYTHING: np.union1d(kept, columns.measures),
        WITH_COUNTS: np.union1d(kept, columns.counts),
    }
    final = np.sort(important(fit_stumps(examples, stages[WITH_COUNTS])))
    return Selection(stages, final, {ANCESTORS: first, FIRST_PASS: second})
