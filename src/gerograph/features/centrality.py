"""`centrality`: the eleven UniNet measures, a block per network."""

from gerograph.features.networks import measure_blocks
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.centrality import uninet


def blocks(scope: Scope) -> list[Block]:
    most = scope.settings.path_sources
    return measure_blocks(scope, "centrality", lambda graph: uninet(graph, most))
