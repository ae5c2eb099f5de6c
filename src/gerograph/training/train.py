"""Cross-validates a model on the graph, and makes the layer that records the run."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special

from gerograph.arrays import Floats
from gerograph.errors import GerographError, listed
from gerograph.features.choices import chosen_networks
from gerograph.features.families import FAMILIES, Family, chosen_families
from gerograph.features.scope import Scope
from gerograph.features.settings import DEFAULT_FAMILIES
from gerograph.features.user_query import UserQuery
from gerograph.identifiers import Resolver
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.ml.blocks import Block
from gerograph.ml.contributions import Contributions, largest
from gerograph.ml.cross_validation import Labels, cross_validate, repeated_folds
from gerograph.ml.evaluation import evaluate
from gerograph.ml.logistic import log_count
from gerograph.ml.models import model_named
from gerograph.progress import progress
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer, Origin, as_inputs, digest_of, slug
from gerograph.training.baselines import baselines, paper_counts
from gerograph.training.fold_features import fold_blocks
from gerograph.training.labels import labels_of
from gerograph.training.settings import TrainSettings
from gerograph.training.verdict import both_ways, comparison

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trained:
    name: str
    contents: Contents
    inputs: dict[str, str]
    origin: Origin


def run_name(settings: TrainSettings, label_set: str) -> str:
    name = settings.name or slug(label_set)
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,99}", name):
        raise GerographError(
            f"'{name}' can't name a run: use lower-case letters, digits and underscores, "
            f"as in --name {slug(name)[:40] or 'my_run'}."
        )
    return name


def train(
    graph: Graph, settings: TrainSettings, resolver_for: Callable[[int], Resolver]
) -> Trained:
    scope = Scope(graph, settings)
    label_set = scope.gene_set(settings.labels)
    name = run_name(settings, label_set.name)
    for layer in _input_layers(scope, settings):
        if changed := graph.manifest.changed_inputs(layer):
            log.warning("%s is stale, as %s changed. Make it again.", layer.key, listed(changed))
    labels = labels_of(scope, settings, resolver_for)
    families = chosen_families(scope)
    margins, contributions = _out_of_fold(scope, settings, families, labels)

    fame, depth_counts = baselines(scope)
    judged = labels.judged
    with progress("Evaluating"):
        estimates = evaluate(
            {"model": margins[:, judged], **both_ways({n: s[judged] for n, s in fame.items()})},
            labels.positive[judged],
            fame["publications"][judged],
            labels.groups[judged],
            np.random.default_rng([settings.seed, settings.repeats]),
        )
    details: dict[str, Any] = {
        "settings": _record(scope, settings, families, label_set),
        "version": version("gerograph"),
        "genes": len(scope.genes),
        "positives": int(labels.positive.sum()),
        "negatives": int((judged & ~labels.positive).sum()),
        "positive_groups": len(np.unique(labels.groups[labels.positive])),
        "study_depth": depth_counts,
        "meaning": label_set.details.get("meaning"),
        **comparison(estimates),
        "excluded": scope.exclusions.named(),
    }
    features, cells = largest(contributions)
    tables = {
        "scores": _scores(scope, labels, margins).assign(**fame),
        "repeats": pd.DataFrame(margins.T.astype(np.float32)).rename(columns=str),
        "features": features,
        "contributions": cells,
    }
    contents = Contents(Kind.RUN, scope.taxon, tables, Tally(len(scope.genes)), details=details)
    origin = Origin("train", fingerprint=_fingerprint(scope, settings))
    return Trained(name, contents, as_inputs(_input_layers(scope, settings)), origin)


def finished_run(graph: Graph, settings: TrainSettings) -> Layer | None:
    """The stored run that training again would only repeat. Users' own nodes are not tracked."""
    wanted = _fingerprint(Scope(graph, settings), settings)
    runs = graph.manifest.of_kind(Kind.RUN)
    return (
        None if settings.cypher else next((r for r in runs if r.origin.fingerprint == wanted), None)
    )


def _fingerprint(scope: Scope, settings: TrainSettings) -> str:
    inputs = as_inputs(_input_layers(scope, settings))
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


def _scores(scope: Scope, labels: Labels, margins: Floats) -> pd.DataFrame:
    margin = pd.Series(margins.mean(axis=0))
    return pd.DataFrame(
        {
            "gene": scope.genes,
            "score": special.expit(margin),
            "rank": margin.rank(method="min", ascending=False).astype("int64"),
            "margin": margin,
            "known": labels.positive,
            "judged": labels.judged,
            "group": labels.groups,
        }
    )


def _record(
    scope: Scope, settings: TrainSettings, families: list[Family], label_set: Layer
) -> dict[str, Any]:
    """The settings with their defaults filled in, and no path of the user's machine."""
    return settings.model_dump(mode="json", exclude={"name", "species"}) | {
        "labels": label_set.name,
        "features": [family.name for family in families],
        "cypher": {query.name: query.text for query in UserQuery.all_of(scope)},
        "network": [network.name for network in scope.networks],
        "universe": scope.universe_name,
        "exclude_words": list(scope.exclusions.words),
        "groups": settings.groups and Path(settings.groups).name,
    }


def _input_layers(scope: Scope, settings: TrainSettings) -> list[Layer]:
    """The baselines read the usual networks and the annotations, whichever families are on."""
    manifest = scope.graph.manifest
    sets = [settings.labels, scope.universe_name, settings.negatives, *settings.exclude]
    named = settings.features or DEFAULT_FAMILIES
    kinds = {Kind.GENE_TABLE, Kind.IDENTIFIERS, Kind.PROTEINS, Kind.ANNOTATIONS}
    kinds |= {FAMILIES[name].needs for name in named if name in FAMILIES} - {Kind.NETWORK}
    if settings.cypher:
        kinds = set(Kind) - {Kind.GENE_SET, Kind.RUN}
    return [
        *(scope.gene_set(name) for name in sets if name),
        *(layer for kind in sorted(kinds) for layer in scope.layers(kind)),
        *scope.networks,
        *chosen_networks(manifest, scope.taxon),
        *(x for x in manifest.of_kind(Kind.ONTOLOGY) if x.details["prefix"] == "GO"),
    ]
