"""The age-specific networks that a family measures."""

from dataclasses import replace
from functools import partial

from gerograph.derived.age_networks import DYNAMIC, AgeNetworks, DynamicNetwork
from gerograph.derived.age_weights import AgeWeights, read_age_weights
from gerograph.errors import GerographError
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Layer

__all__ = ["DynamicNetwork", "age_networks", "dynamic_networks", "networks_from", "stored_weights"]


def networks_from(scope: Scope, weights: AgeWeights) -> AgeNetworks:
    settings, find = scope.settings, scope.graph.manifest.find
    calls = find(settings.calls, Kind.DATASET, scope.taxon) if settings.calls else None
    return AgeNetworks(scope.graph, weights, settings.active_quantile, settings.edge_share, calls)


def stored_weights(scope: Scope, layer: Layer) -> AgeWeights:
    networks = (x for x in scope.graph.manifest.ancestors(layer) if x.kind == Kind.NETWORK)
    if scope.settings.exclude_channels and any(x.details.get("channels") for x in networks):
        raise GerographError(
            f"--exclude-channels can't take interactions out of the weights '{layer.name}'. "
            "Weigh a network that lacks that evidence, or leave out the families that use them."
        )
    return read_age_weights(scope.graph, layer)


def age_networks(scope: Scope) -> dict[str, AgeNetworks]:
    """By the name of their weights."""

    def read(layer: Layer) -> AgeNetworks:
        return networks_from(scope, stored_weights(scope, layer))

    return {
        layer.name: scope.kept(("age networks", layer.name), partial(read, layer))
        for layer in scope.age_weights
    }


def dynamic_networks(scope: Scope) -> list[DynamicNetwork]:
    """The network that --age-network names, for each of the weights."""
    kind = scope.settings.age_network or DYNAMIC[0]
    if kind not in DYNAMIC:
        raise GerographError(
            f"This family needs unweighted snapshots at several ages, which '{kind}' does not "
            f"have. Give --age-network {' or '.join(DYNAMIC)}."
        )
    return [
        replace(networks.unweighted(kind), name=f"{name}:{kind}")
        for name, networks in age_networks(scope).items()
    ]
