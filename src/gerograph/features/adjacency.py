"""`adjacency`: each gene's partners, a block per network."""

import pyarrow as pa

from gerograph import cypher
from gerograph.features.channels import loses_channels, remaining_pairs
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.store.manifest import Layer

WEIGHT = 1.1  # of all networks together, so that loading more of them does not drown out the rest


def partner_lists(scope: Scope, network: str) -> pa.Table:
    """In the whole network, whatever --exclude-channels says."""
    return scope.read(cypher.PARTNERS, network=network)


def blocks(scope: Scope) -> list[Block]:
    return list(scope.kept("adjacency", lambda: [_block(scope, x) for x in scope.networks]))


def _block(scope: Scope, network: Layer) -> Block:
    if loses_channels(scope, network):
        lists = remaining_pairs(scope, network).group_by("gene").aggregate([("partner", "list")])
        found = lists.rename_columns({"partner_list": "feature"})
    else:
        found = partner_lists(scope, network.name)
    matrix, partners = membership_matrix(scope.genes, found["gene"], found["feature"])
    return Block(
        f"adjacency:{network.name}",
        matrix,
        partners.tolist(),
        scope.symbols(partners),
        is_membership=True,
        weight=WEIGHT / len(scope.networks) ** 0.5,
        own_columns=partners.get_indexer(scope.genes),
    )
