"""TENET's 16 topological features of the molecules in a signalling network."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from gerograph.arrays import Floats, ratio
from gerograph.network import paths
from gerograph.network.directed import (
    bridging_coefficient,
    directed,
    directed_clustering,
    reachability,
)
from gerograph.network.graphs import undirected
from gerograph.network.local import clustering
from gerograph.network.spectral import eigenvector


@dataclass(frozen=True)
class SignalFlow:
    """Three views of one network. The molecules are the first nodes of each."""

    whole: sparse.csr_array  # directed, with a node for each reaction if it has reactions
    acts_on: sparse.csr_array  # directed, between molecules
    meets: sparse.csr_array  # undirected, between molecules

    @classmethod
    def of_relations(cls, size: int, starts: ArrayLike, ends: ArrayLike) -> Self:
        graph = directed(size, starts, ends)
        return cls(graph, graph, undirected(size, *graph.nonzero()))

    @classmethod
    def of_reactions(
        cls, molecules: int, reactions: int, starts: ArrayLike, ends: ArrayLike
    ) -> Self:
        """From a bipartite graph. Two molecules meet if they take part in one reaction."""
        whole = directed(molecules + reactions, starts, ends)
        uses, makes = whole[:molecules, molecules:], whole[molecules:, :molecules]
        takes_part = uses + makes.T
        return cls(
            whole,
            directed(molecules, *(uses @ makes).nonzero()),
            undirected(molecules, *(takes_part @ takes_part.T).nonzero()),
        )


def dense_ranks(values: Floats) -> Floats:
    """From 1, for the smallest. Values that differ only by rounding error share a rank."""
    distinct, places = np.unique(values, return_inverse=True)
    is_step = np.diff(distinct) > 1e-9 * np.abs(distinct[1:])
    return np.append(1.0, 1 + is_step.cumsum())[places]


def target_features(flow: SignalFlow) -> dict[str, Floats]:
    size = flow.meets.shape[0]
    inward, outward = flow.whole.sum(axis=0)[:size], flow.whole.sum(axis=1)[:size]
    reached = reachability(flow.whole, size)
    betweenness = paths.directed_betweenness(flow.whole)["betweenness"][:size]
    bridging = bridging_coefficient(flow.whole)[:size]
    upstream = paths.distance_sums(flow.meets, reached)
    ones = np.ones(size)
    return {
        "in_degree": inward,
        "out_degree": outward,
        "total_degree": inward + outward,
        # Below this, the solver's noise would decide the ranks.
        "eigenvector": eigenvector(flow.meets).round(9),
        "closeness": ratio(ones, paths.distance_sums(flow.meets)["distance_sum"]),
        "eccentricity": ratio(ones, paths.eccentricity(flow.meets)["eccentricity"]),
        "betweenness": betweenness,
        "bridging_coefficient": bridging,
        "bridging_centrality": dense_ranks(betweenness) * dense_ranks(bridging),
        "undirected_clustering": clustering(flow.meets)["clustering"],
        **directed_clustering(flow.acts_on),
        "proximity_prestige": ratio(upstream["reach"] ** 2, (size - 1) * upstream["distance_sum"]),
        "downstream_effect": np.einsum("uw,w->u", reached, inward + outward),
    }
