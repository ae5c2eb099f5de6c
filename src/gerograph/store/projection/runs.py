"""Runs and their scores."""

import json

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes
from gerograph.store.projection.proteins import PROTEIN_PREFIX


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
    draft.tables["SCORED"] = _scored(run["id"], scores, "gene")
    if "protein_scores" in layer.tables:
        proteins = context.table(layer, "protein_scores")
        entries = (context.table(x, "entries") for x in scored_proteins(context, layer))
        loaded = {PROTEIN_PREFIX + accession for rows in entries for accession in rows["accession"]}
        is_there = proteins["id"].isin(loaded)
        draft.tables["SCORED_PROTEIN"] = _scored(run["id"], proteins[is_there], "id")


def scored_proteins(context: Context, layer: Layer) -> list[Layer]:
    """The layers that give the proteins which `layer` may score."""
    scores_proteins = "protein_scores" in layer.tables
    return context.manifest.of_kind(Kind.PROTEINS, layer.taxon) if scores_proteins else []


def _scored(run: str, scores: pd.DataFrame, end: str) -> pd.DataFrame:
    return scores[[end, "score", "rank"]].rename(columns={end: "end"}).assign(start=run)
