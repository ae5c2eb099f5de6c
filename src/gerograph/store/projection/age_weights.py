"""Interactions weighted by age."""

import numpy as np
import pandas as pd

from gerograph.defaults import NOTABLE_FDR
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.datasets import as_lists
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.networks import gene_pairs


def project_age_weights(context: Context, layer: Layer, draft: Draft) -> None:
    details = layer.details
    weights = context.table(layer, "weights")["value"].to_numpy().reshape(-1, len(details["ages"]))
    rows = gene_pairs(context, layer, draft)
    # A gene that a newer table lacks loses its weights, but the others stand.
    draft.problem = None
    draft.unmapped.clear()
    in_order = rows["gene_a"] < rows["gene_b"]
    rows = rows.assign(
        start=rows["gene_a"].where(in_order, rows["gene_b"]),
        end=rows["gene_b"].where(in_order, rows["gene_a"]),
    )
    rows = draft.tally.drop(rows, rows.duplicated(["start", "end"]), "repeated")
    draft.tables["AGE_WEIGHTED"] = rows[["start", "end", "trend", "trend_fdr"]].assign(
        name=layer.name, weights=as_lists(weights[rows["row"]])
    )
    node = {name: details[name] for name in ("network", "expression", "age_unit")}
    draft.tables["AgeNetwork"] = pd.DataFrame(
        [{"id": node_id("weights", layer), "name": layer.name, "taxon": layer.taxon, **node}]
    ).assign(ages=as_lists(np.array([details["ages"]], np.float64)))
    draft.notes.append(
        f"{len(details['ages'])} ages, from {details['ages'][0]:.4g} to {details['ages'][-1]:.4g}. "
        f"{(rows['trend_fdr'] < NOTABLE_FDR).sum():,} interactions have a trend at FDR < "
        f"{NOTABLE_FDR}. Weights derive from expression: they do not show rewiring."
    )
