"""A random forest whose every tree sees as many negatives as positives."""

from typing import Any

from gerograph.ml.columns import unscaled
from gerograph.ml.fitting import Examples, Model
from gerograph.ml.flat import or_flat
from gerograph.ml.voting import VotingFit, fit_voters

SETTINGS = {"n_estimators": 500, "sampling_strategy": "all", "replacement": True}


def estimator(seed: int = 0, **settings: Any) -> Any:
    from imblearn.ensemble import BalancedRandomForestClassifier

    return BalancedRandomForestClassifier(**(SETTINGS | settings), n_jobs=1, random_state=seed)


def fit(examples: Examples, **settings: Any) -> VotingFit:
    return fit_voters(estimator(examples.seed, **settings), examples)


MODEL = Model("balanced-forest", unscaled, or_flat(fit))
