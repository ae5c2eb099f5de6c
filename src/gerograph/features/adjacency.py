"""`adjacency`: each gene's partners, a block per network."""

import pyarrow as pa

from gerograph import cypher
from gerograph.features.channels import loses_channels, remaining_pairs
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.store.manifest import Layer


def partner_lists(scope: Scope, network: str) -> pa.Table:
    """In the whole network, whatever --exclude-channels says."""
    return scope.read(cypher.PARTNERS, network=network)


def blocks(scope: Scope) -> list[Block]:
    return [_block(scope, network) for network in scope.networks]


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
        own_columns=partners.get_indexer(scope.genes),
    )
