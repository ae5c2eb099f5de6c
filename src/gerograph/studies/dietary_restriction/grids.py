"""The four models, and the settings among which the inner folds choose."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from gerograph.ml import balanced_forest, catboost, easy_ensemble, xgboost
from gerograph.ml.fitting import Examples, Fit
from gerograph.studies.dietary_restriction.feature_sets import FeatureSet
from gerograph.studies.dietary_restriction.settings import Settings

LEAST_GENES = (3, 4, 5)
_FULL: dict[str, dict[str, tuple[Any, ...]]] = {
    "balanced-forest": {
        "n_estimators": (500,),
        "replacement": (True, False),
        "max_features": ("sqrt", "log2"),
        "class_weight": (None, "balanced", "balanced_subsample"),
    },
    "easy-ensemble": {"n_estimators": (500,), "replacement": (True, False)},
    "xgboost": {"n_estimators": (100,), "max_features": ("sqrt", "log2")},
    "catboost": {"iterations": (500,)},
}
_QUICK: dict[str, dict[str, Any]] = {
    "balanced-forest": {"n_estimators": 500, "replacement": True, "max_features": "sqrt"},
    "easy-ensemble": {"n_estimators": 30, "replacement": False},
    "xgboost": {"n_estimators": 100, "max_features": "sqrt", "max_bin": 32},
    "catboost": {"iterations": 100, "depth": 4, "border_count": 15},
}
# Only these choose in the quick grid: a smaller bagged ensemble is the same model, with more noise.
_IN_QUICK_TRIALS = {"balanced-forest": {"n_estimators": 100}, "easy-ensemble": {"n_estimators": 6}}


@dataclass(frozen=True)
class Grid:
    """A choice is the fewest genes that a binary feature needs, and the model's own settings."""

    model: str
    choices: list[tuple[int, dict[str, Any]]]
    in_trials: dict[str, Any]  # what differs in the inner folds
    inner_folds: int


def grid_for(model: str, features: FeatureSet, settings: Settings) -> Grid:
    if settings.grid == "full":
        own = [dict(zip(_FULL[model], x, strict=True)) for x in product(*_FULL[model].values())]
        chooses, in_trials = bool(features.binary.any()), {}
    else:
        own, in_trials = [_QUICK[model]], _IN_QUICK_TRIALS.get(model, {})
        chooses = bool(features.binary.all()) and model in _IN_QUICK_TRIALS
    least = LEAST_GENES if chooses else LEAST_GENES[:1]
    choices = list(product((settings.least_genes,) if settings.least_genes else least, own))
    return Grid(model, choices, in_trials, settings.inner_folds)


def fit_model(model: str, examples: Examples, chosen: dict[str, Any]) -> Fit:
    """The two boosters weight the classes equally, where the two others undersample."""
    if model == "balanced-forest":
        return balanced_forest.fit(examples, bootstrap=True, **chosen)
    if model == "easy-ensemble":
        return easy_ensemble.fit(examples, **chosen)
    if model == "catboost":
        return catboost.fit(examples, most_features=None, **chosen)
    own, width = dict(chosen), examples.matrix.shape[1]
    share = balanced_forest.columns_tried(own.pop("max_features"), width) / width
    weight = np.mean(~examples.positive) / np.mean(examples.positive)
    return xgboost.fit(examples, colsample_bynode=share, scale_pos_weight=weight, **own)
