"""The run that goes to the graph: leak-free scores of proteins, and of their genes."""

from dataclasses import replace

import pandas as pd

from gerograph.store.change import NewLayer
from gerograph.store.manifest import Origin
from gerograph.studies.protein_classifier.analysis import Analysis
from gerograph.studies.protein_classifier.labelling import union_name, union_set
from gerograph.training.run_layer import run_layer


def layers_of(analysis: Analysis, predictions: pd.DataFrame, is_union: bool) -> list[NewLayer]:
    """The run comes last. A gene is scored, and explained, by its best protein."""
    features, outcome, settings = analysis.features, analysis.leak_free, analysis.settings
    scope, proteins = features.scope, features.proteins
    best = proteins.best_of_genes(outcome.scores)
    used = (b.with_columns(abs(b.matrix).sum(axis=0) > 0) for b in outcome.contributions.blocks())
    run = run_layer(
        scope,
        settings,
        replace(analysis.gene_labels, groups=analysis.labels.groups[best]),
        outcome.margins[:, best],
        features=["go", "neighbour-labels"] if scope.networks else ["go"],
        contributions=[replace(b, matrix=b.matrix[best]) for b in used if b.features],
        origin=Origin("study protein-classifier"),
        more_details={"study": "protein-classifier"},
    )
    scores = predictions[["protein", "score", "rank"]].rename(columns={"protein": "id"})
    tables = {**run.contents.tables, "protein_scores": scores[~scores["id"].isin(proteins.genes)]}
    details, sets = dict(run.contents.details), []
    if is_union:
        name = union_name(details["settings"]["labels"])
        details |= {"settings": details["settings"] | {"labels": name}, "meaning": None}
        sets = [union_set(scope, name, analysis.gene_labels.positive, run.inputs)]
    return [*sets, replace(run, contents=replace(run.contents, tables=tables, details=details))]
