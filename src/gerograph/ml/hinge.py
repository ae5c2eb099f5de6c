"""Solves the problem behind linear support vector machines, for many rows and few columns.

    minimise  |w|^2 / 2  +  sum over rows of  cost * max(0, goal - sign * (w . x + b))

The method of multipliers turns it into a few smooth problems, each solved by Newton's method in
the space of the columns. A step is one pass over the rows, where libsvm's solver needs the
kernel of every pair, and a solution is a good start for the next penalty.
"""

import numpy as np

from gerograph.arrays import Floats, Integers
from gerograph.network.kernels import kernel

EXACT = 1e-9  # in units of the margin
_WIDEST, _NARROWEST = 1.0, 1e-4  # of the zone in which the hinge is rounded
_MOST_ROUNDS, _MOST_STEPS = 200, 200


def hinge_path(
    matrix: Floats, signs: Floats, goals: Floats, weights: Floats, penalties: Floats
) -> Floats:
    """A row of slopes, and then the intercept, for each penalty. A cost is penalty times weight."""
    signed = np.ascontiguousarray(np.vstack([matrix.T, np.ones(len(signs))]) * signs)
    solutions = np.zeros((len(penalties), len(signed)))
    _solve_path(signed, goals, weights, penalties, solutions)
    return solutions


@kernel
def _solve_path(
    signed: Floats, goals: Floats, weights: Floats, penalties: Floats, solutions: Floats
) -> None:
    width, size = signed.shape
    point, pull = np.zeros(width), np.zeros(width)
    # `pull` is the sum of the rows, each times its weight and its share of its cost.
    gaps, anchors, shares = goals.copy(), np.zeros(size), np.zeros(size)
    for number in range(len(penalties)):
        zone = _WIDEST if number == 0 else _WIDEST / 16
        for _ in range(_MOST_ROUNDS):
            _minimise(
                signed, weights, 1 / penalties[number], zone, anchors, point, gaps, shares, pull
            )
            moved = 0.0
            for row in range(size):
                moved = max(moved, abs(shares[row] - anchors[row]))
                anchors[row] = shares[row]
            if moved * zone < EXACT:
                break
            zone = max(zone / 4, _NARROWEST)
        for column in range(width):
            solutions[number, column] = point[column]
        solutions[number, -1] += _to_middle(signed[-1], weights, gaps)


@kernel
def _minimise(
    signed: Floats,
    weights: Floats,
    ridge: float,
    zone: float,
    anchors: Floats,
    point: Floats,
    gaps: Floats,
    shares: Floats,
    pull: Floats,
) -> None:
    """One smooth problem, in which a row's share is anchor + gap / zone, kept within 0 and 1."""
    width, size = signed.shape
    gradient, step, rates = np.zeros(width), np.zeros(width), np.zeros(size)
    curvature, cells, live = np.zeros((width, width)), np.zeros(width), np.zeros(size, np.int64)
    steep, settled = 1 / zone, False
    for _ in range(_MOST_STEPS):
        curvature[:] = 0.0
        crossings = 0
        for row in range(size):
            share = min(1.0, max(0.0, anchors[row] + gaps[row] * steep))
            before = shares[row]
            if share == before and (share == 0 or share == 1):
                continue
            inside = 0 < share < 1
            crossings += not (inside and 0 < before < 1)
            shares[row] = share
            for a in range(width):
                cells[a] = signed[a, row]
                pull[a] += weights[row] * (share - before) * cells[a]
            if inside:
                for a in range(width):
                    scaled = weights[row] * steep * cells[a]
                    for b in range(a + 1):
                        curvature[a, b] += scaled * cells[b]
        if settled and not crossings:
            return  # the problem was one quadratic all along the last step
        for a in range(width):
            own = ridge if a < width - 1 else 0.0
            gradient[a] = own * point[a] - pull[a]
            curvature[a, a] += own + 1e-13 * curvature[a, a] + (0.0 if curvature[-1, -1] else 1e-3)
        _newton_step(curvature, gradient, step)
        rates[:] = 0.0
        slope = bend = largest = 0.0
        for a in range(width):
            change, column = step[a], signed[a]
            for row in range(size):
                rates[row] += change * column[row]
            slope += gradient[a] * change
            bend += ridge * change**2 if a < width - 1 else 0.0
            largest += abs(change)
        if largest < EXACT / 100:
            return
        length = _step_length(weights, steep, anchors, gaps, shares, rates, slope, bend, live)
        settled = abs(length - 1) < 1e-6
        for a in range(width):
            point[a] += length * step[a]
        for row in range(size):
            gaps[row] -= length * rates[row]


@kernel
def _newton_step(curvature: Floats, gradient: Floats, step: Floats) -> None:
    """By Cholesky's method, in place. LAPACK through numba takes ten seconds more to compile."""
    width = len(step)
    for a in range(width):
        for b in range(a + 1):
            rest = curvature[a, b]
            for c in range(b):
                rest -= curvature[a, c] * curvature[b, c]
            floor = 1e-15 * curvature[a, a]
            curvature[a, b] = max(rest, floor) ** 0.5 if a == b else rest / curvature[b, b]
        rest = -gradient[a]
        for c in range(a):
            rest -= curvature[a, c] * step[c]
        step[a] = rest / curvature[a, a]
    for a in range(width - 1, -1, -1):
        for c in range(a + 1, width):
            step[a] -= curvature[c, a] * step[c]
        step[a] /= curvature[a, a]


@kernel
def _step_length(
    weights: Floats,
    steep: float,
    anchors: Floats,
    gaps: Floats,
    shares: Floats,
    rates: Floats,
    slope: float,
    bend: float,
    live: Integers,
) -> float:
    """Where the slope along the step, which is piecewise linear and rises, reaches 0."""
    low, high, length, count = 0.0, np.inf, 1.0, 0
    for _ in range(60):
        if high == np.inf:  # only the rows whose share changes on the way matter
            count = 0
            for row in range(len(gaps)):
                level = anchors[row] + (gaps[row] - length * rates[row]) * steep
                live[count] = row
                count += min(1.0, max(0.0, level)) != shares[row]
        value, rise = slope + length * bend, bend
        for place in range(count):
            row = live[place]
            level = anchors[row] + (gaps[row] - length * rates[row]) * steep
            value -= weights[row] * rates[row] * (min(1.0, max(0.0, level)) - shares[row])
            rise += weights[row] * rates[row] ** 2 * steep * (0 < level < 1)
        if abs(value) <= 1e-2 * abs(slope):
            break
        if value < 0:
            low = length
        else:
            high = length
        guess = length - value / rise
        length = guess if low < guess < min(high, 8 * length) else min((low + high) / 2, 8 * length)
    return length


@kernel
def _to_middle(signs: Floats, weights: Floats, gaps: Floats) -> float:
    """Where a range of intercepts is equally good, the shift to its middle, as in libsvm."""
    shift = 0.0
    for way in (1.0, -1.0):
        slope, total, room = 0.0, 0.0, np.inf
        for row in range(len(gaps)):
            rate = way * signs[row]
            ahead = gaps[row] * rate > 100 * EXACT  # its hinge lies further this way
            if ahead:
                room = min(room, gaps[row] * rate)
            if ahead == (rate > 0):
                slope -= weights[row] * rate
            total += weights[row]
        if abs(slope) < 1e-11 * total and room < np.inf:
            shift += way * room / 2
    return shift
