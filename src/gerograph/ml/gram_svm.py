"""An RBF support vector machine, for a whole grid of settings and several training sets.

It solves libsvm's problem by libsvm's rule (Fan, Chen and Lin 2005) and to its tolerance. Unlike
libsvm it can start from the solution for the cost before, and its loops have no branches.
"""

import numpy as np
from numpy.typing import NDArray

from gerograph.arrays import Floats, Mask
from gerograph.network.kernels import kernel

TOLERANCE = 1e-3
_LEAST_EXPONENT = -60.0  # below it come subnormal numbers, which are slow
_MOST_STEPS = 10_000_000
_PLACE = (1 << 20) - 1  # the low bits of a float that carry a row's number, in a quick argmax
_MAGNITUDE = (1 << 63) - 1
_FAR = 1e30

Kernel = NDArray[np.float32]


def svm_grid(
    squared_distances: Floats, positive: Mask, used: Mask, costs: Floats, gammas: Floats
) -> Floats:
    """Decision values: settings (costs, which rise, by gammas) by rows of `used` by points.

    The distances are from every point to the training points, which come first. Each row of
    `used` marks some of those to fit on. The two classes weigh the same.
    """
    distances = squared_distances.astype(np.float32)
    similar, wide = np.empty_like(distances), np.empty_like(squared_distances)
    room = np.empty(len(positive) ** 2, np.float32)
    margins = np.empty((len(costs), len(gammas), len(used), len(distances)))
    for place, gamma in enumerate(gammas):
        np.multiply(distances, np.float32(-gamma), out=similar)
        wide[:] = np.exp(np.maximum(similar, _LEAST_EXPONENT, out=similar), out=similar)
        weights = np.zeros((len(costs), *used.shape))
        intercepts = np.zeros((len(costs), len(used), 1))
        for subset, rows in enumerate(map(np.flatnonzero, used)):
            own = room[: len(rows) ** 2].reshape(len(rows), len(rows))
            _copy_among(similar, rows.astype(np.uint32), own)
            weights[:, subset, rows], intercepts[:, subset, 0] = _path(own, positive[rows], costs)
        sums = weights.reshape(-1, len(positive)) @ wide.T
        margins[:, place] = sums.reshape(len(costs), len(used), -1) + intercepts
    return margins.reshape(-1, *margins.shape[2:])


def _path(similar: Kernel, positive: Mask, costs: Floats) -> tuple[Floats, Floats]:
    """For each cost, a signed weight per row and an intercept."""
    size, signs = len(positive), np.where(positive, 1.0, -1.0)
    balance = signs * size / (2 * np.where(positive, positive.sum(), size - positive.sum()))
    weights, intercepts = np.zeros((len(costs), size)), np.zeros(len(costs))
    found, sums = np.zeros(size), np.zeros(size)
    for place, cost in enumerate(costs):
        if place:
            # Stretch the last solution, as far as that helps and the new bounds allow.
            room, gain, curve = map(float, (cost / costs[place - 1], signs @ found, found @ sums))
            stretch = room if gain >= room * curve else max(1.0, gain / curve)
            bound = (found == costs[place - 1] * balance) & (stretch == room)
            found, sums = np.where(bound, cost * balance, found * stretch), sums * stretch
        intercepts[place] = _optimise(similar, signs, cost * balance, found, sums)
        weights[place] = found
    return weights, intercepts


@kernel
def _copy_among(similar: Kernel, rows: NDArray[np.uint32], own: Kernel) -> None:
    for row in range(len(rows)):
        source, target = similar[rows[row]], own[row]
        for column in range(len(rows)):
            target[column] = source[rows[column]]


@kernel
def _optimise(
    similar: Kernel, signs: Floats, bounds: Floats, weights: Floats, sums: Floats
) -> float:
    """Moves weight between two rows at a time. `sums` stays `similar @ weights`."""
    size = len(signs)
    low, high = np.minimum(bounds, 0.0), np.maximum(bounds, 0.0)
    # A row's sign, or far out of reach if its weight can't rise, or can't fall.
    rising, falling = np.empty(size), np.empty(size)
    for row in range(size):
        rising[row] = signs[row] if weights[row] < high[row] else -_FAR
        falling[row] = signs[row] if weights[row] > low[row] else _FAR
    first, second, moved, top = 0, 0, 0.0, 0.0
    for _ in range(_MOST_STEPS):
        one, other, best = similar[first], similar[second], np.int64(-_MAGNITUDE)
        for row in range(size):
            sums[row] += moved * (np.float64(one[row]) - np.float64(other[row]))
            key = np.float64(rising[row] - sums[row]).view(np.int64)
            key ^= (key >> 63) & _MAGNITUDE  # negative floats' bits run backwards
            best = np.maximum(best, (key & ~_PLACE) | row)
        first = int(best & _PLACE)
        one, top = similar[first], rising[first] - sums[first]
        best = widest = np.int64(0)
        for row in range(size):
            gap = top - falling[row] + sums[row]
            widest = np.maximum(widest, np.float64(gap).view(np.int64))
            key = np.float64(gap * abs(gap) / (1 + 1e-12 - one[row])).view(np.int64)
            best = np.maximum(best, (key & ~_PLACE) | row)
        if widest < np.float64(TOLERANCE).view(np.int64):
            break
        second = int(best & _PLACE)
        gap = top - falling[second] + sums[second]
        up, down = high[first] - weights[first], weights[second] - low[second]
        moved = min(gap / (2 + 2e-12 - 2 * one[second]), up, down)
        weights[first] = high[first] if moved == up else weights[first] + moved
        weights[second] = low[second] if moved == down else weights[second] - moved
        for row in (first, second):
            rising[row] = signs[row] if weights[row] < high[row] else -_FAR
            falling[row] = signs[row] if weights[row] > low[row] else _FAR
    total, free, bottom = 0.0, 0, _FAR
    for row in range(size):
        bottom = min(bottom, falling[row] - sums[row])
        if rising[row] == falling[row]:
            total, free = total + signs[row] - sums[row], free + 1
    return total / free if free else (top + bottom) / 2
