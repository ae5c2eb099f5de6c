"""Whole networks for the families that measure them, and their measures as blocks."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.derived.networks import GeneNetwork, species_genes, whole_network
from gerograph.features.channels import loses_channels, remaining_pairs
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.store.manifest import Layer


def network_of(scope: Scope, network: Layer) -> GeneNetwork:
    """With the genes outside the scope, but without the pairs that --exclude-channels removes."""

    def read() -> GeneNetwork:
        if not loses_channels(scope, network):
            return whole_network(scope.graph, network)
        everything = scope.restricted_to(pd.Index(species_genes(scope.graph, scope.taxon)))
        pairs = remaining_pairs(everything, network)
        return GeneNetwork.of_pairs(pairs["gene"], pairs["partner"])

    return scope.kept(("network", network.name), read)


def measure_block(scope: Scope, name: str, measures: pd.DataFrame, absent: float = np.nan) -> Block:
    """From a row per gene of a network. A gene that is not in it gets `absent`."""
    values = measures.reindex(scope.genes, fill_value=absent).to_numpy(np.float64)
    columns = measures.columns.tolist()
    titles = [column.replace("_", " ") for column in columns]
    return Block(name, sparse.csr_array(values), columns, titles, is_membership=False)


def measure_blocks(
    scope: Scope, family: str, measure: Callable[[sparse.csr_array], dict[str, Floats]]
) -> list[Block]:
    """A block for each network, from a function that gives named columns with a value per node."""
    blocks = []
    for layer in scope.networks:
        network = network_of(scope, layer)
        measures = pd.DataFrame(measure(network.adjacency), network.genes)
        blocks.append(measure_block(scope, f"{family}:{layer.name}", measures))
    return blocks
