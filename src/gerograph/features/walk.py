"""`walk`: how often a random walk that restarts at the known genes visits a gene, per network."""

import numpy as np
import pandas as pd

from gerograph.features.networks import measure_block, network_of
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.walks import restart_walk
from gerograph.store.manifest import Layer

RESTART = 0.5


def blocks(scope: Scope, positives: list[str]) -> list[Block]:
    visits = {network.name: _visits(scope, network, positives) for network in scope.networks}
    block = measure_block(scope, "walk", pd.DataFrame(visits))
    block.titles[:] = [f"nearness to known genes in {name}" for name in visits]
    return [block]


def _visits(scope: Scope, layer: Layer, positives: list[str]) -> pd.Series:
    """1 is the mean over the network's genes. A gene outside it gets 0."""
    network = network_of(scope, layer)
    known = network.genes.isin(positives)
    if not known.any():
        return pd.Series(0.0, scope.genes)
    visits = restart_walk(network.adjacency, known * len(known) / known.sum(), RESTART)
    return pd.Series(np.maximum(visits, 0), network.genes).reindex(scope.genes, fill_value=0)
