"""The features that a model, trained on every gene, leans on most."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from gerograph.ml.balanced_forest import ForestFit
from gerograph.ml.blocks import side_by_side
from gerograph.ml.cross_validation import Labels
from gerograph.ml.fitting import Examples
from gerograph.ml.importances import class_differences, out_of_100, permutation_importances
from gerograph.ml.statistics import false_discovery_rates
from gerograph.studies.cache import Arrays, cached
from gerograph.studies.dietary_restriction.trials import Trial, fingerprint, instance_labels
from gerograph.studies.dietary_restriction.tuning import Filters, tuned_fit
from gerograph.studies.findings import Bench

SIGNIFICANCE = 0.01


def driver_table(bench: Bench, trial: Trial, labels: Labels, seed: int) -> pd.DataFrame:
    """A row per feature that passed the filters, the most important first."""
    features, known = trial.features, instance_labels(trial.features, labels, "family")
    blocks = [*features.fixed, *features.of_fold(labels)]
    matrix, positive = side_by_side(blocks), known.positive

    def compute() -> Arrays:
        filters = Filters(features.binary, features.screened)
        tuned = tuned_fit(filters, trial.grid, Examples(matrix, positive, known.groups, seed))
        if tuned.fit is None:
            scores = np.zeros(0)
        elif isinstance(tuned.fit, ForestFit):
            scores = tuned.fit.gini_importances()
        else:
            kept, rng = matrix[:, tuned.columns], np.random.default_rng(seed)
            scores = permutation_importances(tuned.fit, kept, positive, rng)
        return {"columns": tuned.columns, "scores": scores}

    key = ["importances", *fingerprint(features, labels), asdict(trial.grid), seed]
    found = cached(bench, key, compute)
    columns = found["columns"]
    values, binary = matrix[:, columns].toarray(), features.binary[columns]
    p_values = class_differences(values, positive, binary)
    names = [pair for block in blocks for pair in zip(block.features, block.titles, strict=True)]
    present = pd.DataFrame(values[positive] != 0)
    table = pd.DataFrame([names[column] for column in columns], columns=["feature", "title"])
    table = table.assign(
        score=out_of_100(found["scores"]),
        mean_in_known=values[positive].mean(axis=0),
        mean_in_others=values[~positive].mean(axis=0),
        known=present.sum(),
        known_families=present.groupby(known.groups[positive]).any().sum(),
        others=np.count_nonzero(values[~positive], axis=0),
        test=np.where(binary, "z", "t"),
        p_value=p_values,
        fdr=false_discovery_rates(p_values),
    )
    table["significant"] = table["fdr"] < SIGNIFICANCE
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
