"""Cross-validates a model on the graph, and makes the layer that records the run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from typing import Any

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.errors import GerographError
from gerograph.features import walk
from gerograph.features.families import Family, chosen_families
from gerograph.features.scope import Scope
from gerograph.identifiers import Resolver
from gerograph.layer_kinds import Kind
from gerograph.ml import logistic
from gerograph.ml.blocks import Block, with_directions
from gerograph.ml.contributions import Contributions
from gerograph.ml.cross_validation import Labels, cross_validate, repeated_folds
from gerograph.ml.fitting import Model
from gerograph.ml.models import model_named
from gerograph.progress import progress
from gerograph.store.change import NewLayer
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer, Origin, as_inputs, digest_of
from gerograph.training.baselines import baselines, paper_counts
from gerograph.training.fold_features import fold_blocks
from gerograph.training.labels import labels_of
from gerograph.training.least_studied import split_of
from gerograph.training.run_layer import input_layers, run_layer, run_name
from gerograph.training.settings import TrainSettings


def train(
    graph: Graph, settings: TrainSettings, resolver_for: Callable[[int], Resolver]
) -> NewLayer:
    scope = Scope(graph, settings)
    run_name(settings.name, scope.gene_set(settings.labels).name)  # checked before the work
    scope.warn_of_stale(input_layers(scope, settings))
    labels = labels_of(scope, settings, resolver_for)
    split = split_of(scope, settings, labels)
    families = families_of(scope, settings)
    margins, contributions, record = _out_of_fold(scope, settings, families, split.training)
    return run_layer(
        scope,
        settings,
        split.tested,
        margins,
        features=[family.name for family in families],
        contributions=contributions,
        origin=Origin("train", fingerprint=_fingerprint(scope, settings)),
        more_details={"model": record, "split": split.record},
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


def families_of(scope: Scope, settings: TrainSettings) -> list[Family]:
    if settings.model != "walk":
        return chosen_families(scope)
    if settings.cypher or settings.features not in (None, ("walk",)):
        raise GerographError(
            "--model walk ranks by the walk alone, so it takes no other features. "
            "To give the walk to a model as well, name the family: --features walk."
        )
    if not scope.networks:
        raise GerographError("--model walk needs a network, and none is loaded or chosen.")
    # This model reads only held-out rows, so the walk can start from every training positive.
    return [
        replace(family, may_see_own_label=False) for family in chosen_families(scope, ("walk",))
    ]


def fixed_blocks(scope: Scope, model: Model, families: list[Family]) -> list[Block]:
    """The features that do not depend on labels, prepared for the model."""
    fixed = model.prepare([block for f in families if f.blocks for block in f.blocks(scope)])
    if any(family.name == "go" for family in families):
        # The papers behind excluded terms are left out too: they would restate the label.
        papers = paper_counts(scope, scope.exclusions.terms, scope.without_evidence)
        if papers.any():
            fixed.append(logistic.log_count("papers", "number of papers", papers))
    return fixed or [Block("none", sparse.csr_array((len(scope.genes), 0)), [], [], False)]


def _out_of_fold(
    scope: Scope, settings: TrainSettings, families: list[Family], labels: Labels
) -> tuple[Floats, list[Block], dict[str, Any]]:
    """A row of margins per repeat, each from a model that did not see the gene's label."""
    model = model_named(settings.model)
    with progress("Making features"):
        fixed = fixed_blocks(scope, model, families)
        baselines(scope)
    scope.forget(but="baselines")  # the queries' rows and raw blocks outweigh the prepared ones
    margins = np.empty((settings.repeats, len(scope.genes)))
    contributions = Contributions(fixed, settings.repeats)
    folds = repeated_folds(labels, settings.folds, settings.repeats, settings.seed)
    penalties = []
    with progress("Training", settings.folds * settings.repeats) as advance:
        for result in cross_validate(model, fixed, partial(fold_blocks, scope, families), folds):
            margins[result.fold.repeat, result.fold.held_out] = result.margins
            contributions.add(result)
            if isinstance(result.fit, logistic.TunedFit):
                penalties.append(result.fit.inverse_penalty)
            advance(1)
    parts = contributions.blocks()
    for place, (part, values) in enumerate(zip(parts, fixed, strict=False)):
        if values.is_scaled:
            parts[place] = with_directions(part, values)
    return margins, parts, _model_record(model, families, fixed, penalties)


def _model_record(
    model: Model, families: list[Family], fixed: list[Block], penalties: list[float]
) -> dict[str, Any]:
    record: dict[str, Any] = {"name": model.name}
    if any(family.name == "walk" for family in families):
        record["walk_restart"] = walk.RESTART
    if penalties:
        weighted = [b for b in fixed if b.features and b.features != [b.name]]  # not the counts
        record |= logistic.CONSTANTS | {
            "block_weights": {block.name: round(block.weight, 3) for block in weighted},
            "median_inverse_penalty": round(float(np.median(penalties)), 2),
        }
    return record
