"""Sixteen L2 logistic regressions at once, on one sparse matrix with different row weights."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gerograph.arrays import Mask
from gerograph.ml.lanes import LANES, Lanes, product

TOLERANCE = 0.05  # the gradient's length, as a share of the coefficients'
MOST_STEPS = 300
_TINY = np.float32(1e-12)


@dataclass(frozen=True)
class Batch:
    coefficients: Lanes
    intercepts: Lanes
    margins: Lanes  # of every row, whatever its weight


def _dots(left: Lanes, right: Lanes) -> Lanes:
    return np.asarray(np.einsum("ij,ij->j", left, right))


def solve(matrix: sparse.csr_array, positive: Mask, weights: Lanes) -> Batch:
    """Each lane minimises its weighted log loss, plus half its squared coefficients.

    Conjugate gradients, with the coefficients held as a mix of the rows: there are fewer rows than
    columns. The intercept has no penalty, and is kept near its optimum at each step.
    """
    cells = matrix.data.astype(np.float32)  # `astype` would copy the indices too
    rows = sparse.csr_array((cells, matrix.indices, matrix.indptr), matrix.shape)
    columns = rows.T.tocsr()
    labels = positive.astype(np.float32)[:, None]
    odds = ((weights * labels).sum(axis=0) + _TINY) / ((weights * (1 - labels)).sum(axis=0) + _TINY)
    intercepts = np.log(odds)
    mix, fitted, direction, moved, last = (np.zeros_like(weights) for _ in range(5))
    last_length = np.full(LANES, np.inf, np.float32)

    for _ in range(MOST_STEPS):
        chance = (1 + np.tanh((fitted + intercepts) / 2)) / 2
        slope, curvature = weights * (chance - labels), weights * chance * (1 - chance)
        stiffness = curvature.sum(axis=0) + _TINY
        shift = slope.sum(axis=0) / stiffness
        gradient = mix + slope - curvature * shift
        effect = product(rows, product(columns, gradient))  # on the margins
        length = _dots(gradient, effect)
        is_done = length <= TOLERANCE**2 * _dots(mix, fitted) + 1e-6
        if is_done.all() and np.abs(shift).max() < TOLERANCE:
            break
        memory = np.maximum(0, (length - _dots(gradient, last)) / (last_length + _TINY))
        direction, moved = memory * direction - gradient, memory * moved - effect
        last, last_length = effect, length

        level = _dots(curvature, moved) / stiffness
        change = moved - level
        bend = _dots(direction, moved) + _dots(curvature * change, change)
        step = -(_dots(mix, moved) + _dots(slope, change)) / np.maximum(bend, _TINY)
        step *= _damping(step * np.abs(change).max(axis=0))
        mix += step * direction
        fitted += step * moved
        intercepts -= step * level + shift * _damping(shift)
    return Batch(product(columns, mix), intercepts, fitted + intercepts)


def _damping(reach: Lanes) -> Lanes:
    """The share of a Newton step that is sure to lower a log loss, if it moves margins so far."""
    reach = np.abs(reach) + np.float32(1e-6)
    return np.asarray(np.log1p(reach) / reach)
