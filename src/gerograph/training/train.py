"""Cross-validates a model on the graph, and makes the layer that records the run."""

import logging
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.errors import listed
from gerograph.features.families import Family, chosen_families
from gerograph.features.scope import Scope
from gerograph.identifiers import Resolver
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block
from gerograph.ml.contributions import Contributions
from gerograph.ml.cross_validation import Labels, cross_validate, repeated_folds
from gerograph.ml.logistic import log_count
from gerograph.ml.models import model_named
from gerograph.progress import progress
from gerograph.store.change import NewLayer
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer, Origin, as_inputs, digest_of
from gerograph.training.baselines import paper_counts
from gerograph.training.fold_features import fold_blocks
from gerograph.training.labels import labels_of
from gerograph.training.run_layer import input_layers, run_layer, run_name
from gerograph.training.settings import TrainSettings

log = logging.getLogger(__name__)


def train(
    graph: Graph, settings: TrainSettings, resolver_for: Callable[[int], Resolver]
) -> NewLayer:
    scope = Scope(graph, settings)
    run_name(settings.name, scope.gene_set(settings.labels).name)  # checked before the work
    for layer in input_layers(scope, settings):
        if changed := graph.manifest.changed_inputs(layer):
            log.warning("%s is stale, as %s changed. Make it again.", layer.key, listed(changed))
    labels = labels_of(scope, settings, resolver_for)
    families = chosen_families(scope)
    margins, contributions = _out_of_fold(scope, settings, families, labels)
    return run_layer(
        scope,
        settings,
        labels,
        margins,
        features=[family.name for family in families],
        contributions=contributions,
        origin=Origin("train", fingerprint=_fingerprint(scope, settings)),
    )


def finished_run(graph: Graph, settings: TrainSettings) -> Layer | None:
    """The stored run that training again would only repeat. Users' own nodes are not tracked."""
    wanted = _fingerprint(Scope(graph, settings), settings)
    runs = graph.manifest.of_kind(Kind.RUN)
    return (
        None if settings.cypher else next((r for r in runs if r.origin.fingerprint == wanted), None)
    )


def _fingerprint(scope: Scope, settings: TrainSettings) -> str:
    inputs = as_inputs(input_layers(scope, settings))
    return digest_of(version("gerograph"), settings.fingerprint(), inputs)


def _out_of_fold(
    scope: Scope, settings: TrainSettings, families: list[Family], labels: Labels
) -> tuple[Floats, list[Block]]:
    """A row of margins per repeat, each from a model that did not see the gene's label."""
    model = model_named(settings.model)
    with progress("Making features"):
        fixed = model.prepare([block for f in families if f.blocks for block in f.blocks(scope)])
        uses_go = any(family.name == "go" for family in families)
        # The papers behind excluded terms are left out too: they would restate the label.
        papers = (
            paper_counts(scope, scope.exclusions.terms, scope.without_evidence) if uses_go else None
        )
        if papers is not None and papers.any():
            fixed.append(log_count("papers", "number of papers", papers))
    fixed = fixed or [Block("none", sparse.csr_array((len(scope.genes), 0)), [], [], False)]

    margins = np.empty((settings.repeats, len(scope.genes)))
    contributions = Contributions(fixed, settings.repeats)
    folds = repeated_folds(labels, settings.folds, settings.repeats, settings.seed)
    with progress("Training", settings.folds * settings.repeats) as advance:
        for result in cross_validate(model, fixed, partial(fold_blocks, scope, families), folds):
            margins[result.fold.repeat, result.fold.held_out] = result.margins
            contributions.add(result)
            advance(1)
    return margins, contributions.blocks()
