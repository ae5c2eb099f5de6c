"""Puts the results into words, tables and figures."""

from functools import partial

import numpy as np
import pandas as pd

from gerograph.arrays import Mask
from gerograph.report.candidate_network import network_around
from gerograph.report.network_figure import network_figure
from gerograph.store.change import NewLayer
from gerograph.studies.findings import Findings, Picture, Table
from gerograph.studies.protein_classifier import figures, tables
from gerograph.studies.protein_classifier.analysis import Analysis
from gerograph.studies.protein_classifier.layers import layers_of
from gerograph.studies.protein_classifier.measures import by_threshold
from gerograph.studies.protein_classifier.protocols import LEAK_FREE, PAPER
from gerograph.training.run_layer import input_layers

TOP = 20
MOST_KNOWN_DRAWN = 20


def write_up(
    analysis: Analysis,
    comparisons: list[Table],
    in_set: Mask,
    in_go: Mask,
    go_meaning: str,
    *,
    is_union: bool,
) -> Findings:
    features, outcome, positive = analysis.features, analysis.leak_free, analysis.labels.positive
    predictions = tables.predictions(analysis, in_go)
    layers = layers_of(analysis, predictions, is_union)
    run, details = layers[-1], layers[-1].contents.details
    ranked = predictions.sort_values("rank", kind="stable")
    candidates = ranked[~ranked["known"]].drop(columns="known")
    methods, calls = tables.methods(analysis), tables.calls(analysis)
    additive = tables.additive(analysis)
    thresholds = by_threshold(outcome.scores, positive).reset_index()
    threshold = calls["threshold"][0]
    predicted = outcome.scores >= threshold
    overlap = tables.overlap({"in_set": in_set, "go_aging": in_go, "predicted": predicted})
    ours = tables.of_methods(outcome, positive, LEAK_FREE)
    theirs = tables.of_methods(analysis.paper, positive, PAPER)
    fame, settings = details["baselines"]["publications"], analysis.settings

    conclusions = [
        f"{positive.sum():,} proteins of '{details['settings']['labels']}' against "
        f"{(~positive).sum():,} others; {settings.folds} folds, {settings.repeats} repeats. "
        f"Leak-free: {_both(ours[tables.MEAN])}. By the paper's protocol, which selects features "
        f"and counts known partners with the held-out labels: {_both(theirs[tables.MEAN])}.",
        f"Ranking genes by their {details['study_depth']} alone gives {_both(fame)}. "
        + (details["verdict"] if details["beats_baselines"] else ""),
        f"{predicted.sum():,} proteins score {threshold:.2f} or more, and "
        f"{(predicted & ~positive).sum():,} of them are new. {in_go.sum():,} proteins have "
        f"{go_meaning}: {(in_go & in_set).sum():,} of them are in '{settings.labels}', and "
        f"{(in_go & predicted).sum():,} are predicted.",
        *_notes(analysis),
        f"The leak-free scores are in the graph: `gerograph top {run.name}`.",
    ]
    summary = {
        "proteins": len(positive),
        "positives": int(positive.sum()),
        "leak_free": ours,
        "paper": theirs,
        "run": run.name,
        **{key: details[key] for key in ("metrics", "intervals", "baselines")},
    }
    found = [
        Table("methods", _METHODS, methods, len(methods)),
        Table("calls", _CALLS, calls, len(calls)),
        *comparisons,
        Table("additive", _ADDITIVE, additive, len(additive)),
        Table("candidates", _CANDIDATES, candidates.head(10 * TOP), TOP),
        Table("predictions", "Every protein, best first, with the same columns.", ranked),
        Table("overlap", "Proteins by the sets that they are in.", overlap),
        Table("thresholds", "The leak-free final prediction at each threshold.", thresholds),
    ]
    rankings = {
        LEAK_FREE: outcome.margins,
        PAPER: analysis.paper.mean_probabilities,
        "study depth": predictions["study_depth"].to_numpy(np.float64),
    }
    pictures = [
        figures.roc(rankings, positive),
        figures.thresholds(thresholds),
        figures.venn(overlap, [settings.labels, "GO aging", "predicted"]),
        *_network(analysis, run),
    ]
    coexpression = features.coexpression.networks if features.coexpression else []
    return Findings(
        run.name,
        "The protein classifier",
        [text.strip() for text in conclusions],
        summary,
        [*input_layers(features.scope, settings), *coexpression],
        found,
        pictures,
        layers,
        [] if details["beats_baselines"] else [details["verdict"]],
    )


_METHODS = "Held-out measures, as means over the repeats. `paper_` marks the paper's protocol."
_CALLS = (
    "At the threshold with the best F1. Leak-free, each fold takes it from its training proteins "
    "(the median is shown). The paper takes it from the predictions that it then measures."
)
_ADDITIVE = (
    "The additive model, fitted to all proteins: add up the rows that hold to get a log-odds. It "
    "describes, and scores nothing here. `share_of_folds` is how often the folds chose the feature."
)
_CANDIDATES = (
    "New candidates, by leak-free score. `table_terms` counts their GO terms in the additive "
    "model, and `known_partners` is the most in any one network."
)


def _both(measures: dict[str, float]) -> str:
    return "AUROC {auroc:.3f} and average precision {average_precision:.3f}".format(**measures)


def _notes(analysis: Analysis) -> list[str]:
    features = analysis.features
    notes = [features.proteins.note] if features.proteins.note else []
    if not features.scope.networks:
        notes.append("No interactions are loaded, so there are no network features.")
    if analysis.with_stages and not features.coexpression:
        notes.append(
            "No co-expression network is loaded, so that feature is skipped. "
            "`gerograph coexpress` makes one."
        )
    return notes


def _network(analysis: Analysis, run: NewLayer) -> list[Picture]:
    scope = analysis.features.scope
    genes: pd.DataFrame = run.contents.tables["scores"].set_index("gene")
    best = genes[~genes["known"]].nsmallest(TOP, "rank").index.tolist()
    networks = [layer.name for layer in scope.networks]
    found = network_around(scope.graph, genes, networks, best, MOST_KNOWN_DRAWN)
    if found is None:
        return []
    caption = (
        f"The genes of the {len(best)} best new candidates, and up to {MOST_KNOWN_DRAWN} known "
        "genes that interact with most of them."
    )
    draw = partial(network_figure, found.genes, found.interactions, run.name)
    return [Picture("network", caption, draw)]
