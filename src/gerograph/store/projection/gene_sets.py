"""Gene sets."""

import pandas as pd
import pyarrow as pa

from gerograph.errors import GerographError
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes
from gerograph.store.projection.phenotypes import phenotype_rows


def project_gene_set(context: Context, layer: Layer, draft: Draft) -> None:
    try:
        rows, opposed = _rows(context, layer, draft)
    except GerographError as error:
        draft.problem = str(error)
        return
    rows = with_genes(context, draft, layer.species_taxon, rows, "gene")
    if draft.problem and layer.details.get("may_map_badly"):
        draft.notes.append(draft.problem)
        draft.problem = None
    members = draft.tally.drop(rows, rows["gene"].duplicated(), "repeated")
    if opposed is not None:
        resolver = context.resolver(layer.species_taxon)
        genes = resolver.resolve(opposed["gene"], opposed.get("symbol"))["gene"]
        reason = "has the effect" if layer.details.get("lacking") else "both effects"
        members = draft.tally.drop(members, members["gene"].isin(genes), reason)
    if members.empty:
        draft.notes.append("The set is empty.")

    set_id = node_id("set", layer)
    draft.tables["GeneSet"] = pd.DataFrame(
        [{"id": set_id, "name": layer.name, "taxon": layer.taxon}]
    )
    draft.tables["MEMBER_OF"] = pd.DataFrame({"start": members["gene"], "end": set_id})
    if "source" in rows:
        draft.tables["MEMBER_OF"]["sources"] = _sources(rows, members["gene"])


def _rows(context: Context, layer: Layer, draft: Draft) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """Those that name members, and those whose genes are kept out."""
    if "terms" in layer.details:
        return phenotype_rows(context, layer, draft)
    opposed = context.table(layer, "opposed") if "opposed" in layer.tables else None
    return context.table(layer, "members"), opposed


def _sources(rows: pd.DataFrame, genes: pd.Series) -> pd.arrays.ArrowExtensionArray:
    """For each of `genes`, its distinct sources in order; null where it has none."""
    pairs = rows[rows["source"].fillna("") != ""].drop_duplicates(["gene", "source"])
    lists: dict[str, list[str]] = {}
    for gene, source in sorted(zip(pairs["gene"], pairs["source"], strict=True)):
        lists.setdefault(gene, []).append(source)
    return pd.arrays.ArrowExtensionArray(pa.array(map(lists.get, genes), pa.list_(pa.string())))
