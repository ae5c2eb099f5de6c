"""`got` and `dgdv`: how the graphlets around each gene change from age to age."""

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.features.age_networks import DynamicNetwork, dynamic_networks
from gerograph.features.networks import measure_block
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.graphlets.dynamic import dynamic_orbit_counts
from gerograph.network.graphlets.event_sequences import sequences
from gerograph.network.graphlets.transitions import TRANSITIONS, orbit_transitions


def got_blocks(scope: Scope) -> list[Block]:
    columns = [f"orbit_{before}_to_{after}" for before, after in TRANSITIONS]

    def block(network: DynamicNetwork) -> Block:
        counts = pd.DataFrame(orbit_transitions(network.snapshots), network.genes, columns)
        return measure_block(scope, f"got:{network.name}", counts)

    return [*map(block, dynamic_networks(scope))]


def dgdv_blocks(scope: Scope) -> list[Block]:
    """Too wide to hold missing values: a gene without weights has an empty row."""
    counting, names = scope.settings.counting, sequences().names

    def block(network: DynamicNetwork) -> Block:
        counts = dynamic_orbit_counts(network.snapshots, counting == "constrained")
        matrix = sparse.csr_array(counts).astype(np.float64)
        matrix.resize(len(counts) + 1, len(names))  # the empty row, which -1 picks
        rows = matrix[network.genes.get_indexer(scope.genes)]
        return Block(f"dgdv:{network.name}:{counting}", rows, names, names, is_membership=False)

    return [*map(block, dynamic_networks(scope))]
