"""Each network's features, for the shared genes, scaled for the classifiers."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.derived.age_networks import DynamicNetwork
from gerograph.features import snapshot_centrality, weight_distribution
from gerograph.ml.blocks import Block
from gerograph.ml.gram_spaces import Columns
from gerograph.ml.logistic import scaled
from gerograph.network.centrality import uninet
from gerograph.network.graphlets.dynamic import dynamic_orbit_counts
from gerograph.network.graphlets.static import orbit_counts
from gerograph.network.graphlets.transitions import orbit_transitions
from gerograph.network.hubs import hub_neighbours
from gerograph.network.weight_distributions import merged
from gerograph.network.weighted import weighted_centrality
from gerograph.store.manifest import as_inputs, digest_of
from gerograph.store.projection.context import naming_layers
from gerograph.store.versions import projection_version
from gerograph.studies.age_networks.inputs import Inputs
from gerograph.studies.age_networks.plan import EXISTING, SHUFFLED, WEIGHTED_CENTRALITIES
from gerograph.studies.cache import cached
from gerograph.studies.findings import Bench

_HUBS = 30


class Features:
    def __init__(self, bench: Bench, inputs: Inputs) -> None:
        self._bench, self._inputs = bench, inputs
        self._genes, self._settings = inputs.scope.genes, inputs.training

    @cached_property
    def digest(self) -> str:
        """Of all that the features depend on."""
        inputs = self._inputs
        layers = [*inputs.sources, *naming_layers(inputs.scope.graph.manifest, inputs.scope.taxon)]
        options = self._settings.model_dump(include={"active_quantile", "edge_share"})
        ages = inputs.networks.source.ages.tolist()
        return digest_of(projection_version(), as_inputs(layers), options, ages)

    def options(self, feature: str) -> int | str | None:
        """The setting that only this feature depends on."""
        if feature == "dgdv":
            return self._settings.counting
        return self._settings.decimals if "nobin" in feature else None

    def columns(self, network: str, feature: str) -> Columns:
        """Scaled as for `train`, without labels, and then to a total variance of 1."""
        matrix, copies = self.unscaled(network, feature)
        [block] = scaled([Block(feature, matrix, [], [], is_membership=False)])
        matrix = block.matrix
        variance = ((matrix * matrix).mean(axis=0) - matrix.mean(axis=0) ** 2) @ copies
        return Columns(matrix / np.sqrt(variance if variance > 1e-12 else 1), copies)

    def unscaled(self, network: str, feature: str) -> tuple[sparse.csr_array, Floats]:
        """The matrix, and how many of the feature's columns each of its own stands for."""
        if feature in weight_distribution.DISTRIBUTIONS:
            return self._distribution(feature, network == SHUFFLED)
        if network == EXISTING:
            values = self._weighted_centrality(WEIGHTED_CENTRALITIES[feature])
        else:
            values = self._unweighted(network, feature)
        return sparse.csr_array(values), np.ones(values.shape[1])

    def _distribution(self, name: str, shuffled: bool) -> tuple[sparse.csr_array, Floats]:
        one = weight_distribution.DISTRIBUTIONS[name]
        network = one.network(self._inputs.networks)
        network = network.shuffled(self._settings.seed) if shuffled else network
        weights = one.weights(network, self._settings.decimals)
        if one.approach:
            values = weight_distribution.summaries(one, network, weights, self._genes).to_numpy()
            return sparse.csr_array(values), np.ones(values.shape[1])
        tally, copies = merged(weights.tally()[0])
        matrix = weight_distribution.counts(one, network, tally, self._genes)
        used = np.unique(matrix.indices)
        return matrix[:, used], np.tile(copies, len(one.kinds))[used]

    def _weighted_centrality(self, measure: str) -> Floats:
        network = self._inputs.networks.normalised
        rows, by_paths = network.genes.get_indexer(self._genes), ("closeness", "betweenness")
        together = by_paths if measure in by_paths else (measure,)

        def at_age(place: int) -> Floats:
            def compute() -> dict[str, Floats]:
                return weighted_centrality(network.snapshot(place), together)

            found = cached(self._bench, [self.digest, together, place], compute)
            return np.asarray(found[measure][rows])

        return np.column_stack([at_age(place) for place in range(len(network.labels))])

    def _unweighted(self, name: str, feature: str) -> Floats:
        if feature == "centramv":
            table = snapshot_centrality.means_and_variances(
                lambda centrality: pd.DataFrame(self._unweighted(name, centrality))
            )
            return np.asarray(table)

        def compute() -> dict[str, Floats]:
            network = self._inputs.networks.unweighted(name)
            values = _measured(feature, network, self._settings.counting == "constrained")
            return {"values": values[network.genes.get_indexer(self._genes)]}

        key = [self.digest, name, feature, self.options(feature)]
        return cached(self._bench, key, compute)["values"]


def _measured(feature: str, network: DynamicNetwork, constrained: bool) -> Floats:
    snapshots = network.snapshots
    if feature in snapshot_centrality.CENTRALITIES:
        return np.asarray(snapshot_centrality.by_snapshot(feature, network))
    measures: dict[str, Callable[[], Any]] = {
        "sgdv": lambda: orbit_counts(snapshots[0]),
        "uninet": lambda: pd.DataFrame(uninet(snapshots[0])),
        "30bpis": lambda: pd.DataFrame(hub_neighbours(snapshots[0], _HUBS)),
        "got": lambda: orbit_transitions(snapshots),
        "dgdv": lambda: dynamic_orbit_counts(snapshots, constrained),
    }
    return np.asarray(measures[feature](), np.float64).reshape(len(network.genes), -1)
