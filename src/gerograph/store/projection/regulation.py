"""Directed relations between genes, and the maps that they were drawn on."""

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes
from gerograph.store.projection.networks import gene_pairs

_KEY = ["gene_a", "gene_b", "sign"]


def project_regulation(context: Context, layer: Layer, draft: Draft) -> None:
    """The table `edges` has `gene_a`, which acts on `gene_b`, `sign` and perhaps `pathway`."""
    if "entries" in layer.tables:
        _project_maps(context, layer, draft)
    if not context.folder.table(layer, "edges").num_rows:  # maps of metabolism alone
        return
    rows = gene_pairs(context, layer, draft)
    edges = draft.tally.drop(rows, rows.duplicated(_KEY), "repeated")[_KEY].sort_values(_KEY)
    if "pathway" in rows:
        edges = edges.join(_pathway_lists(rows), on=_KEY)
    edges = edges.rename(columns={"gene_a": "start", "gene_b": "end"})
    draft.tables["REGULATES"] = edges.assign(network=layer.name)


def _pathway_lists(rows: pd.DataFrame) -> pd.Series:
    distinct = rows.drop_duplicates([*_KEY, "pathway"]).sort_values("pathway")
    return (
        distinct.astype({"pathway": object}).groupby(_KEY)["pathway"].agg(list).rename("pathways")
    )


def _project_maps(context: Context, layer: Layer, draft: Draft) -> None:
    """An entry whose genes are unknown is kept: arrows still pass through it."""

    def ids(rows: pd.DataFrame, number: str) -> pd.Series:
        return f"{node_id('entry', layer)}/" + rows["pathway"] + "/" + rows[number].astype("str")

    entries, links = context.table(layer, "entries"), context.table(layer, "links")
    entries["id"] = ids(entries, "entry")
    draft.tables["MapEntry"] = (
        entries[["id", "pathway"]].drop_duplicates().assign(taxon=layer.taxon)
    )
    # The layer counts pairs of genes. The maps' pathway layer accounts for these rows.
    apart = Draft()
    members = with_genes(context, apart, layer.species_taxon, entries, "gene")
    draft.tables |= apart.tables
    members = pd.DataFrame({"start": members["gene"], "end": members["id"]}).drop_duplicates()
    draft.tables["IN_ENTRY"] = members.assign(network=layer.name)
    if len(links):
        ends = {end: ids(links, end) for end in ("start", "end")}
        draft.tables["LEADS_TO"] = pd.DataFrame(ends).assign(network=layer.name)
