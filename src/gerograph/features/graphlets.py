"""`graphlets`: each gene's count of 15 or 73 orbits, and its graphlet degree centrality."""

from scipy import sparse

from gerograph.arrays import Floats
from gerograph.features.networks import measure_blocks
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.graphlets.static import graphlet_degree_centrality, orbit_counts


def blocks(scope: Scope) -> list[Block]:
    def measures(graph: sparse.csr_array) -> dict[str, Floats]:
        counts = orbit_counts(graph, scope.settings.orbits)
        columns = {f"orbit_{number}": x.astype(float) for number, x in enumerate(counts.T)}
        return columns | {"graphlet_degree_centrality": graphlet_degree_centrality(counts)}

    return measure_blocks(scope, "graphlets", measures)
