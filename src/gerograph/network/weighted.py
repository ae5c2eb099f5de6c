"""Centralities of a graph with positive weights. An edge's length is 1 over its weight."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.errors import GerographError
from gerograph.network import centrality, local
from gerograph.network.spectral import eigenvector
from gerograph.network.weighted_paths import weighted_path_measures


def weighted_centrality(graph: sparse.csr_array) -> dict[str, Floats]:
    if not (np.isfinite(graph.data) & (graph.data > 0)).all():
        raise GerographError("Weighted centralities need weights that are positive and finite.")
    paths = weighted_path_measures(
        sparse.csr_array((1 / graph.data, graph.indices, graph.indptr), graph.shape)
    )
    strength = local.edge_sums(graph, graph.data)
    in_triangles = local.edge_sums(graph, graph.data * local.triangles_per_edge(graph))
    return {
        "strength": strength,
        "clustering": local.ratio(in_triangles, strength * (local.degrees(graph) - 1)),
        "closeness": centrality.closeness(paths),
        "betweenness": centrality.betweenness(paths),
        "eigenvector": eigenvector(graph),
    }
