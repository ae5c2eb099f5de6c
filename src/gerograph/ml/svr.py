"""Linear epsilon-insensitive support vector regression, with LIBSVM's method and defaults.

A study makes 100,000 tiny fits, of which scikit-learn's checks would take nearly all the time.
"""

import numpy as np

from gerograph.arrays import Floats
from gerograph.network.kernels import kernel

PENALTY, EPSILON, TOLERANCE = 1.0, 0.1, 1e-3
_MOST_STEPS, _FLAT = 10_000_000, 1e-12


def fit_svr(features: Floats, targets: Floats) -> tuple[Floats, float]:
    """Weights and an intercept, from a row per feature.

    The targets are standardised for the fit, so that it does not depend on their unit.
    """
    centre, spread = targets.mean(), targets.std() or 1.0
    duals, intercept = _solve(features.T @ features, (targets - centre) / spread)
    return spread * (features @ duals), float(centre + spread * intercept)


@kernel
def _solve(gram: Floats, targets: Floats) -> tuple[Floats, float]:
    """Sequential minimal optimisation: raise one dual and lower another, until no pair gains."""
    count = len(targets)
    duals, fitted = np.zeros(count), np.zeros(count)
    least = most = 0.0
    for _ in range(_MOST_STEPS):
        least, most, up, down, best, step = np.inf, -np.inf, 0, 0, 0.0, 0.0
        for i in range(count):
            slope = fitted[i] - targets[i] + (EPSILON if duals[i] >= 0 else -EPSILON)
            if duals[i] < PENALTY and slope < least:
                least, up = slope, i
        for i in range(count):
            slope = fitted[i] - targets[i] + (EPSILON if duals[i] > 0 else -EPSILON)
            if duals[i] > -PENALTY:
                most = max(most, slope)
                length = (slope - least) / max(gram[up, up] + gram[i, i] - 2 * gram[up, i], _FLAT)
                if slope > least and length * (slope - least) > best:
                    best, down, step = length * (slope - least), i, length
        if most - least < TOLERANCE:
            break
        # Neither may pass its bound, or zero, where the slope jumps.
        top = PENALTY if duals[up] >= 0 else 0.0
        bottom = -PENALTY if duals[down] <= 0 else 0.0
        room_up, room_down = top - duals[up], duals[down] - bottom
        step = min(step, room_up, room_down)
        duals[up] = top if step == room_up else duals[up] + step
        duals[down] = bottom if step == room_down else duals[down] - step
        for i in range(count):
            fitted[i] += step * (gram[up, i] - gram[down, i])
    return duals, -(least + most) / 2
