"""The tables of accuracy: each trial's measures, beside the baselines on the same genes."""

from typing import Any

import numpy as np
import pandas as pd

from gerograph.arrays import Floats, Mask
from gerograph.ml.cross_validation import Labels
from gerograph.ml.evaluation import evaluate
from gerograph.ml.metrics import ranking_metrics
from gerograph.ml.thresholds import confusion_counts, threshold_measures
from gerograph.studies.dietary_restriction.trials import SPLITS, Trial, instance_labels
from gerograph.training.verdict import both_ways, comparison

_BY_FOLD = ["gmean", "auroc", "sensitivity", "specificity"]


def fold_table(trials: list[Trial], labels: Labels) -> pd.DataFrame:
    rows = []
    for trial in trials:
        positive = labels.positive[trial.features.rows]
        for fold, (choice, columns) in enumerate(zip(trial.choices, trial.columns, strict=True)):
            least, own = trial.grid.choices[choice]
            chosen = ({"least_genes": least} if trial.features.binary.any() else {}) | own
            rows.append(
                _names(trial)
                | {"fold": fold + 1}
                | _of_fold(trial.margins[trial.fold == fold], positive[trial.fold == fold])
                | {"features": int(columns)}
                | {"settings": ", ".join(f"{name}={value}" for name, value in chosen.items())}
            )
    return pd.DataFrame(rows)


def _names(trial: Trial) -> dict[str, Any]:
    return dict(zip(("type", "model", "folds"), trial.key, strict=True))


def _of_fold(margins: Floats, positive: Mask) -> dict[str, float]:
    found = threshold_measures(margins > 0, positive) | ranking_metrics(margins, positive)
    both = positive.any() and not positive.all()
    return {name: float(found[name]) if both else np.nan for name in _BY_FOLD}


def accuracy_tables(
    trials: list[Trial], labels: Labels, fame: dict[str, Floats], seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Of the trials, and of the baselines. Intervals resample families, whatever the folds."""
    rows, baselines = [], []
    for features in {trial.features.name: trial.features for trial in trials}.values():
        own = {"/".join(trial.key): trial for trial in trials if trial.features is features}
        known = instance_labels(features, labels, "family")
        plain = both_ways({name: scores[features.rows] for name, scores in fame.items()})
        estimates = evaluate(
            {name: trial.margins for name, trial in own.items()} | plain,
            known.positive,
            plain["publications"],
            known.groups,
            np.random.default_rng(seed),
        )
        baselines += [
            {"type": features.name, "baseline": name, **estimates[name].by_metric()}
            for name in fame
        ]
        for name, trial in own.items():
            judged = comparison({"model": estimates[name]} | {x: estimates[x] for x in plain})
            rows.append(_names(trial) | _pooled(judged) | _confusion(trial.margins, known.positive))
    keys = ["type", "model", "folds"]
    means = fold_table(trials, labels).groupby(keys, sort=False, as_index=False)[_BY_FOLD].mean()
    return means.merge(pd.DataFrame(rows), on=keys), pd.DataFrame(baselines)


def _pooled(judged: dict[str, Any]) -> dict[str, Any]:
    low, high = judged["intervals"]["auroc"]
    return {
        "pooled_auroc": judged["metrics"]["auroc"],
        "pooled_auroc_low": low,
        "pooled_auroc_high": high,
        "average_precision": judged["metrics"]["average_precision"],
        "matched_auroc": judged["metrics"]["matched_auroc"],
        "beats_baselines": judged["beats_baselines"],
    }


def _confusion(margins: Floats, positive: Mask) -> dict[str, int]:
    names = ("true_negatives", "false_positives", "false_negatives", "true_positives")
    found = confusion_counts(margins > 0, positive)
    return {name: int(found[x]) for name, x in zip(names, ("tn", "fp", "fn", "tp"), strict=True)}


def side_by_side_table(accuracy: pd.DataFrame) -> pd.DataFrame:
    """A row per type and model, with random folds beside family folds."""
    by_split = {s: accuracy[accuracy["folds"] == s].set_index(["type", "model"]) for s in SPLITS}
    measures = {"gmean": "gmean", "auroc": "auroc", "ap": "average_precision"}
    columns = {
        f"{short} {split}": by_split[split][name]
        for short, name in measures.items()
        for split in SPLITS
    }
    return pd.DataFrame(columns).reset_index()
