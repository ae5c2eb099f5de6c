"""The eight networks of Li et al. (2021), from one network and expression by age."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from gerograph.arrays import Floats, Mask
from gerograph.derived.age_levels import levels_by_age
from gerograph.derived.age_weights import AgeWeights, normalised
from gerograph.derived.networks import GeneNetwork, whole_network
from gerograph.errors import GerographError
from gerograph.network.graphs import edge_ends, undirected
from gerograph.network.netwalk import netwalk
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer

DYNAMIC = ("netwalk-dynamic", "induced-dynamic")
STATIC = ("entire", "induced-static", "netwalk-static", "netwalk-static-star")


@dataclass(frozen=True)
class DynamicNetwork:
    """Unweighted snapshots on the same nodes. A static network has one."""

    name: str
    genes: pd.Index
    labels: list[str]
    snapshots: list[sparse.csr_array]

    @property
    def connected_genes(self) -> pd.Index:
        """Those with a partner in some snapshot."""
        return self.genes[np.any([np.diff(s.indptr) for s in self.snapshots], axis=0)]


@dataclass(frozen=True)
class WeightedNetwork:
    """`weights` is edges, in the order of `edge_ends`, by snapshots."""

    genes: pd.Index
    adjacency: sparse.csr_array
    labels: list[str]
    weights: Floats

    def snapshot(self, place: int) -> sparse.csr_array:
        return undirected(len(self.genes), *edge_ends(self.adjacency), self.weights[:, place])

    def shuffled(self, seed: int) -> Self:
        """Each edge gets another's weights, so that they say nothing about its genes."""
        weights = np.random.default_rng(seed).permutation(self.weights)
        return type(self)(self.genes, self.adjacency, self.labels, weights)


@dataclass(frozen=True)
class AgeNetworks:
    """A gene is active where `calls` say so, or else above `active_quantile` of that age."""

    graph: Graph
    source: AgeWeights
    active_quantile: float
    edge_share: float  # of the weights, over all ages, that the NetWalk snapshots keep
    calls: Layer | None = None

    def unweighted(self, name: str) -> DynamicNetwork:
        """One of `DYNAMIC` or `STATIC`."""
        if name == "entire":
            return DynamicNetwork(name, self._entire.genes, ["all"], [self._entire.adjacency])
        kept = self._induced if name.startswith("induced") else self._strongest
        labels = self.source.labels
        if name in STATIC:
            kept, labels = np.asarray(kept.any(axis=1, keepdims=True)), ["all"]
        if name == "netwalk-static-star":
            kept = _highest(self._static_weights, int(kept.sum()))
        starts, ends = edge_ends(self.source.adjacency)
        snapshots = [undirected(len(self.source.genes), starts[k], ends[k]) for k in kept.T]
        return DynamicNetwork(name, self.source.genes, labels, snapshots)

    @property
    def normalised(self) -> WeightedNetwork:
        return self._weighted(self.source.labels, self.source.normalised)

    @property
    def differential(self) -> WeightedNetwork:
        """The change from each age to the next, as a percentage of the two weights' sum."""
        before, after = self.source.normalised[:, :-1], self.source.normalised[:, 1:]
        labels = [f"{young}-{old}" for young, old in pairwise(self.source.labels)]
        return self._weighted(labels, 100 * (after - before) / (after + before))

    @property
    def static_star(self) -> WeightedNetwork:
        return self._weighted(["all"], normalised(self._static_weights))

    def _weighted(self, labels: list[str], weights: Floats) -> WeightedNetwork:
        return WeightedNetwork(self.source.genes, self.source.adjacency, labels, weights)

    @cached_property
    def _entire(self) -> GeneNetwork:
        """The largest component, with its unmeasured genes."""
        whole = whole_network(self.graph, self.source.network)
        _, component = csgraph.connected_components(whole.adjacency, directed=False)
        return whole.among(whole.genes[component == np.bincount(component).argmax()])

    @cached_property
    def _static_weights(self) -> Floats:
        """From each gene's highest level: a gene that is active at any age counts as active."""
        return netwalk(self.source.adjacency, self.source.levels.max(axis=1, keepdims=True))

    @cached_property
    def _strongest(self) -> Mask:
        weights = self.source.weights
        return _highest(weights, round(self.edge_share * weights.size))

    @cached_property
    def _induced(self) -> Mask:
        if self.calls:
            active = self._called_present(self.calls)
        else:
            levels = self.source.levels
            active = levels >= np.quantile(levels, self.active_quantile, axis=0)
        starts, ends = edge_ends(self.source.adjacency)
        return np.asarray(active[starts] & active[ends])

    def _called_present(self, calls: Layer) -> Mask:
        """In more than half of an age's samples."""
        ages = self.source.ages
        shares = levels_by_age(self.graph, calls, len(ages))
        if not np.allclose(shares.columns.to_numpy(np.float64), ages):
            raise GerographError(
                f"The calls '{calls.name}' are not of the same ages as the expression matrix."
            )
        if shares.to_numpy().max(initial=0) != 1:
            raise GerographError(
                f"The calls '{calls.name}' must be 1 for present and 0 for absent, "
                "and be loaded with --scale linear."
            )
        return np.asarray(shares.reindex(self.source.genes).to_numpy() > 0.5)


def _highest(weights: Floats, count: int) -> Mask:
    """So many of the weights, and any that tie with the last."""
    least = np.sort(weights, axis=None)[-count] if count else np.inf
    return np.asarray(weights >= least)
