"""The eleven UniNet measures.

On a connected graph they are those of Cytoscape's NetworkAnalyzer. It treats each component as a
whole network, which ranks a lone pair of genes above every hub; here the scale is the whole graph.
"""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, ratio
from gerograph.network import local
from gerograph.network.paths import shortest_path_measures


def uninet(graph: sparse.csr_array, most_sources: int | None = None) -> dict[str, Floats]:
    paths, degree = shortest_path_measures(graph, most_sources), local.degrees(graph)
    mean_distance = ratio(paths["distance_sum"], paths["reach"])
    diameter = paths["eccentricity"].max(initial=1)
    return {
        "degree": degree,
        "eccentricity": paths["eccentricity"],
        **local.core_numbers(graph),
        "average_shortest_path": mean_distance,
        "betweenness": betweenness(paths),
        "closeness": closeness(paths),
        **local.clustering(graph),
        "neighbourhood_connectivity": ratio(local.neighbour_sums(graph, degree), degree),
        "radiality": share_reached(paths["reach"]) * (diameter + 1 - mean_distance) / diameter,
        "stress": 2 * paths["stress"],  # Cytoscape counts a path from both of its ends
        "topological_coefficient": np.where(degree > 1, local.topological_coefficient(graph), 0),
    }


def betweenness(paths: dict[str, Floats]) -> Floats:
    """As a share of all pairs of other nodes."""
    others = len(paths["reach"]) - 1
    return paths["betweenness"] / max(others * (others - 1) / 2, 1)


def closeness(paths: dict[str, Floats]) -> Floats:
    """Wasserman and Faust's: 1 over the mean distance, times the share of nodes reached."""
    return ratio(paths["reach"], paths["distance_sum"]) * share_reached(paths["reach"])


def share_reached(reach: Floats) -> Floats:
    return reach / max(len(reach) - 1, 1)
