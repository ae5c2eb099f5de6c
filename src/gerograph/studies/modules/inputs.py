"""Chooses the layers, and cuts the network to the genes that can be searched."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from gerograph.derived.networks import whole_network
from gerograph.errors import GerographError, listed
from gerograph.explore.lookups import details
from gerograph.features.choices import chosen_networks
from gerograph.layer_kinds import Kind
from gerograph.species import asked_taxon, species_name
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer, Manifest
from gerograph.studies.modules.samples import Samples, read_samples
from gerograph.studies.modules.settings import ModuleSettings

LEAST_GENES = 20
FUNCTIONAL_NETWORKS = ("wormnet", "string")
USUAL_LONGEVITY_SETS = ("genage-models-anti", "genage-models", "genage")


@dataclass(frozen=True)
class Inputs:
    network: Layer
    genes: pd.Index
    symbols: pd.Index
    adjacency: sparse.csr_array
    train: Samples
    test: Samples | None
    longevity: dict[str, pd.Index]  # each set's genes in the network
    layers: list[Layer]
    left_out: list[str]

    @property
    def taxon(self) -> int:
        return self.network.species_taxon


def read_inputs(graph: Graph, settings: ModuleSettings) -> Inputs:
    datasets = _datasets(graph.manifest, settings)
    taxon = datasets[0].species_taxon
    layer = _network(graph.manifest, taxon, settings.network)
    sets = [graph.manifest.find(name, Kind.GENE_SET, taxon) for name in settings.longevity] or [
        x for x in graph.manifest.of_kind(Kind.GENE_SET, taxon) if x.name in USUAL_LONGEVITY_SETS
    ]
    studies, losses = zip(
        *(read_samples(graph, x, settings.same_age) for x in datasets), strict=True
    )
    _check_design(studies[0], settings)
    left_out = [
        f"Left out of '{dataset.name}': {'; '.join(f'{why} ({n:,})' for why, n in lost.items())}."
        for dataset, lost in zip(datasets, losses, strict=True)
        if lost
    ]
    measured = studies[0].values.index.intersection(studies[-1].values.index)
    network = whole_network(graph, layer).among(measured)
    part = csgraph.connected_components(network.adjacency, directed=False)[1]
    network = network.among(network.genes[part == np.bincount(part, minlength=1).argmax()])
    if len(genes := network.genes) < LEAST_GENES:
        raise GerographError(
            f"The largest connected part of '{layer.name}' has {len(genes)} of the "
            f"{len(measured):,} usable genes of {' and '.join(repr(x.name) for x in datasets)}, "
            f"and the study needs {LEAST_GENES}. {' '.join(left_out)}".strip()
        )
    train, *test = (samples.of_genes(genes) for samples in studies)
    if test:
        _check_apart(train, test[0])
    return Inputs(
        layer,
        genes,
        pd.Index(details(graph, genes)["symbol"][genes]),
        network.adjacency,
        train,
        test[0] if test else None,
        {x.name: genes.intersection(graph.members(x)) for x in sets},
        [layer, *datasets, *sets, *graph.manifest.of_kind(Kind.GENE_TABLE, taxon)],
        left_out,
    )


def too_few_samples(samples: Samples, settings: ModuleSettings) -> str | None:
    """Why the test of shuffled ages could never pass, if it could not."""
    design = samples.design
    if design.least_p < settings.age_p:
        return None
    return (
        f"the {len(design.ages)} samples of '{samples.layer.name}' allow only {design.orders:,} "
        f"orders of their ages, so P can't be under {design.least_p:.2g}, "
        f"and the threshold is {settings.age_p:g}"
    )


def _check_design(train: Samples, settings: ModuleSettings) -> None:
    if cause := too_few_samples(train, settings):
        raise GerographError(
            f"No module could be significant: {cause}. Train on a larger data set and give this "
            "one as --test, or raise --age-p."
        )
    if settings.folds > (groups := len(train.design.group_ages)):
        raise GerographError(
            f"'{train.layer.name}' has {groups} independent samples, too few for "
            f"{settings.folds} folds. Lower --folds."
        )


def _check_apart(train: Samples, test: Samples) -> None:
    """Scaling or taking logarithms leaves the order of a sample's genes as it was."""
    seen = {order.tobytes() for order in train.gene_orders}
    if shared := test.values.columns[[x.tobytes() in seen for x in test.gene_orders]].tolist():
        raise GerographError(
            f"'{test.layer.name}' has the very samples that the study trains on, so it can't test "
            f"it: {listed(shared)}."
        )


def _datasets(manifest: Manifest, settings: ModuleSettings) -> list[Layer]:
    """The one to train on, and the one to test on if there is one."""
    taxon = asked_taxon(settings.species)
    test = manifest.find(settings.test, Kind.DATASET, taxon) if settings.test else None
    if settings.expression:
        found = [manifest.find(settings.expression, Kind.DATASET, taxon)]
    else:
        loaded = manifest.of_kind(Kind.DATASET, test.taxon if test else taxon)
        found = [x for x in loaded if x.details.get("ages") and x != test]
        if not found:
            raise GerographError(
                "The study needs expression with ages to train on. Load it with "
                "`gerograph load expression FILE --samples FILE`."
            )
        if len(found) > (1 if test else 2) or found[0].taxon != found[-1].taxon:
            raise GerographError(
                f"Choose the data with --expression and --test: {listed(x.name for x in found)}."
            )
        found.sort(key=lambda layer: -len(layer.details["columns"]))
    found += [test] if test else []
    if found[0].taxon != found[-1].taxon:
        raise GerographError(f"'{found[0].name}' and '{found[1].name}' are of different species.")
    return found


def _network(manifest: Manifest, taxon: int, name: str | None) -> Layer:
    found = chosen_networks(manifest, taxon, [name] if name else [])
    if not found:
        raise GerographError(
            f"The study needs a {species_name(taxon)} network. Load one with "
            "`gerograph load wormnet`, `string` or `edges`."
        )
    usual = [x for wanted in FUNCTIONAL_NETWORKS for x in found if x.name == wanted]
    if len(found) > 1 and not usual:
        raise GerographError(f"Choose a network with --network: {listed(x.name for x in found)}.")
    return (usual or found)[0]
