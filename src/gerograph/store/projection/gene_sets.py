"""Gene sets."""

import pandas as pd
import pyarrow as pa

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes


def project_gene_set(context: Context, layer: Layer, draft: Draft) -> None:
    rows = context.table(layer, "members")
    rows = with_genes(context, draft, layer.species_taxon, rows, "gene")
    if draft.problem and layer.details.get("may_map_badly"):
        draft.notes.append(draft.problem)
        draft.problem = None
    members = draft.tally.drop(rows, rows["gene"].duplicated(), "repeated")
    if "opposed" in layer.tables:
        opposed = context.table(layer, "opposed")
        resolver = context.resolver(layer.species_taxon)
        genes = resolver.resolve(opposed["gene"], opposed.get("symbol"))["gene"]
        members = draft.tally.drop(members, members["gene"].isin(genes), "both effects")

    set_id = node_id("set", layer)
    draft.tables["GeneSet"] = pd.DataFrame(
        [{"id": set_id, "name": layer.name, "taxon": layer.taxon}]
    )
    draft.tables["MEMBER_OF"] = pd.DataFrame({"start": members["gene"], "end": set_id})
    if "source" in rows:
        draft.tables["MEMBER_OF"]["sources"] = _sources(rows, members["gene"])


def _sources(rows: pd.DataFrame, genes: pd.Series) -> pd.arrays.ArrowExtensionArray:
    """For each of `genes`, its distinct sources in order; null where it has none."""
    pairs = rows[rows["source"].fillna("") != ""].drop_duplicates(["gene", "source"])
    lists: dict[str, list[str]] = {}
    for gene, source in sorted(zip(pairs["gene"], pairs["source"], strict=True)):
        lists.setdefault(gene, []).append(source)
    return pd.arrays.ArrowExtensionArray(pa.array(map(lists.get, genes), pa.list_(pa.string())))
