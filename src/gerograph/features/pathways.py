"""`pathways`: membership of the pathways of every collection."""

import pyarrow as pa

from gerograph import cypher
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block


def blocks(scope: Scope) -> list[Block]:
    collections = scope.layers(Kind.PATHWAYS)
    found = pa.concat_tables(scope.read(cypher.PATHWAYS, collection=c.name) for c in collections)
    matrix, pathways = membership_matrix(scope.genes, found["gene"], found["feature"])
    titles = scope.exclusions.pathway_names[pathways].tolist()
    block = Block("pathways", matrix, pathways.tolist(), titles, is_membership=True)
    return [block.with_columns(~pathways.isin(scope.exclusions.pathways))]
