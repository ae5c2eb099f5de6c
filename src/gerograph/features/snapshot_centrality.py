"""`gdc`, `ecc`, `kc` and `degc`: a centrality at each age. `centramv`: its mean and variance."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats, ratio
from gerograph.features.age_networks import DynamicNetwork, dynamic_networks
from gerograph.features.networks import measure_block
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.network.graphlets.static import graphlet_degree_centrality, orbit_counts
from gerograph.network.local import core_numbers, degrees
from gerograph.network.paths import eccentricity


def _eccentricity_centrality(graph: sparse.csr_array) -> Floats:
    farthest = eccentricity(graph)["eccentricity"]
    return ratio(np.ones(len(farthest)), farthest)


CENTRALITIES: dict[str, Callable[[sparse.csr_array], Floats]] = {
    "gdc": lambda graph: graphlet_degree_centrality(orbit_counts(graph, 73)),
    "ecc": _eccentricity_centrality,
    "kc": lambda graph: core_numbers(graph)["k_core"],
    "degc": degrees,
}


def by_snapshot(name: str, network: DynamicNetwork) -> pd.DataFrame:
    """A gene with no partner at an age has 0 there."""
    values = np.column_stack([CENTRALITIES[name](graph) for graph in network.snapshots])
    return pd.DataFrame(values, network.genes, [f"{name}_at_{age}" for age in network.labels])


def means_and_variances(centrality: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
    columns: dict[str, pd.Series] = {}
    for name in CENTRALITIES:
        values = centrality(name)
        columns |= {f"{name}_mean": values.mean(axis=1), f"{name}_variance": values.var(axis=1)}
    return pd.DataFrame(columns)


def _blocks(family: str, scope: Scope) -> list[Block]:
    def centrality(network: DynamicNetwork, name: str) -> pd.DataFrame:
        return scope.kept((name, network.name), partial(by_snapshot, name, network))

    def measures(network: DynamicNetwork) -> pd.DataFrame:
        of_network = partial(centrality, network)
        return of_network(family) if family in CENTRALITIES else means_and_variances(of_network)

    return [
        measure_block(scope, f"{family}:{n.name}", measures(n)) for n in dynamic_networks(scope)
    ]


gdc_blocks, ecc_blocks, kc_blocks, degc_blocks, centramv_blocks = (
    partial(_blocks, family) for family in (*CENTRALITIES, "centramv")
)
