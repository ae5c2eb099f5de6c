"""Centralities of a graph with positive weights. An edge's length is 1 over its weight."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, ratio
from gerograph.errors import GerographError
from gerograph.network import centrality, local
from gerograph.network.spectral import eigenvector
from gerograph.network.weighted_paths import weighted_path_measures

MEASURES = ("strength", "clustering", "closeness", "betweenness", "eigenvector")


def weighted_centrality(
    graph: sparse.csr_array, measures: Sequence[str] = MEASURES, most_sources: int | None = None
) -> dict[str, Floats]:
    """Closeness and betweenness come from one sweep, which is nearly all of the cost."""
    if not (np.isfinite(graph.data) & (graph.data > 0)).all():
        raise GerographError("Weighted centralities need weights that are positive and finite.")
    lengths = sparse.csr_array((1 / graph.data, graph.indices, graph.indptr), graph.shape)
    paths = cache(lambda: weighted_path_measures(lengths, most_sources))
    ways: dict[str, Callable[[], Floats]] = {
        "strength": lambda: local.edge_sums(graph, graph.data),
        "clustering": lambda: _barrat_clustering(graph),
        "closeness": lambda: centrality.closeness(paths()),
        "betweenness": lambda: centrality.betweenness(paths()),
        "eigenvector": lambda: eigenvector(graph),
    }
    return {measure: ways[measure]() for measure in measures}


def _barrat_clustering(graph: sparse.csr_array) -> Floats:
    in_triangles = local.edge_sums(graph, graph.data * local.triangles_per_edge(graph))
    strength = local.edge_sums(graph, graph.data)
    return ratio(in_triangles, strength * (local.degrees(graph) - 1))
