"""Gene sets."""

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes


def project_gene_set(context: Context, layer: Layer, draft: Draft) -> None:
    rows = with_genes(context, draft, layer.species_taxon, context.table(layer, "members"), "gene")
    rows = draft.tally.drop(rows, rows["gene"].duplicated(), "repeated")
    set_id = node_id("set", layer)
    draft.tables["GeneSet"] = pd.DataFrame(
        [{"id": set_id, "name": layer.name, "taxon": layer.taxon}]
    )
    draft.tables["MEMBER_OF"] = pd.DataFrame({"start": rows["gene"], "end": set_id})
