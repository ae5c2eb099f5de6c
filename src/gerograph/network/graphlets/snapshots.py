"""Snapshots of one network as a single graph, with a bit for each snapshot on each link."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from gerograph.arrays import Integers

MOST_SNAPSHOTS = 62


class History(NamedTuple):
    """Node v's links are `first[v]` to `first[v + 1]`. Bit t of `present` is snapshot t."""

    first: Integers
    ends: Integers
    present: Integers

    @classmethod
    def of(cls, snapshots: Sequence[sparse.csr_array]) -> Self:
        union = sparse.csr_array(snapshots[0].shape, dtype=np.int64)
        for place, graph in enumerate(snapshots):
            bits = np.full(graph.nnz, 1 << place, np.int64)
            union += sparse.csr_array((bits, graph.indices, graph.indptr), graph.shape)
        return cls(union.indptr.astype(np.int64), union.indices.astype(np.int64), union.data)


def four_node_trees(graph: sparse.csr_array) -> float:
    """A bound on the connected sets of four nodes: each holds a star or a path."""
    onward = np.diff(graph.indptr) - 1.0
    stars = (onward + 1) * onward * (onward - 1) / 6
    return float(stars.sum() + onward @ (graph.astype(bool) @ onward) / 2)
