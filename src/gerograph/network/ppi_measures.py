"""The measures of Vega Magdaleno et al. 2022 that need no labels."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, ratio
from gerograph.network import centrality, local
from gerograph.network.markov import markov
from gerograph.network.paths import nodes_within, shortest_path_measures
from gerograph.network.spectral import eigenvector
from gerograph.network.subgraph import log_subgraph

K_PATH = 3


def ppi_measures(graph: sparse.csr_array, most_sources: int | None = None) -> dict[str, Floats]:
    """Of a graph whose weights are all 1."""
    passage = markov(graph)  # first, as it is the one that may be refused for its memory
    paths, degree = shortest_path_measures(graph, most_sources), local.degrees(graph)
    around, ones = local.neighbour_sums(graph, degree), np.ones(len(degree))
    return {
        "degree": degree,
        "betweenness": centrality.betweenness(paths),
        "closeness": centrality.closeness(paths),
        "eigenvector": eigenvector(graph),
        **local.core_numbers(graph),
        **local.clustering(graph),
        "reciprocal_eccentricity": ratio(ones, paths["eccentricity"]),
        "log_subgraph": log_subgraph(graph),
        "diffusion": degree + around,
        "geodesic_k_path": nodes_within(graph, K_PATH),
        "laplacian": degree**2 + degree + 2 * around,
        "leverage": local.leverage(graph),
        "lobby": local.lobby(graph),
        "markov": passage,
        "mnc": local.largest_neighbour_component(graph),
        "semilocal": graph @ (graph @ nodes_within(graph, 2)),
        "reciprocal_topological_coefficient": ratio(ones, local.topological_coefficient(graph)),
    }
