"""Kerepesi's classifier: deep trees choose features twice, then stumps add up their scores."""

import numpy as np

from gerograph.arrays import Integers
from gerograph.ml import xgboost
from gerograph.ml.columns import is_yes_or_no, unscaled
from gerograph.ml.fitting import Examples, Model
from gerograph.ml.flat import or_flat

LEAST_IMPORTANCES = (0.0, 0.004)  # shares of all splits, for the first pass and the second
STUMPS = {"n_estimators": 50, "max_depth": 1}


def important(trees: xgboost.BoostedFit, least: float = 0.0) -> Integers:
    """The columns with more than that share of the splits. If there are none, all stay."""
    used, shares = trees.importances()
    return used[shares > least] if (shares > least).any() else trees.columns


def fit_stumps(examples: Examples, among: Integers | None = None) -> xgboost.BoostedFit:
    return xgboost.fit(examples, among, **STUMPS)


def passes(examples: Examples, among: Integers) -> tuple[list[xgboost.BoostedFit], Integers]:
    """The trees of each pass, and the columns that are left after the last."""
    fits = []
    for least in LEAST_IMPORTANCES if len(among) else ():
        fits.append(xgboost.fit(examples, among))
        among = important(fits[-1], least)
    return fits, among


def fit(examples: Examples) -> xgboost.BoostedFit:
    """The passes thin out the yes-or-no features. Measurements join those that are left."""
    binary = is_yes_or_no(examples.matrix)
    _, kept = passes(examples, np.flatnonzero(binary))
    return fit_stumps(examples, np.append(kept, np.flatnonzero(~binary)))


MODEL = Model("staged-xgboost", unscaled, or_flat(fit))
