"""The tables that the study prints and saves."""

import numpy as np
import pandas as pd

from gerograph.errors import listed
from gerograph.studies.dietary_restriction import measures
from gerograph.studies.dietary_restriction.consensus import (
    TOP,
    false_positive_table,
)
from gerograph.studies.dietary_restriction.outcome import Outcome
from gerograph.studies.findings import Table

_SHOWN_OF_DRIVERS = ["title", "score", "known", "known_families", "others", "fdr"]


def _set_table(outcome: Outcome) -> pd.DataFrame:
    rows = []
    for found in outcome.sets:
        genes = np.unique(found.rows)
        rows.append(
            {
                "type": found.name,
                "source": listed(dict.fromkeys(layer.name for layer in found.layers), 10),
                "features": len(found.binary),
                "genes": len(genes),
                "known": int(outcome.labels.positive[genes].sum()),
                "instances": len(found.rows),
            }
        )
    return pd.DataFrame(rows)


def tables_of(
    outcome: Outcome, beside: pd.DataFrame, accuracy: pd.DataFrame, plain: pd.DataFrame
) -> list[Table]:
    sets, both = _set_table(outcome), [outcome.family, outcome.random]
    tables = [
        Table("feature-sets", "The feature sets, before any filter.", sets, len(sets)),
        Table(
            "accuracy",
            "Gmean and AUROC are means over the outer folds; average precision (ap) is of all "
            "folds together. The best of many rows is flattered by being the best.",
            beside,
            len(beside),
        ),
        Table(
            "candidates",
            "Unlabelled genes, by the mean of the models' scaled probabilities from family folds. "
            "The last columns are from random folds.",
            outcome.candidates,
            TOP,
        ),
    ]
    for (kind, model), table in outcome.drivers.items():
        how = "Gini" if model == "balanced-forest" else "permutation"
        caption = (
            f"What {model} leans on in {kind}, by {how} importance. The tests take genes as "
            "independent, so distrust a feature that few families have."
        )
        tables.append(
            Table(f"top-features-{kind}-{model}", caption, table[_SHOWN_OF_DRIVERS][:5], 5)
        )
        tables.append(Table(f"features-{kind}-{model}", "The same, for every feature.", table))
    return [
        *tables,
        Table(
            "false-positives",
            "Each model's best unlabelled genes, of those that it calls known.",
            false_positive_table(outcome.scope, outcome.labels, both),
        ),
        Table("measures", "Every measure, with the confusion matrices at 0.5.", accuracy),
        Table("baselines", "Rankings that need no model, on each set's own genes.", plain),
        Table(
            "folds",
            "Each outer fold, with the settings that its inner folds chose.",
            measures.fold_table(outcome.trials, outcome.labels),
        ),
    ]
