"""The study's tables and figures, with their captions."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from gerograph.arrays import Mask
from gerograph.studies.age_networks import accuracy_tables, figures, prediction_tables
from gerograph.studies.age_networks.inputs import Inputs
from gerograph.studies.age_networks.trial import NESTED, Trial
from gerograph.studies.findings import Picture, Table

_BY_LABELS: dict[str, tuple[Callable[[Trial], pd.DataFrame], str]] = {
    "gains": (
        accuracy_tables.gains,
        "Gains in pooled average precision, with 95% intervals from a paired bootstrap over genes. "
        "The intervals are not corrected for their number.",
    ),
    "accuracy": (
        accuracy_tables.accuracy,
        "Means and standard deviations over the folds. The paper's protocol chooses the model and "
        "the threshold on the test folds, which flatters.",
    ),
    "choices": (accuracy_tables.choices, "The model that was chosen for each network, and how."),
    "models": (
        accuracy_tables.models,
        "Every model, best on the inner folds first. Precision, recall and F-score are at the "
        "paper's threshold.",
    ),
    "wilcoxon": (
        accuracy_tables.wilcoxon_tests,
        "The paper's paired Wilcoxon tests over the folds. They are one-sided in the direction "
        "that was seen, folds are not independent, and five give no p below 0.031. "
        "Go by the gains.",
    ),
}


def tables(inputs: Inputs, trials: list[Trial], is_cancer: Mask) -> list[Table]:
    """Predictions are only of the first labels, as in the paper."""
    found = []
    for name, trial in zip(("overview", "second-labels"), trials, strict=False):
        caption = (
            f"{trial.task.name}: leak-free average precision, pooled (with its 95% interval) and "
            "as the mean over folds, beside the paper's protocol."
        )
        rows = accuracy_tables.overview(trial)
        found.append(Table(name, caption, rows, printed=len(rows)))
    for name, (table, caption) in _BY_LABELS.items():
        rows = pd.concat({x.task.name: table(x) for x in trials}, names=["labels", None])
        found.append(Table(name, caption, rows.reset_index("labels").reset_index(drop=True)))
    found += [
        Table("networks", "Sizes, as means over snapshots.", prediction_tables.sizes(inputs)),
        Table(
            "predictions",
            "Negatives that some network predicts, leak-free, by the run's score.",
            prediction_tables.novel_predictions(inputs, trials[0], is_cancer),
        ),
        Table(
            "overlaps",
            "Overlaps of the networks' predictions, with hypergeometric tests.",
            prediction_tables.overlaps(trials[0]),
        ),
    ]
    if inputs.cancer:
        names = ", ".join(layer.name for layer in inputs.cancer)
        rows = prediction_tables.cancer_validation(trials[0], is_cancer)
        found.append(Table("cancer", f"Novel predictions that are in {names}.", rows))
    return found


def pictures(rows: dict[str, pd.DataFrame]) -> list[Picture]:
    found = [
        Picture(
            name,
            f"Accuracy for {labels}: mean and standard deviation over the folds. In brackets, "
            "the number of predictions under each protocol. The dotted line is chance.",
            partial(figures.accuracy, own),
        )
        for name, (labels, own) in zip(
            ("accuracy", "accuracy-second-labels"),
            rows["accuracy"].groupby("labels", sort=False),
            strict=False,
        )
    ]
    leak_free = rows["overlaps"][rows["overlaps"]["protocol"] == NESTED]
    found += [
        Picture(
            name,
            f"Overlaps of the leak-free predictions ({kind}): the Jaccard index, the number "
            "of genes shared, and the false discovery rate.",
            partial(figures.overlaps, own),
        )
        for name, (kind, own) in zip(
            ("overlaps", "overlaps-novel"), leak_free.groupby("genes", sort=False), strict=True
        )
    ]
    if "cancer" in rows:
        caption = "Cancer genes among novel predictions, whose numbers are in brackets."
        found.append(Picture("cancer", caption, partial(figures.cancer, rows["cancer"])))
    return found
