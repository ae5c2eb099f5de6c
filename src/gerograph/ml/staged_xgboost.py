"""Kerepesi's classifier: deep trees choose features twice, then stumps add up their scores."""

import numpy as np

from gerograph.arrays import Integers
from gerograph.ml import xgboost
from gerograph.ml.columns import is_yes_or_no, unscaled
from gerograph.ml.fitting import Examples, Model

LEAST_IMPORTANCES = (0.0, 0.004)  # shares of all splits, for the first pass and the second
STUMPS = {"n_estimators": 50, "max_depth": 1}


def important(trees: xgboost.BoostedFit, least: float = 0.0) -> Integers:
    """The columns with more than that share of the splits. If there are none, all stay."""
    used, shares = trees.importances()
    return used[shares > least] if (shares > least).any() else trees.columns


def fit_stumps(examples: Examples, among: Integers | None = None) -> xgboost.BoostedFit:
    return xgboost.fit(examples, among, **STUMPS)


def fit(examples: Examples) -> xgboost.BoostedFit:
    """The passes thin out the yes-or-no features. Measurements join those that are left."""
    binary = is_yes_or_no(examples.matrix)
    kept = np.flatnonzero(binary)
    for least in LEAST_IMPORTANCES if len(kept) else ():
        kept = important(xgboost.fit(examples, kept), least)
    return fit_stumps(examples, np.append(kept, np.flatnonzero(~binary)))


MODEL = Model("staged-xgboost", unscaled, fit)
