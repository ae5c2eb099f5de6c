"""`weight-distribution`: how the age weights around each gene are distributed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.derived.age_networks import AgeNetworks, WeightedNetwork
from gerograph.errors import GerographError, unknown_name
from gerograph.features.age_networks import age_networks
from gerograph.features.networks import measure_block
from gerograph.features.scope import Scope
from gerograph.memory import require_memory
from gerograph.ml.blocks import Block
from gerograph.network.weight_distributions import Weights, neighbourhoods
from gerograph.parallel import in_parallel

DEFAULT = "diff-nobin-2"
_GENES_AT_ONCE = 512
_BYTES_PER_COUNT = 50  # with the copies that a model makes


@dataclass(frozen=True)
class Distribution:
    source: str  # diff, norm or static
    binning: str  # nobin or bin
    approach: str  # none for the counts, cor for their correlations, cvm for Cramér-von Mises
    neighbourhood: str  # 1 to 4, or all

    @property
    def name(self) -> str:
        return "-".join(filter(None, vars(self).values()))

    @property
    def kinds(self) -> list[int]:
        return [1, 2, 3, 4] if self.neighbourhood == "all" else [int(self.neighbourhood)]

    @property
    def static(self) -> Self:
        """One snapshot has no correlations, so their counterpart is the counts."""
        return replace(self, source="static", approach=self.approach.replace("cor", ""))

    def network(self, networks: AgeNetworks) -> WeightedNetwork:
        """Normalised weights become percentages, or one bin would hold them all."""
        if self.source == "diff":
            return networks.differential
        found = networks.normalised if self.source == "norm" else networks.static_star
        return replace(found, weights=100 * found.weights)

    def weights(self, network: WeightedNetwork, decimals: int | None) -> Weights:
        if self.binning == "bin" or decimals is None:
            return Weights.of(network.weights, binned=self.binning == "bin")
        return Weights.of(network.weights.round(decimals))


_CHOICES = ("diff", "norm", "static"), ("nobin", "bin"), ("", "cor", "cvm"), (*"1234", "all")
DISTRIBUTIONS = {
    found.name: found
    for found in (Distribution(*parts) for parts in product(*_CHOICES))
    if (found.source, found.approach) != ("static", "cor")
}
PROPOSED = tuple(name for name in DISTRIBUTIONS if name.startswith("diff"))


def blocks(scope: Scope) -> list[Block]:
    asked = scope.settings.distribution or (DEFAULT,)
    names = (name for one in asked for name in (PROPOSED if one == "all" else [one.lower()]))
    chosen = [_named(name) for name in dict.fromkeys(names)]
    return [
        _block(scope, f"{one.name}:{name}", one, one.network(networks))
        for name, networks in age_networks(scope).items()
        for one in chosen
    ]


def _named(name: str) -> Distribution:
    if name.startswith("static") and "-cor-" in name:
        raise GerographError(f"'{name}' would correlate snapshots, and a static network has one.")
    if name not in DISTRIBUTIONS:
        raise unknown_name("weight distribution", name, DISTRIBUTIONS)
    return DISTRIBUTIONS[name]


def _block(scope: Scope, name: str, one: Distribution, network: WeightedNetwork) -> Block:
    weights = one.weights(network, scope.settings.decimals)
    if one.approach:
        genes = scope.genes.intersection(network.genes)
        return measure_block(scope, name, summaries(one, network, weights, genes))
    tally, snapshots, values = weights.tally()
    matrix = counts(one, network, tally, scope.genes)
    used = np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]))
    kinds, places = np.divmod(used, tally.shape[1])
    columns = [
        f"type {one.kinds[kind]} at {network.labels[snapshot]}: {value}"
        for kind, snapshot, value in zip(
            kinds.tolist(), snapshots[places].tolist(), values[places].tolist(), strict=True
        )
    ]
    return Block(name, matrix[:, used], columns, columns, is_membership=False)


def counts(
    one: Distribution, network: WeightedNetwork, tally: sparse.csr_array, genes: pd.Index
) -> sparse.csr_array:
    """The columns of `tally`, once for each type of neighbourhood. Other genes count nothing."""

    def count(nodes: Integers) -> sparse.csr_array:
        parts = [neighbourhoods(network.adjacency, nodes, kind) @ tally for kind in one.kinds]
        return sparse.hstack(parts, format="csr")

    nodes = network.genes.get_indexer(genes)
    inside = nodes[nodes >= 0]
    step = max(1, len(inside) // 50)
    require_memory(
        _BYTES_PER_COUNT * step * count(inside[::step]).nnz,
        f"The weight distribution {one.name}",
        "Round the weights with --decimals, or choose a binned distribution.",
    )
    found = sparse.vstack(list(_in_batches(count, inside)), format="csr")
    sizes = np.zeros(len(genes) + 1, found.indptr.dtype)
    sizes[1:][nodes >= 0] = np.diff(found.indptr)
    parts = found.data, found.indices, sizes.cumsum(dtype=sizes.dtype)
    return sparse.csr_array(parts, (len(genes), found.shape[1]))


def summaries(
    one: Distribution, network: WeightedNetwork, weights: Weights, genes: pd.Index
) -> pd.DataFrame:
    """Correlations or deviations, for genes of the network."""
    if one.approach == "cor":
        summarise = weights.correlations
        titles = [f"correlation of {a} with {b}" for a, b in combinations(network.labels, 2)]
    else:
        summarise = weights.deviations
        titles = [f"deviation at {label}" for label in network.labels]

    def summary(nodes: Integers) -> Floats:
        around = (neighbourhoods(network.adjacency, nodes, kind) for kind in one.kinds)
        return np.hstack([summarise(edges) for edges in around])

    columns = [f"type {kind} {title}" for kind in one.kinds for title in titles]
    require_memory(
        _BYTES_PER_COUNT * len(genes) * len(columns),
        f"The weight distribution {one.name}",
        "Group the ages with `weigh --bins`.",
    )
    rows = np.vstack(list(_in_batches(summary, network.genes.get_indexer(genes))))
    return pd.DataFrame(rows, genes, columns)


def _in_batches[Part](work: Callable[[Integers], Part], nodes: Integers) -> Iterator[Part]:
    return in_parallel(work, np.array_split(nodes, 1 + len(nodes) // _GENES_AT_ONCE))
