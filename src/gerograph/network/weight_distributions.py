"""How the edge weights around a node are distributed, snapshot by snapshot (Li et al. 2021).

A `neighbourhood` has a row per node and a column per edge. Weights are edges by snapshots.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.network.graphs import edge_ends
from gerograph.network.kernels import kernel

# An edge's ends are marked by their distance from the node. The sum of the marks tells its type.
_SELF, _ONE_HOP, _TWO_HOPS = 1, 3, 9
_SUM_OF_TYPE = {1: _SELF + _ONE_HOP, 2: 2 * _ONE_HOP, 3: _ONE_HOP + _TWO_HOPS, 4: 2 * _TWO_HOPS}


def neighbourhoods(graph: sparse.csr_array, nodes: Integers, kind: int) -> sparse.csr_array:
    """The edges 1: to a node's neighbours, 2: among them, 3: from them outward, 4: among those."""
    size, (starts, ends) = graph.shape[0], edge_ends(graph)
    links = graph.astype(bool)
    own = sparse.eye_array(size, dtype=bool, format="csr")[nodes]
    near = links[nodes]
    marks = _SELF * own.astype(np.int8) + _ONE_HOP * near.astype(np.int8)
    if kind > 2:
        marks = marks + _TWO_HOPS * ((near @ links) > (own + near)).astype(np.int8)
    cells = np.append(starts, ends), np.tile(np.arange(len(starts)), 2)
    touching = sparse.csr_array((np.ones(2 * len(starts), np.int8), cells), (size, len(starts)))
    return sparse.csr_array((marks @ touching) == _SUM_OF_TYPE[kind])


@dataclass(frozen=True)
class Weights:
    """`values` are the distinct weights of all snapshots, in order. `codes` index them."""

    values: Floats
    codes: Integers

    @classmethod
    def of(cls, weights: Floats, binned: bool = False) -> Self:
        """A bin is 1 wide, starts from the least weight, and is named by its lower end."""
        if binned:
            weights = weights.min() + np.floor(weights - weights.min())
        values, codes = np.unique(weights + 0.0, return_inverse=True)  # -0.0 is 0.0
        return cls(values, codes.reshape(weights.shape))

    def tally(self) -> tuple[sparse.csr_array, Integers, Floats]:
        """Edges by columns, and each column's snapshot and weight.

        A neighbourhood times the matrix counts each weight in each snapshot.
        """
        edges, snapshots = self.codes.shape
        keys, columns = np.unique(
            self.codes + len(self.values) * np.arange(snapshots), return_inverse=True
        )
        starts = np.arange(edges + 1, dtype=np.int32) * snapshots
        parts = np.ones(columns.size), columns.ravel().astype(np.int32), starts
        snapshot, code = np.divmod(keys, len(self.values))
        return sparse.csr_array(parts, (edges, len(keys))), snapshot, self.values[code]

    def correlations(self, neighbourhood: sparse.csr_array) -> Floats:
        """Pearson's, of the counts in each pair of snapshots. 0 where it is undefined."""
        size = len(self.values)
        products = _products(*_lists(neighbourhood), self.codes, size)
        totals = np.diff(neighbourhood.indptr).astype(np.float64)
        moments = size * products - totals[:, None, None] ** 2
        spreads = np.sqrt(np.diagonal(moments, axis1=1, axis2=2))
        first, second = np.triu_indices(self.codes.shape[1], 1)
        scale = spreads[:, first] * spreads[:, second]
        found = np.zeros(scale.shape)
        np.divide(moments[:, first, second], scale, out=found, where=scale > 0)
        return found

    def deviations(self, neighbourhood: sparse.csr_array) -> Floats:
        """In each snapshot, the two-sample Cramér-von Mises statistic against all weights."""
        background = np.bincount(self.codes.ravel()).astype(np.float64)
        below = background.cumsum() / self.codes.size
        sums = np.zeros((len(background) + 1, 3))
        sums[1:] = (background[:, None] * below[:, None] ** np.arange(3)).cumsum(axis=0)
        sizes = np.diff(neighbourhood.indptr).astype(np.float64)
        by_edge = _lists(neighbourhood.tocsc())
        squares = [
            _squared_gaps(*by_edge, np.argsort(codes), codes, sizes, below, sums)
            for codes in np.ascontiguousarray(self.codes.T)
        ]
        factor = sizes * self.codes.size / (sizes + self.codes.size) ** 2
        return np.asarray(factor[:, None] * np.maximum(np.column_stack(squares), 0))


def merged(tally: sparse.csr_array) -> tuple[sparse.csr_array, Floats]:
    """With fewer columns, and how many equal ones each stands for.

    A weight that no other edge has in its snapshot only marks its edge, as do that edge's others.
    """
    columns = tally.tocsc()
    edges, width = tally.shape
    alone = np.diff(columns.indptr) == 1
    keys = np.where(alone, columns.indices[columns.indptr[:-1]], edges + np.arange(width))
    _, first, copies = np.unique(keys, return_index=True, return_counts=True)
    return columns[:, first].tocsr(), copies.astype(np.float64)


def _lists(matrix: sparse.csr_array | sparse.csc_array) -> tuple[Integers, Integers]:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)


@kernel
def _products(starts: Integers, edges: Integers, codes: Integers, values: int) -> Floats:
    """For each node, the upper triangle of the dot products of its snapshots' counts."""
    snapshots = codes.shape[1]
    products = np.zeros((len(starts) - 1, snapshots, snapshots))
    # Each weight has a chain of entries, one for each snapshot in which the node meets it.
    latest = np.full(values, -1)
    entries = np.empty((codes.size, 3), np.int64)  # snapshot, count, the entry before
    for node in range(len(starts) - 1):
        own, used = edges[starts[node] : starts[node + 1]], 0
        for snapshot in range(snapshots):
            first = used
            for edge in own:
                code = codes[edge, snapshot]
                if latest[code] < first:
                    entries[used, 0], entries[used, 1], entries[used, 2] = snapshot, 0, latest[code]
                    latest[code] = used
                    used += 1
                entries[latest[code], 1] += 1
            for entry in range(first, used):
                other = entry
                while other >= 0:
                    product = entries[entry, 1] * entries[other, 1]
                    products[node, entries[other, 0], snapshot] += product
                    other = entries[other, 2]
        for edge in own:
            for snapshot in range(snapshots):
                latest[codes[edge, snapshot]] = -1
    return products


@kernel
def _squared_gaps(
    starts: Integers,
    nodes: Integers,
    order: Integers,
    codes: Integers,
    sizes: Floats,
    below: Floats,
    sums: Floats,
) -> Floats:
    """The squared gap between a node's distribution function and `below`, over both samples.

    The node's is flat between its own weights, so the background's share comes from `sums`.
    """
    total, seen, tied = np.zeros(len(sizes)), np.zeros(len(sizes)), np.zeros(len(sizes))
    last = np.zeros(len(sizes), np.int64)
    everyone = np.arange(len(sizes))
    for step in range(len(order) + 1):
        if step < len(order):
            edge = order[step]
            code, meeting = codes[edge], nodes[starts[edge] : starts[edge + 1]]
        else:  # a weight above all others closes every node's last stretch
            code, meeting = len(below), everyone
        for node in meeting:
            since = last[node]
            if code > since:
                height = seen[node] / max(sizes[node], 1.0)
                total[node] += (
                    tied[node] * (height - below[since]) ** 2
                    + height * height * (sums[code, 0] - sums[since, 0])
                    - 2 * height * (sums[code, 1] - sums[since, 1])
                    + (sums[code, 2] - sums[since, 2])
                )
                last[node], tied[node] = code, 0
            seen[node] += 1
            tied[node] += 1
    return total
