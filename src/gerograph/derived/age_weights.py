"""A network's interactions, weighted for each age by NetWalk."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from pydantic import Field
from scipy import sparse

from gerograph import cypher
from gerograph.arrays import Floats
from gerograph.derived.age_levels import levels_by_age
from gerograph.derived.age_limits import LEAST_AGES, LEAST_AGES_FOR_A_TREND
from gerograph.derived.networks import GeneNetwork, species_genes, whole_network
from gerograph.errors import GerographError, listed
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.memory import require_memory
from gerograph.ml.statistics import false_discovery_rates
from gerograph.ml.trends import trend_p_values, trends
from gerograph.network.graphs import edge_ends, undirected
from gerograph.network.netwalk import netwalk
from gerograph.settings import Settings
from gerograph.species import asked_taxon, species_name
from gerograph.store.change import NewLayer
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer, Origin, as_inputs
from gerograph.store.projection.datasets import as_matrix

log = logging.getLogger(__name__)
LEAST_NORMALISED = 0.01
_BYTES_PER_WEIGHT = 100  # at the peak, while the graph is built


class WeighSettings(Settings):
    network: str
    expression: str
    name: str | None = None
    bins: int | None = Field(default=None, ge=LEAST_AGES)
    species: str | int | None = None


@dataclass(frozen=True)
class AgeWeights:
    """`genes` are the measured ones with a measured partner. `weights` is edges by ages."""

    genes: pd.Index
    adjacency: sparse.csr_array
    ages: Floats
    weights: Floats  # in the order of `edge_ends`
    sources: Callable[[], tuple[Layer, Layer]]
    all_levels: Callable[[], pd.DataFrame]  # of every measured gene, in the network or not

    @property
    def network(self) -> Layer:
        return self.sources()[0]

    @property
    def expression(self) -> Layer:
        return self.sources()[1]

    @cached_property
    def levels(self) -> Floats:
        """Genes by ages, on a linear scale."""
        return np.asarray(self.all_levels().loc[self.genes])

    @cached_property
    def labels(self) -> list[str]:
        """Each age as text, with the fewest digits that tell them all apart."""
        spelled = ([f"{age:.{digits}g}" for age in self.ages] for digits in range(4, 18))
        return next(labels for labels in spelled if len(set(labels)) == len(labels))

    @cached_property
    def normalised(self) -> Floats:
        return normalised(self.weights)

    def snapshot(self, place: int) -> sparse.csr_array:
        """The network at one age, with normalised weights."""
        return undirected(len(self.genes), *edge_ends(self.adjacency), self.normalised[:, place])


def normalised(weights: Floats) -> Floats:
    """From 0.01 to 1, over all ages together."""
    low, spread = weights.min(), np.ptp(weights)
    shares = (weights - low) / spread if spread > 1e-8 else np.ones_like(weights)
    return np.asarray(LEAST_NORMALISED + (1 - LEAST_NORMALISED) * shares)


def computed_age_weights(
    graph: Graph, network: Layer, expression: Layer, bins: int | None = None
) -> AgeWeights:
    """The walk keeps to measured genes: no level is made up for the others."""
    if network.taxon != expression.taxon:
        raise GerographError(
            f"'{network.name}' is a {species_name(network.species_taxon)} network, but "
            f"'{expression.name}' measures {species_name(expression.species_taxon)} genes."
        )
    levels = levels_by_age(graph, expression, bins)
    measured = whole_network(graph, network).among(levels.index)
    if not len(measured.genes):
        raise GerographError(
            f"'{expression.name}' and '{network.name}' do not overlap: no interaction joins two "
            f"of the {len(levels):,} genes that are measured at every age."
        )
    require_memory(
        _BYTES_PER_WEIGHT * measured.adjacency.nnz / 2 * levels.shape[1],
        f"Weighing {measured.adjacency.nnz // 2:,} interactions at {levels.shape[1]:,} ages",
        "Group the ages with --bins.",
    )
    weights = netwalk(measured.adjacency, levels.loc[measured.genes].to_numpy())
    ages, sources = levels.columns.to_numpy(np.float64), (network, expression)
    return AgeWeights(
        measured.genes, measured.adjacency, ages, weights, lambda: sources, lambda: levels
    )


def read_age_weights(graph: Graph, layer: Layer) -> AgeWeights:
    genes = species_genes(graph, layer.species_taxon)
    edges = graph.engine.read(cypher.AGE_WEIGHTS, genes=genes, name=layer.name)
    edges = edges.sort_by([("gene", "ascending"), ("partner", "ascending")])
    pairs = GeneNetwork.of_pairs(edges["gene"], edges["partner"])
    ages = np.array(layer.details["ages"], np.float64)

    def sources() -> tuple[Layer, Layer]:
        if changed := graph.manifest.changed_inputs(layer):
            raise GerographError(
                f"The weights '{layer.name}' are stale, as {listed(changed)} changed. "
                "Run `gerograph weigh` again."
            )
        return (
            graph.manifest.find(layer.details["network"], Kind.NETWORK, layer.taxon),
            graph.manifest.find(layer.details["expression"], Kind.DATASET, layer.taxon),
        )

    def levels() -> pd.DataFrame:
        return levels_by_age(graph, sources()[1], layer.details["bins"])

    weights = as_matrix(edges["weights"], len(ages))
    return AgeWeights(pairs.genes, pairs.adjacency, ages, weights, sources, levels)


def weights_layer(graph: Graph, settings: WeighSettings) -> NewLayer:
    taxon = asked_taxon(settings.species)
    network = graph.manifest.find(settings.network, Kind.NETWORK, taxon)
    expression = graph.manifest.find(settings.expression, Kind.DATASET, taxon)
    found = computed_age_weights(graph, network, expression, settings.bins)
    if len(found.ages) < LEAST_AGES_FOR_A_TREND:
        log.warning("With only %d ages, no trend can be significant.", len(found.ages))
    starts, ends = edge_ends(found.adjacency)
    trend, levels = trends(found.weights), found.all_levels()
    edges = {
        "gene_a": found.genes[starts],
        "gene_b": found.genes[ends],
        "row": np.arange(len(trend)),
        "line": 0,
        "trend": trend,
        "trend_fdr": false_discovery_rates(trend_p_values(trend, len(found.ages))),
    }
    tables = {
        "edges": pd.DataFrame(edges),
        "weights": pd.DataFrame({"value": found.weights.ravel()}),
        "genes": pd.DataFrame({"gene": levels.index, "trend": trends(np.log2(levels.to_numpy()))}),
    }
    details = {
        "network": network.name,
        "expression": expression.name,
        "bins": settings.bins,
        "ages": found.ages.tolist(),
        "age_unit": expression.details.get("age_unit"),
    }
    interactions = whole_network(graph, network).adjacency.nnz // 2
    tally = Tally(interactions, +Counter({"with an unmeasured gene": interactions - len(trend)}))
    sources = [network, expression]
    return NewLayer(
        settings.name or f"{network.name}-{expression.name}",
        Contents(Kind.AGE_WEIGHTS, network.taxon, tables, tally, details=details),
        as_inputs([*sources, *graph.manifest.of_kind(Kind.GENE_TABLE, network.taxon)]),
        Origin(
            "weigh",
            options=settings.given(),
            restricted=any(layer.origin.restricted for layer in sources),
        ),
    )
