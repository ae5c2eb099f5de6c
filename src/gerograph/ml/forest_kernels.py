"""Grows Gini trees on sparse columns whose cells are sorted by value. Each tree has its own rows.

`columns` is (starts, rows, values), as in a CSC matrix. `weights` has a row per instance: its
weight as a negative and as a positive, of which one is 0, and both if the tree does not have it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gerograph.arrays import Floats, Integers
from gerograph.network.kernels import kernel

Array = NDArray[Any]
Columns = tuple[Array, Array, Array]
LEAF = -1
FEATURE, THRESHOLD, RIGHT, VALUE, GAIN = range(5)  # of a node; its left child precedes its right


@kernel
def _best_cut(cells: Floats, count: int, negatives: float, positives: float) -> tuple[float, float]:
    """The purity and threshold, from a column's (value, weights) in order; -1 if it is constant."""
    best, threshold, negative, positive = -1.0, 0.0, 0.0, 0.0
    for at in range(count - 1):
        negative += cells[at, 1]
        positive += cells[at, 2]
        if cells[at + 1, 0] > cells[at, 0]:
            other_negative, other_positive = negatives - negative, positives - positive
            purity = (negative**2 + positive**2) / (negative + positive)
            purity += (other_negative**2 + other_positive**2) / (other_negative + other_positive)
            if purity > best:
                best, threshold = purity, (cells[at, 0] + cells[at + 1, 0]) / 2
    return best, threshold


@kernel
def grow_tree(columns: Columns, weights: Floats, tried: int, seed: int) -> Floats:
    """Until its leaves are pure. As in scikit-learn, a node tries `tried` random columns, and
    more only while all were constant. A leaf's value is its share of positives.
    """
    np.random.seed(seed)  # numba's own state, which each thread has apart
    starts, rows, values = columns
    height, width = len(weights), len(starts) - 1
    members = np.array([row for row in range(height) if weights[row, 0] + weights[row, 1] > 0])
    nodes = np.zeros((2 * len(members), 5))
    spans = np.zeros((len(nodes), 2), np.int64)  # each node's stretch of `members`
    spans[0, 1], count = len(members), 1
    node_of, order = np.full(height, -1), np.arange(width)
    inside, cells = np.zeros(height + 1, np.int64), np.zeros((len(members) + 1, 3))
    chosen = np.zeros(height)  # the values of the column that splits the node
    for node in range(len(nodes)):
        if node == count:
            break
        first, last, negatives, positives = spans[node, 0], spans[node, 1], 0.0, 0.0
        for at in range(first, last):
            node_of[members[at]], chosen[members[at]] = node, 0
            negatives += weights[members[at], 0]
            positives += weights[members[at], 1]
        nodes[node, VALUE] = positives / (negatives + positives)
        best, feature, threshold = -1.0, LEAF, 0.0
        for drawn in range(width if negatives and positives else 0):
            if drawn >= tried and best >= 0:
                break
            pick = drawn + int(np.random.random() * (width - drawn))
            order[drawn], order[pick] = order[pick], order[drawn]
            found = 0
            for cell in range(starts[order[drawn]], starts[order[drawn] + 1]):
                inside[found] = cell
                found += node_of[rows[cell]] == node
            if not found:
                continue
            # The zeros are one step, between the negative values and the positive.
            has_zeros, zeros_at = found < last - first, 0
            zero_negatives, zero_positives = negatives, positives
            for at in range(found):
                value, row = values[inside[at]], rows[inside[at]]
                step = at + (has_zeros and value > 0)
                cells[step, 0] = value
                cells[step, 1], cells[step, 2] = weights[row, 0], weights[row, 1]
                zeros_at += value < 0
                zero_negatives -= weights[row, 0]
                zero_positives -= weights[row, 1]
            if has_zeros:
                cells[zeros_at, 0], cells[zeros_at, 1] = 0, zero_negatives
                cells[zeros_at, 2] = zero_positives
            purity, cut = _best_cut(cells, found + has_zeros, negatives, positives)
            if purity > best:
                best, feature, threshold = purity, order[drawn], cut
        nodes[node, FEATURE], nodes[node, THRESHOLD] = feature, threshold
        if feature == LEAF:
            continue
        for cell in range(starts[feature], starts[feature + 1]):
            chosen[rows[cell]] = values[cell]
        middle = first
        for at in range(first, last):
            if chosen[members[at]] <= threshold:
                members[at], members[middle] = members[middle], members[at]
                middle += 1
        spans[count, 0], spans[count, 1] = first, middle
        spans[count + 1, 0], spans[count + 1, 1] = middle, last
        nodes[node, RIGHT] = count + 1
        nodes[node, GAIN] = best - (negatives**2 + positives**2) / (negatives + positives)
        count += 2
    return nodes[:count]


@kernel
def leaf_sums(matrix: Columns, width: int, nodes: Floats, roots: Integers) -> Floats:
    """For each row of a CSR matrix, the sum of the leaves that it reaches."""
    starts, features, values = matrix
    sums, dense = np.zeros(len(starts) - 1), np.zeros(width)
    for row in range(len(sums)):
        for cell in range(starts[row], starts[row + 1]):
            dense[features[cell]] = values[cell]
        for root in roots:
            at = root
            while nodes[at, FEATURE] != LEAF:
                goes_left = dense[int(nodes[at, FEATURE])] <= nodes[at, THRESHOLD]
                at = root + int(nodes[at, RIGHT]) - goes_left
            sums[row] += nodes[at, VALUE]
        for cell in range(starts[row], starts[row + 1]):
            dense[features[cell]] = 0
    return sums
