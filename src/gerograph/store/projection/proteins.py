"""Proteins, and the genes that encode them."""

import pandas as pd

from gerograph.identifiers.anchoring import genes_of_entries
from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_mapping import with_genes

PROTEIN_PREFIX = "UniProtKB:"


def project_proteins(context: Context, layer: Layer, draft: Draft) -> None:
    """A protein whose gene is not found is kept, without `ENCODES`."""
    taxon = layer.species_taxon
    entries = context.table(layer, "entries")
    entries["id"] = PROTEIN_PREFIX + entries["accession"]
    properties = entries[["id", "entry_name", "name", "sequence"]]
    draft.tables["Protein"] = properties.replace("", None).assign(taxon=taxon)

    resolver = context.resolver(taxon, without=Kind.PROTEINS)
    links = genes_of_entries(resolver, context.table(layer, "anchors")).astype({"gene": "str"})
    rows = entries[["line", "id", "accession"]].merge(links, on="line", how="left")
    rows["gene"] = rows["gene"].fillna(rows["accession"])
    rows = with_genes(context, draft, taxon, rows, "gene")
    draft.tables["ENCODES"] = pd.DataFrame({"start": rows["gene"], "end": rows["id"]})
    if orphans := draft.tally.dropped.total():
        draft.notes.append(f"{orphans:,} proteins have no gene in the graph")
    draft.tally.dropped.clear()
    if draft.problem and context.gene_tables(taxon):
        draft.problem = (
            f"only {len(entries) - orphans:,} of {len(entries):,} proteins could be tied to a "
            "gene. Check --species, and export the table with the column GeneID or Gene Names."
        )
