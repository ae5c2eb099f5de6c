"""Orthologs."""

import pandas as pd

from gerograph.errors import listed
from gerograph.species import species_name
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_mapping import with_genes


def project_orthologs(context: Context, layer: Layer, draft: Draft) -> None:
    find_pairs = _pairs_in_groups if "groups" in layer.tables else _listed_pairs
    pairs = find_pairs(context, layer, draft)
    draft.tables["ORTHOLOG_OF"] = pairs.assign(source=layer.name)
    if "Gene" in draft.tables:  # a bare gene is of no use without a partner
        paired = pd.concat([pairs["start"], pairs["end"]]).drop_duplicates().rename("id")
        draft.tables["Gene"] = draft.tables["Gene"].merge(paired, on="id")
    if pairs.empty and not draft.problem:
        draft.problem = "no pair of orthologs is left."


def _listed_pairs(context: Context, layer: Layer, draft: Draft) -> pd.DataFrame:
    rows = context.table(layer, "pairs")
    if not layer.details["has_entrez_ids"]:
        rows = _of_species_with_tables(context, layer, draft, rows)
    for side in ("_a", "_b"):
        rows = _mapped(context, draft, rows, side)
    pairs = _in_order(rows)
    return draft.tally.drop(pairs, pairs.duplicated(), "repeated")


def _of_species_with_tables(
    context: Context, layer: Layer, draft: Draft, rows: pd.DataFrame
) -> pd.DataFrame:
    lacking = [taxon for taxon in layer.details["taxa"] if not context.gene_tables(taxon)]
    unmappable = rows[["taxon_a", "taxon_b"]].isin(lacking).any(axis="columns")
    names = listed(map(species_name, lacking), most=10)
    cause = f"it has no Entrez ids, so each species needs a gene table, and these lack one: {names}"
    if unmappable.all():
        draft.problem = f"{cause}. Load them first (`gerograph load gene-info FILE`)."
    elif lacking:
        draft.notes.append(cause)
    return draft.tally.drop(rows, unmappable, "no gene table")


def _pairs_in_groups(context: Context, layer: Layer, draft: Draft) -> pd.DataFrame:
    """Every two genes of a group that are of different species. A row is a gene, not a pair."""
    rows = _mapped(context, draft, context.table(layer, "groups"), "")
    rows = draft.tally.drop(rows, rows.duplicated(["group", "gene"]), "repeated")
    pairs = rows.merge(rows, on="group", suffixes=("_a", "_b"))
    pairs = pairs[pairs["taxon_a"] != pairs["taxon_b"]]
    if wanted := layer.details.get("paired_with"):
        pairs = pairs[pairs[["taxon_a", "taxon_b"]].isin(wanted).any(axis="columns")]
    draft.tally.drop(rows, ~rows["line"].isin(pairs["line_a"]), "no ortholog")
    return _in_order(pairs).drop_duplicates()


def _mapped(context: Context, draft: Draft, rows: pd.DataFrame, side: str) -> pd.DataFrame:
    taxa = rows[f"taxon{side}"]
    parts = [
        with_genes(context, draft, taxon, rows[taxa == taxon], f"gene{side}")
        for taxon in sorted(taxa.unique().tolist())
    ]
    return pd.concat(parts) if parts else rows


def _in_order(rows: pd.DataFrame) -> pd.DataFrame:
    first, second = rows["gene_a"], rows["gene_b"]
    in_order = first < second
    return pd.DataFrame(
        {"start": first.where(in_order, second), "end": second.where(in_order, first)}
    )
