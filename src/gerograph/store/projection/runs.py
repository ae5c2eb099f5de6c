"""Runs and their scores."""

import json

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes


def project_run(context: Context, layer: Layer, draft: Draft) -> None:
    scores = context.table(layer, "scores")[["gene", "score", "rank"]].assign(line=0)
    scores = with_genes(context, draft, layer.species_taxon, scores, "gene")
    # A gene that a newer table lacks loses its score, but the run stands.
    draft.problem = None
    draft.unmapped.clear()
    settings = layer.details["settings"]
    run = {
        "id": node_id("run", layer),
        "name": layer.name,
        "taxon": layer.taxon,
        "labels": settings["labels"],
        "seed": settings["seed"],
        "settings": json.dumps(settings, sort_keys=True),
        **layer.details["metrics"],
    }
    draft.tables["Run"] = pd.DataFrame([run])
    draft.tables["SCORED"] = pd.DataFrame(
        {
            "start": run["id"],
            "end": scores["gene"],
            "score": scores["score"],
            "rank": scores["rank"],
        }
    )
