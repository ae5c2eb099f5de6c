"""The whole study, from features that the graph gives."""

from dataclasses import replace

import pandas as pd

from gerograph.arrays import Mask
from gerograph.errors import GerographError
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.species import species_name
from gerograph.store.manifest import slug
from gerograph.studies.findings import Bench, Findings, Table
from gerograph.studies.protein_classifier import tables
from gerograph.studies.protein_classifier.algorithms import compare_algorithms
from gerograph.studies.protein_classifier.analysis import Analysis
from gerograph.studies.protein_classifier.features import Features
from gerograph.studies.protein_classifier.labelling import go_aging, union_name, widened
from gerograph.studies.protein_classifier.measures import over_repeats
from gerograph.studies.protein_classifier.proteins import Proteins
from gerograph.studies.protein_classifier.settings import Settings
from gerograph.studies.protein_classifier.write_up import write_up
from gerograph.training.labels import labels_of
from gerograph.training.run_layer import run_name
from gerograph.training.settings import TrainSettings

REPEATS = 5
MODEL = "the mean log-odds of stumps, a linear SVM and logistic regression, after staged selection"
_SHARED_WITH_TRAIN = {
    *("labels", "network", "folds", "seed", "groups", "species"),
    *("universe", "exclude", "exclude_words", "exclude_evidence"),
}


def run_on_graph(bench: Bench, settings: Settings) -> Findings:
    training = _training(bench, settings)
    features = _features(Scope(bench.graph, training), settings)
    scope = features.scope
    in_go, go_meaning = go_aging(scope)
    own = labels_of(scope, training, bench.resolver_for)
    if settings.union and not (in_go & ~own.positive).any():
        raise GerographError(f"--union would add nothing: no other gene has {go_meaning}.")
    union = widened(own, in_go)
    analysis = Analysis(features, union if settings.union else own, training, not settings.quick)
    if not len(analysis.columns.go):
        raise GerographError("None of the genes has a GO term that may be used.")
    comparisons = [] if settings.quick else _comparisons(analysis)
    if not settings.quick and (in_go & ~own.positive).any():
        comparisons.append(_both_labellings(analysis, own.positive, union.positive))
    proteins = features.proteins
    of_proteins = proteins.highest(own.positive) > 0, proteins.highest(in_go) > 0
    return write_up(analysis, comparisons, *of_proteins, go_meaning, is_union=settings.union)


def _training(bench: Bench, settings: Settings) -> TrainSettings:
    if not bench.graph.manifest.of_kind(Kind.GENE_SET):
        raise GerographError(
            "The study needs known genes. Load them with `gerograph load genage FILE`."
        )
    labels = union_name(settings.labels) if settings.union else settings.labels
    return TrainSettings(
        **settings.model_dump(include=_SHARED_WITH_TRAIN),
        name=run_name(settings.name, f"{slug(labels)}_proteins"),
        repeats=settings.repeats or REPEATS,
        features=("go",),
        model=MODEL,
    )


def _features(whole: Scope, settings: Settings) -> Features:
    if not whole.layers(Kind.ANNOTATIONS):
        raise GerographError(
            f"The study needs {species_name(whole.taxon)} GO annotations. Load them with "
            "`gerograph load obo FILE` and `gerograph load gaf FILE`."
        )
    proteins = Proteins.of(whole)
    networks = settings.coexpression or tuple(
        layer.name
        for layer in whole.layers(Kind.NETWORK)
        if layer.details.get("edge_kind") == "coexpression" and layer not in whole.networks
    )
    coexpression = None
    if networks:
        chosen = whole.settings.model_copy(update={"network": networks})
        coexpression = Scope(whole.graph, chosen, proteins.genes)
        coexpression.networks  # noqa: B018  A wrong name is refused before the work.
    return Features(whole.restricted_to(proteins.genes), coexpression, proteins, not settings.quick)


def _comparisons(analysis: Analysis) -> list[Table]:
    stages = tables.stages(analysis)
    one_repeat = analysis.folds[: analysis.settings.folds]
    algorithms = compare_algorithms(
        analysis.features.fixed, analysis.blocks_of_fold, one_repeat, analysis.labels.positive
    )
    return [
        Table("stages", "XGBoost at each stage of the selection.", stages, len(stages)),
        Table(
            "algorithms",
            "Algorithms without selection, leak-free: means over the folds of the first repeat.",
            algorithms,
            len(algorithms),
        ),
    ]


def _both_labellings(analysis: Analysis, own: Mask, union: Mask) -> Table:
    once, rows = analysis.settings.model_copy(update={"repeats": 1}), {}
    for name, positive in ((once.labels, own), (union_name(once.labels), union)):
        found = analysis
        if (positive != analysis.gene_labels.positive).any():
            labels = replace(analysis.gene_labels, positive=positive)
            found = Analysis(analysis.features, labels, once, with_stages=False)
        known = found.labels.positive
        rows[name] = (
            {"positives": int(known.sum()), **over_repeats(found.leak_free.margins[0], known)},
            over_repeats(found.paper.mean_probabilities[0], known),
        )
    table: pd.DataFrame = tables.beside("labels", rows).dropna(axis="columns")
    caption = "With GO's aging genes among the labels, and without: the first repeat."
    return Table("labels", caption, table, len(table))
