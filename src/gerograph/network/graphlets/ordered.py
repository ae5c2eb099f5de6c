"""A graph renumbered by rising degree, so that no node has many partners above it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from gerograph.arrays import Integers

TASKS = 8  # each takes every eighth node, so that all have their share of hubs


@dataclass(frozen=True)
class OrderedGraph:
    """A link is an edge in one direction. Node v's links are `first[v]` to `first[v + 1]`."""

    first: Integers
    upward: Integers  # each node's first link to a higher node
    starts: Integers
    ends: Integers
    reverse: Integers  # the link that leads back
    rank: Integers  # the new number of each original node

    @classmethod
    def of(cls, graph: sparse.csr_array) -> Self:
        size = graph.shape[0]
        degrees = np.diff(graph.indptr).astype(np.int64)
        order = np.argsort(degrees, kind="stable")
        rank = np.argsort(order)
        renamed = (np.arange(graph.nnz), rank[graph.indices], graph.indptr)
        # A transposition sorts each row in linear time, and the graph is symmetric.
        ordered = sparse.csr_array(renamed, shape=graph.shape)[order].tocsc()
        ordered.data = np.arange(graph.nnz)
        first, ends = ordered.indptr.astype(np.int64), ordered.indices.astype(np.int64)
        starts = np.repeat(np.arange(size), degrees[order])
        upward = first[:-1] + np.bincount(starts[ends < starts], minlength=size)
        return cls(first, upward, starts, ends, ordered.tocsr().data, rank)

    @property
    def size(self) -> int:
        return len(self.rank)

    @property
    def degrees(self) -> Integers:
        return np.diff(self.first)

    @property
    def most_partners(self) -> int:
        return int(self.degrees.max(initial=0))

    @property
    def arrays(self) -> tuple[Integers, Integers, Integers]:
        """What kernels take."""
        return self.first, self.upward, self.ends

    def node_sums(self, per_link: Integers) -> Integers:
        sums = np.zeros(self.size, np.int64)
        linked = self.first[:-1] < self.first[1:]
        sums[linked] = np.add.reduceat(per_link, self.first[:-1][linked])
        return sums

    def partner_sums(self, per_node: Integers) -> Integers:
        return self.node_sums(per_node[self.ends])
