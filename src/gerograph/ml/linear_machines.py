"""Linear support vector classification and regression, with a cost for each class."""

import numpy as np

from gerograph.arrays import Floats, Mask
from gerograph.ml.hinge import hinge_path

EPSILON = 1e-3  # errors that the regression ignores
_NOISE = 1e-7  # above the solver's error


def class_weights(positive: Mask, target_cost: float, balanced: bool) -> Floats:
    """Positives cost `target_cost`, the rest 1 minus that: each, or if `balanced`, as a class."""
    weights = np.where(positive, target_cost, 1 - target_cost)
    share = positive.mean()
    return weights / np.where(positive, 2 * share, 2 * (1 - share)) if balanced else weights


def classifiers(matrix: Floats, positive: Mask, weights: Floats, penalties: Floats) -> Floats:
    """For each of the rising `penalties`, the slopes and then the intercept."""
    signs = np.where(positive, 1.0, -1.0)
    return hinge_path(matrix, signs, np.ones(len(signs)), weights, penalties)


def calls(solutions: Floats, matrix: Floats) -> Mask:
    """A row per classifier. An instance on the boundary is not called."""
    return np.asarray(solutions[:, :-1] @ matrix.T + solutions[:, -1:] > _NOISE)


def regression(matrix: Floats, values: Floats, weights: Floats, penalties: Floats) -> Floats:
    """The slopes, then the intercept, at the last penalty. The others only lead the way there."""
    signs = np.repeat([1.0, -1.0], len(values))  # one hinge for too low, and one for too high
    goals = signs * np.tile(values, 2) - EPSILON
    solution = hinge_path(np.tile(matrix, (2, 1)), signs, goals, np.tile(weights, 2), penalties)[-1]
    return np.where(np.abs(solution) < _NOISE, 0.0, solution)
