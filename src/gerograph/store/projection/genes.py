"""Gene tables."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph.identifiers import GENE_PREFIX
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft


def project_gene_table(context: Context, layer: Layer, draft: Draft) -> None:
    """A gene belongs to the first table that has it. Later tables fill in what it lacks."""
    layers = context.gene_tables(layer.taxon)
    tables = [context.table(other, "genes").set_index("gene").replace("", None) for other in layers]
    place = [other.key for other in layers].index(layer.key)
    genes = tables[place]
    for earlier in tables[:place]:
        genes = genes[~genes.index.isin(earlier.index)]
    if layer.details["precedence"] > layers[0].details["precedence"]:
        # NCBI decides which genes are protein-coding: an id that it lacks may be withdrawn.
        genes = genes.drop(columns="type")
    for later in tables[place + 1 :]:
        genes = genes.combine_first(later.reindex(genes.index))
    nodes = genes.assign(id=GENE_PREFIX + genes.index.astype("str"), taxon=layer.taxon)
    if "groups" in nodes:
        groups = pc.split_pattern(pa.array(nodes["groups"].astype("str"), pa.string()), "|")
        nodes["groups"] = pd.arrays.ArrowExtensionArray(groups)
    draft.tables["Gene"] = nodes
