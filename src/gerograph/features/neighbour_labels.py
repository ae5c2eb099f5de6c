"""`neighbour-labels`: how many of a gene's partners are known positives, per network."""

import numpy as np
from scipy import sparse

from gerograph import cypher
from gerograph.features.channels import loses_channels, remaining_pairs
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block


def blocks(scope: Scope, positives: list[str]) -> list[Block]:
    """The graph has no self-loops, so a gene's own label can't reach its own count."""
    networks = [network.name for network in scope.networks]
    found = scope.graph.engine.read(cypher.POSITIVE_PARTNERS, positives=positives).to_pandas()
    counts = found.pivot(index="gene", columns="feature", values="value")
    counts = counts.reindex(index=scope.genes, columns=networks).fillna(0)
    for network in scope.networks:
        if loses_channels(scope, network):
            genes = remaining_pairs(scope, network, positives)["gene"].to_pandas()
            counts[network.name] = genes.value_counts().reindex(scope.genes, fill_value=0)
    matrix = sparse.csr_array(counts.to_numpy(np.float64))
    titles = [f"known genes among its partners in {network}" for network in networks]
    return [Block("neighbour-labels", matrix, networks, titles, is_membership=False)]
