"""`pathways`: membership of the pathways of every collection, or of those that are named."""

import pyarrow as pa

from gerograph import cypher
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block


def blocks(scope: Scope) -> list[Block]:
    find = scope.graph.manifest.find
    named = [find(name, Kind.PATHWAYS, scope.taxon) for name in scope.settings.collection]
    collections = [x for x in scope.layers(Kind.PATHWAYS) if x in named or not named]
    found = pa.concat_tables(scope.read(cypher.PATHWAYS, collection=c.name) for c in collections)
    matrix, pathways = membership_matrix(scope.genes, found["gene"], found["feature"])
    titles = scope.exclusions.pathway_names[pathways].tolist()
    block = Block("pathways", matrix, pathways.tolist(), titles, is_membership=True)
    return [block.with_columns(~pathways.isin(scope.exclusions.pathways))]
