"""L2 logistic regression for several training sets at once, along a path of penalties."""

from collections.abc import Iterator

import numpy as np
from scipy import special

from gerograph.arrays import Floats, Mask

_CLOSE_ENOUGH = 1e-7  # the fall in the mean loss that the last Newton step promised
_ROUGH_STEP = 1e-3  # of the squared residual, at which conjugate gradients stop
_MOST_STEPS = 200


def logistic_path(
    points: Floats, positive: Mask, used: Mask, costs: Floats
) -> Iterator[tuple[Floats, Floats]]:
    """For each inverse penalty, slopes (a row per row of `used`) and intercepts.

    Each fit starts from the one before. The axes of `points` should be uncorrelated: the
    Hessian is then nearly diagonal, and a few conjugate gradients solve for a Newton step.
    """
    design = np.column_stack([points, np.ones(len(points))])
    squares = design**2
    signs = np.where(positive, 1.0, -1.0)
    slopes = np.zeros((len(used), design.shape[1]))
    slopes[:, -1] = special.logit((used & positive).sum(axis=1) / used.sum(axis=1))
    for cost in costs:
        penalty = np.append(np.full(points.shape[1], 1 / cost), 0)
        slopes = _newton(design, squares, signs, used, penalty, slopes)
        yield slopes[:, :-1], slopes[:, -1]


def _newton(
    design: Floats, squares: Floats, signs: Floats, used: Mask, penalty: Floats, slopes: Floats
) -> Floats:
    def loss(slopes: Floats, margins: Floats) -> Floats:
        errors = -special.log_expit(signs * margins) * used
        return np.asarray(errors.sum(axis=1) + slopes**2 @ penalty / 2)

    margins = slopes @ design.T
    now = loss(slopes, margins)
    for _ in range(_MOST_STEPS):
        wrong = special.expit(-signs * margins) * used
        downhill = (signs * wrong) @ design - penalty * slopes
        step = _solve(design, squares, wrong * (1 - wrong), penalty, downhill)
        promised, moved = (step * downhill).sum(axis=1), step @ design.T
        if (promised < _CLOSE_ENOUGH * len(signs)).all():
            return np.asarray(slopes + step)
        length = np.ones((len(used), 1))
        for _ in range(40):
            after = loss(slopes + length * step, margins + length * moved)
            if not (too_far := after > now - 1e-4 * length[:, 0] * promised + 1e-10 * now).any():
                break
            length[too_far] /= 2
        slopes, margins, now = slopes + length * step, margins + length * moved, after
    raise ArithmeticError("logistic regression did not converge")


def _solve(
    design: Floats, squares: Floats, curvature: Floats, penalty: Floats, target: Floats
) -> Floats:
    """Conjugate gradients for every row at once, with the Hessian's diagonal as preconditioner."""
    tiny = np.finfo(np.float64).tiny
    diagonal = curvature @ squares + penalty + tiny
    found, residual = np.zeros_like(target), target.copy()
    direction = residual / diagonal
    first = size = (residual * direction).sum(axis=1, keepdims=True)
    for _ in range(_MOST_STEPS):
        bent = ((direction @ design.T) * curvature) @ design + penalty * direction
        length = size / ((direction * bent).sum(axis=1, keepdims=True) + tiny)
        found += length * direction
        residual -= length * bent
        scaled = residual / diagonal
        before, size = size, (residual * scaled).sum(axis=1, keepdims=True)
        if (size <= _ROUGH_STEP * first).all():
            break
        direction = scaled + size / (before + tiny) * direction
    return found
