"""`weighted-centrality`: five measures at each age, a block per set of age weights."""

import pandas as pd

from gerograph.features.age_networks import stored_weights
from gerograph.features.networks import measure_block
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.weighted import MEASURES, weighted_centrality
from gerograph.progress import progress
from gerograph.store.manifest import Layer


def blocks(scope: Scope) -> list[Block]:
    return [_block(scope, layer) for layer in scope.age_weights]


def _block(scope: Scope, layer: Layer) -> Block:
    weights = stored_weights(scope, layer)
    by_age, most = {}, scope.settings.path_sources
    with progress(f"Ages of {layer.name}", len(weights.labels)) as advance:
        for place, age in enumerate(weights.labels):
            by_age[age] = weighted_centrality(weights.snapshot(place), most_sources=most)
            advance(1)
    columns = {f"{name}_at_{age}": by_age[age][name] for name in MEASURES for age in by_age}
    measures = pd.DataFrame(columns, weights.genes)
    return measure_block(scope, f"weighted-centrality:{layer.name}", measures)
