"""`adjacency`: each gene's partners, a block per network."""

import pyarrow as pa

from gerograph import cypher
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block


def partner_lists(scope: Scope, network: str) -> pa.Table:
    return scope.read(cypher.PARTNERS, network=network)


def blocks(scope: Scope) -> list[Block]:
    return [_block(scope, network.name) for network in scope.networks]


def _block(scope: Scope, network: str) -> Block:
    found = partner_lists(scope, network)
    matrix, partners = membership_matrix(scope.genes, found["gene"], found["feature"])
    return Block(
        f"adjacency:{network}",
        matrix,
        partners.tolist(),
        scope.symbols(partners),
        is_membership=True,
        own_columns=partners.get_indexer(scope.genes),
    )
