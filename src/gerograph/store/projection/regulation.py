"""Directed relations between genes."""

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.networks import gene_pairs

_KEY = ["gene_a", "gene_b", "sign"]


def project_regulation(context: Context, layer: Layer, draft: Draft) -> None:
    """The table `edges` has `gene_a`, which acts on `gene_b`, `sign` and perhaps `pathway`."""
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
