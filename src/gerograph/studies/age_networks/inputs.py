"""Finds the study's layers, and the one set of genes that every network is judged on."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
import pandas as pd

from gerograph.arrays import Mask
from gerograph.derived.age_networks import DYNAMIC, STATIC, AgeNetworks
from gerograph.derived.age_weights import AgeWeights, computed_age_weights, read_age_weights
from gerograph.errors import GerographError, listed
from gerograph.features.age_networks import networks_from
from gerograph.features.scope import Scope
from gerograph.features.settings import AGING_WORDS
from gerograph.layer_kinds import Kind
from gerograph.memory import require_memory
from gerograph.ml.cross_validation import Fold, Labels, repeated_folds
from gerograph.ml.gram_grid import inner_folds
from gerograph.parallel import thread_count
from gerograph.store.manifest import Layer, slug
from gerograph.studies.age_networks.settings import Settings
from gerograph.studies.findings import Bench
from gerograph.training.labels import LEAST_PER_FOLD, labels_of
from gerograph.training.run_layer import run_name
from gerograph.training.settings import TrainSettings

_PAPERS_NETWORK, _STAND_IN_LABELS = "hprd", "LU_AGING_BRAIN_DN"
_OF_AGING = re.compile(rf"(^|_)({'|'.join(map(slug, AGING_WORDS))}|alzheimers?|genage)(_|$)")
_BYTES_PER_PAIR = 24  # for each thread: distances and kernels
_PASSED_ON = {"labels", "species", "folds", "seed", "calls", "active_quantile", "edge_share"}
_PASSED_ON |= {"decimals", "counting"}


@dataclass(frozen=True)
class Task:
    """One definition of the aging genes, and its folds."""

    name: str
    labels: Labels
    folds: list[Fold]
    inner: Mask  # outer folds by inner folds by genes: which are held out


@dataclass(frozen=True)
class Inputs:
    scope: Scope  # of the shared genes
    training: TrainSettings
    networks: AgeNetworks
    sources: list[Layer]  # of the networks
    tasks: list[Task]
    aging_lists: list[Layer]  # no gene of these is a negative
    cancer: list[Layer]
    doubts: list[str]


def gather(bench: Bench, settings: Settings) -> Inputs:
    training = TrainSettings.checked(
        **settings.model_dump(include=_PASSED_ON),
        name=run_name(settings.name, f"{settings.labels} age networks"),
        model="age-networks",
        features="none",
        exclude_words="",
        repeats=1,
    )
    scope = Scope(bench.graph, training)
    label_sets = _label_sets(scope, settings)
    aging_lists = _sets(scope, settings.other_lists, _is_aging_list)
    aging_lists = list({layer.key: layer for layer in (*label_sets, *aging_lists)}.values())
    cancer = _sets(scope, settings.cancer, _is_cancer_list)
    weights = _weights(scope, settings)
    networks = networks_from(scope, weights)
    training = training.model_copy(update={"network": (weights.network.name,)})
    scope = Scope(bench.graph, training, _shared_genes(networks))
    require_memory(
        _BYTES_PER_PAIR * (2 + thread_count()) * len(scope.genes) ** 2,
        f"Comparing every pair of the {len(scope.genes):,} shared genes",
        "A higher --active-quantile or a lower --edge-share keeps fewer genes.",
    )

    listed_genes = np.any([scope.genes.isin(bench.graph.members(x)) for x in aging_lists], axis=0)
    tasks, doubts = [], []
    for layer in label_sets:
        try:
            tasks.append(_task(bench, scope, training, layer, ~listed_genes))
        except GerographError as error:
            if not tasks or settings.second_labels:
                raise
            doubts.append(f"The second labels are left out. {error}")
    if len(aging_lists) == len(label_sets) and settings.other_lists is None:
        doubts.append("No other aging list is loaded, so the negatives may hold their genes.")
    if not scope.layers(Kind.ANNOTATIONS):
        doubts.append("No GO annotations are loaded, so no baseline measures how known genes are.")
    if not cancer and settings.cancer is None:
        doubts.append("No cancer genes are loaded (`load cancer`), so that validation is left out.")
    sources = [weights.network, weights.expression, *filter(None, [networks.calls])]
    return Inputs(scope, training, networks, sources, tasks, aging_lists, cancer, doubts)


def _label_sets(scope: Scope, settings: Settings) -> list[Layer]:
    first, second = scope.gene_set(settings.labels), settings.second_labels
    if second is None:
        others = [x for x in scope.layers(Kind.GENE_SET) if x.name == _STAND_IN_LABELS]
    else:
        others = [] if second in ("", "none") else [scope.gene_set(second)]
    return [first, *(layer for layer in others if layer != first)]


def _sets(
    scope: Scope, named: tuple[str, ...] | None, is_usual: Callable[[Layer], bool]
) -> list[Layer]:
    if named is None:
        return list(filter(is_usual, scope.layers(Kind.GENE_SET)))
    return [scope.gene_set(name) for name in named if name != "none"]


def _is_aging_list(layer: Layer) -> bool:
    """A derived set may be named for aging and hold anything, such as `not_aging`."""
    return bool(_OF_AGING.search(slug(layer.name))) and not layer.inputs


def _is_cancer_list(layer: Layer) -> bool:
    """The census and Vogelstein's drivers, as in the paper, but not all of OncoKB."""
    is_oncokb = layer.origin.source == "OncoKB" and not layer.name.endswith("vogelstein")
    return layer.origin.format == "cancer" and not is_oncokb


def _weights(scope: Scope, settings: Settings) -> AgeWeights:
    graph, find = scope.graph, scope.graph.manifest.find
    if settings.weights:
        if settings.network or settings.expression or settings.bins:
            raise GerographError("Give --weights, or --network, --expression and --bins: not both.")
        return read_age_weights(graph, find(settings.weights, Kind.AGE_WEIGHTS, scope.taxon))
    networks = [x for x in scope.networks if x.name == _PAPERS_NETWORK] or scope.networks
    calls = settings.calls and find(settings.calls, Kind.DATASET, scope.taxon)
    matrices = [x for x in scope.layers(Kind.DATASET) if x.details.get("ages") and x != calls]
    network = (
        find(settings.network, Kind.NETWORK, scope.taxon)
        if settings.network
        else _only(networks, "network", "`gerograph load hprd FILE`")
    )
    expression = (
        find(settings.expression, Kind.DATASET, scope.taxon)
        if settings.expression
        else _only(matrices, "expression", "`gerograph load expression FILE --samples FILE`")
    )
    return computed_age_weights(graph, network, expression, settings.bins)


def _only(layers: list[Layer], option: str, how: str) -> Layer:
    if not layers:
        what = "a network" if option == "network" else "an expression matrix with ages"
        raise GerographError(f"The study needs {what}. Load one, as with {how}.")
    if len(layers) > 1:
        raise GerographError(f"Choose with --{option} among {listed(x.name for x in layers)}.")
    return layers[0]


def _shared_genes(networks: AgeNetworks) -> pd.Index:
    """The weighted networks have every gene of the others that are specific to age."""
    each = (networks.unweighted(name).connected_genes for name in (*STATIC, *DYNAMIC))
    return reduce(pd.Index.intersection, each)


def _task(
    bench: Bench, scope: Scope, training: TrainSettings, layer: Layer, negative: Mask
) -> Task:
    members, least = bench.graph.members(layer), LEAST_PER_FOLD * training.folds
    if (found := int(scope.genes.isin(members).sum())) < least:
        raise GerographError(
            f"Too few positives: {found} of the {len(members):,} genes of '{layer.name}' are among "
            f"the {len(scope.genes):,} that all eight networks share, and {training.folds} folds "
            f"need {least}. A lower --active-quantile or a higher --edge-share keeps more genes."
        )
    if background := layer.details.get("background"):  # a gene that was not assayed is no negative
        negative = negative & scope.genes.isin(scope.members(background))
    if negative.sum() < least:
        raise GerographError(
            f"Too few negatives: {negative.sum()} of the {len(scope.genes):,} genes that all eight "
            f"networks share could be negatives, and {training.folds} folds need {least}. "
            "Name fewer lists with --other-lists."
        )
    own = training.model_copy(update={"labels": layer.name})
    labels = labels_of(scope, own, bench.resolver_for)
    labels = replace(labels, judged=labels.positive | negative)
    folds = list(repeated_folds(labels, training.folds, 1, training.seed))
    inner = inner_folds(folds, training.folds)
    if any(len(np.unique(labels.positive[rows])) < 2 for rows in np.vstack(list(inner))):
        raise GerographError(
            f"The genes of '{layer.name}' fall into too few families for {training.folds} folds "
            "within each fold. Give fewer --folds."
        )
    return Task(layer.name, labels, folds, inner)
