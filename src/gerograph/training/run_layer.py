"""The layer that records a run: held-out scores, judged beside the baselines."""

import re
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special

from gerograph.arrays import Floats
from gerograph.errors import GerographError
from gerograph.features.choices import chosen_networks
from gerograph.features.families import FAMILIES
from gerograph.features.scope import Scope
from gerograph.features.settings import DEFAULT_FAMILIES
from gerograph.features.user_query import UserQuery
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.ml.blocks import Block
from gerograph.ml.contributions import largest
from gerograph.ml.cross_validation import Labels
from gerograph.ml.evaluation import evaluate
from gerograph.progress import progress
from gerograph.store.change import NewLayer
from gerograph.store.manifest import Layer, Origin, as_inputs, slug
from gerograph.training.baselines import baselines
from gerograph.training.settings import TrainSettings
from gerograph.training.verdict import both_ways, comparison


def run_name(given: str | None, by_default: str) -> str:
    name = given or slug(by_default)
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,99}", name):
        raise GerographError(
            f"'{name}' can't name a run: use lower-case letters, digits and underscores, "
            f"as in --name {slug(name)[:40] or 'my_run'}."
        )
    return name


def run_layer(
    scope: Scope,
    settings: TrainSettings,
    labels: Labels,
    margins: Floats,
    *,
    features: list[str],
    contributions: list[Block],
    origin: Origin,
    more_inputs: tuple[Layer, ...] = (),
    more_details: dict[str, Any] | None = None,
) -> NewLayer:
    """`margins` has a row per repeat, each from models that did not see the gene's label.

    `contributions` add up to each gene's mean margin. A model that can't say gives none.
    """
    label_set = scope.gene_set(settings.labels)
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
        "settings": _record(scope, settings, features, label_set),
        "version": version("gerograph"),
        "genes": len(scope.genes),
        "positives": int((judged & labels.positive).sum()),
        "negatives": int((judged & ~labels.positive).sum()),
        "positive_groups": len(np.unique(labels.groups[judged & labels.positive])),
        "study_depth": depth_counts,
        "meaning": label_set.details.get("meaning"),
        **comparison(estimates),
        "excluded": scope.exclusions.named(),
        **(more_details or {}),
    }
    names, cells = largest(contributions or [_unexplained(margins)])
    tables = {
        "scores": _scores(scope, labels, margins).assign(**fame),
        "repeats": pd.DataFrame(margins.T.astype(np.float32)).rename(columns=str),
        "features": names,
        "contributions": cells,
    }
    contents = Contents(Kind.RUN, scope.taxon, tables, Tally(len(scope.genes)), details=details)
    inputs = as_inputs([*input_layers(scope, settings), *more_inputs])
    if scope.universe_name and scope.gene_set(scope.universe_name).origin.restricted:
        origin = replace(origin, restricted=True)  # its scores list that set's genes
    return NewLayer(run_name(settings.name, label_set.name), contents, inputs, origin)


def _unexplained(margins: Floats) -> Block:
    whole = sparse.csr_array(margins.mean(axis=0)[:, None])
    title = "all features together: this model does not split its score"
    return Block("model", whole, ["(all features)"], [title], is_membership=False)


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
    scope: Scope, settings: TrainSettings, features: list[str], label_set: Layer
) -> dict[str, Any]:
    """The settings with their defaults filled in, and no path of the user's machine."""
    return settings.model_dump(mode="json", exclude={"name", "species"}) | {
        "labels": label_set.name,
        "features": features,
        "cypher": {query.name: query.text for query in UserQuery.all_of(scope)},
        "network": [network.name for network in scope.networks],
        "universe": scope.universe_name,
        "exclude_words": list(scope.exclusions.words),
        "groups": settings.groups and Path(settings.groups).name,
    }


def input_layers(scope: Scope, settings: TrainSettings) -> list[Layer]:
    """The baselines read the usual networks and the annotations, whichever families are on."""
    manifest = scope.graph.manifest
    sets = [settings.labels, scope.universe_name, settings.negatives, *settings.exclude]
    named = settings.features or (() if settings.model == "walk" else DEFAULT_FAMILIES)
    kinds = {Kind.GENE_TABLE, Kind.IDENTIFIERS, Kind.PROTEINS, Kind.ANNOTATIONS}
    kinds |= {FAMILIES[name].needs for name in named if name in FAMILIES} - {Kind.NETWORK}
    if settings.cypher:
        kinds = set(Kind) - {Kind.GENE_SET, Kind.RUN, Kind.MODULES, Kind.TARGET_MODEL, Kind.DRUGS}
    by_kind = [layer for kind in sorted(kinds) for layer in scope.layers(kind)]
    if not settings.cypher:
        by_kind = [x for x in by_kind if x.kind != Kind.AGE_WEIGHTS or x in scope.age_weights]
    return [
        *(scope.gene_set(name) for name in sets if name),
        *by_kind,
        *([manifest.find(settings.calls, Kind.DATASET, scope.taxon)] if settings.calls else []),
        *scope.networks,
        *chosen_networks(manifest, scope.taxon),
        *(x for x in manifest.of_kind(Kind.ONTOLOGY) if x.details["prefix"] == "GO"),
    ]
