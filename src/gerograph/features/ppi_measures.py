"""`ppi-measures`: 17 measures of each network, and the share of partners that are known genes."""

import pandas as pd

from gerograph.features import neighbour_labels
from gerograph.features.networks import measure_block, measure_blocks, network_of
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.local import degrees
from gerograph.network.ppi_measures import ppi_measures


def blocks(scope: Scope) -> list[Block]:
    most = scope.settings.path_sources
    return measure_blocks(scope, "ppi-measures", lambda graph: ppi_measures(graph, most))


def ratios(scope: Scope, positives: list[str]) -> list[Block]:
    (counts,) = neighbour_labels.blocks(scope, positives)
    known = pd.DataFrame(counts.matrix.toarray(), scope.genes, counts.features)
    found = []
    for layer in scope.networks:
        network = network_of(scope, layer)
        partners = pd.Series(degrees(network.adjacency), network.genes).reindex(scope.genes)
        share = (known[layer.name] / partners).to_frame("known_partner_ratio")
        found.append(measure_block(scope, f"ppi-ratio:{layer.name}", share))
    return found
