"""Layers that only add names to the resolver."""

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_mapping import with_genes


def project_identifiers(context: Context, layer: Layer, draft: Draft) -> None:
    """Nothing enters the graph. The entries that found no gene are counted and listed."""
    with_genes(context, draft, layer.species_taxon, context.table(layer, "entries"), "gene")
