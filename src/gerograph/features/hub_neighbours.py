"""`hub-neighbours`: which of a network's best-connected genes are among a gene's partners."""

from dataclasses import replace

import pandas as pd

from gerograph.features.networks import measure_block, network_of
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.hubs import hub_neighbours
from gerograph.store.manifest import Layer


def blocks(scope: Scope) -> list[Block]:
    return [_block(scope, layer) for layer in scope.networks]


def _block(scope: Scope, layer: Layer) -> Block:
    network = network_of(scope, layer)
    touches = pd.DataFrame(hub_neighbours(network.adjacency, scope.settings.hubs), network.genes)
    touches.columns = network.genes[touches.columns.astype(int)]
    block = measure_block(scope, f"hub-neighbours:{layer.name}", touches, absent=0)
    return replace(block, titles=scope.symbols(touches.columns), is_membership=True)
