"""Folds each leaf into its one neighbour, so that searches neither start from it nor visit it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gerograph.arrays import Floats, Integers, Mask


@dataclass(frozen=True)
class Folded:
    """The methods turn a value per node of `core` into one per node of the whole graph."""

    core: sparse.csr_array  # best connected first, which keeps the busiest nodes in the cache
    anchor: Integers  # for each node, the node of `core` that stands for it
    is_leaf: Mask
    leaves: Floats  # how many each node of `core` has
    stalk: Floats  # each node's distance from its anchor
    component: Integers

    @classmethod
    def of(cls, lengths: sparse.csr_array) -> Self:
        degree = np.diff(lengths.indptr)
        ends = np.flatnonzero(degree == 1)
        ends = ends[degree[lengths.indices[lengths.indptr[ends]]] > 1]  # a lone pair stays
        is_leaf = np.zeros(len(degree), bool)
        is_leaf[ends] = True
        order = np.argsort(-degree, kind="stable")
        kept = order[~is_leaf[order]]
        anchor, stalk = np.empty(len(degree), np.int64), np.zeros(len(degree))
        anchor[kept] = np.arange(len(kept))
        anchor[ends] = anchor[lengths.indices[lengths.indptr[ends]]]
        stalk[ends] = lengths.data[lengths.indptr[ends]]
        leaves = np.bincount(anchor[ends], minlength=len(kept)).astype(np.float64)
        core = lengths[kept][:, kept].sorted_indices()
        component = csgraph.connected_components(core, directed=False)[1][anchor]
        return cls(core, anchor, is_leaf, leaves, stalk, component.astype(np.int64))

    @property
    def mass(self) -> Floats:
        """How many nodes each node of `core` stands for."""
        return self.leaves + 1

    @property
    def reach(self) -> Floats:
        return np.asarray(np.bincount(self.component)[self.component] - 1, np.float64)

    def through(self, in_core: Floats, outward: Floats | None = None) -> Floats:
        """Paths through each node, counted from both ends. `outward` ones start at it."""
        leaves = self.leaves[self.anchor]
        beyond = self.reach - leaves if outward is None else outward[self.anchor]
        to_own_leaves = leaves * (2 * beyond + leaves - 1)
        return np.where(self.is_leaf, 0.0, in_core[self.anchor] + to_own_leaves)

    def distance_sums(self, in_core: Floats) -> Floats:
        stalks = np.bincount(self.component, self.stalk)[self.component]
        return np.asarray(in_core[self.anchor] + stalks + (self.reach - 1) * self.stalk)
