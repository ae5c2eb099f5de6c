"""What `study targets` found: its model, and each candidate's features and rank."""

import json
from urllib.parse import quote

import pandas as pd

from gerograph.graph_schema.signalling import TOPOLOGY
from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Key, Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_mapping import with_genes
from gerograph.store.projection.reaction_models import part_ids


def ranked_models(context: Context, layer: Layer) -> list[Layer]:
    """The SBML model whose species `layer` ranks, if it is still loaded."""
    if layer.kind != Kind.TARGET_MODEL or layer.taxon is not None:
        return []
    model = context.manifest.get(Key(Kind.REACTION_MODEL, None, layer.details["model"]["network"]))
    return [model] if model else []


def project_target_model(context: Context, layer: Layer, draft: Draft) -> None:
    """A candidate that has since left the graph loses its rank, but the model stands."""
    name = quote("/".join(filter(None, (layer.key.species, layer.name))))
    model_id = f"gerograph.target-model:{name}"
    model = {"id": model_id, "name": layer.name, **layer.details["model"]}
    draft.tables["TargetModel"] = pd.DataFrame([model])
    rows = context.table(layer, "candidates")[["node", "score", "rank", *TOPOLOGY]]
    if layer.taxon is not None:
        rows = rows.rename(columns={"node": "gene"}).assign(line=0)
        rows = with_genes(context, draft, layer.taxon, rows, "gene").drop(columns="line")
        draft.problem = None
        draft.unmapped.clear()
        draft.tables["DESCRIBES"] = rows.rename(columns={"gene": "end"}).assign(start=model_id)
        return

    present = [
        species
        for other in ranked_models(context, layer)
        for species in part_ids("species", other, context.table(other, "species")["sbml_id"])
    ]
    rows = draft.tally.drop(rows, ~rows["node"].isin(present), "no longer in the model")
    rows = rows.rename(columns={"node": "end"})
    settings = layer.details["settings"]
    run = {
        "id": f"gerograph.run:species/{name}",
        "name": layer.name,
        "labels": model["labels"],
        "seed": settings["seed"],
        "settings": json.dumps(settings, sort_keys=True),
        **layer.details["metrics"],
    }
    draft.tables["Run"] = pd.DataFrame([run])
    draft.tables["DESCRIBES_SPECIES"] = rows.assign(start=model_id)
    draft.tables["SCORED_SPECIES"] = rows[["end", "score", "rank"]].assign(start=run["id"])
