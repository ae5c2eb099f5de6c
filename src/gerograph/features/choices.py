"""Which species and networks a command uses, unless it is told."""

from collections.abc import Iterable

from gerograph.layer_kinds import Kind
from gerograph.species import HUMAN
from gerograph.store.manifest import Layer, Manifest


def chosen_networks(manifest: Manifest, taxon: int, named: Iterable[str] = ()) -> list[Layer]:
    """Those named, or else all but co-expression: loading that must not change a default."""
    chosen = {manifest.find(name, Kind.NETWORK, taxon).key for name in named}
    loaded = manifest.of_kind(Kind.NETWORK, taxon)
    if chosen:
        return [layer for layer in loaded if layer.key in chosen]
    return [layer for layer in loaded if layer.details.get("edge_kind") != "coexpression"]


def usual_taxon(manifest: Manifest) -> int:
    """The only species with annotations, pathways, a network or a data set, else human."""
    kinds = (Kind.ANNOTATIONS, Kind.PATHWAYS, Kind.NETWORK, Kind.DATASET)
    taxa = {layer.species_taxon for layer in manifest.layers if layer.kind in kinds}
    return taxa.pop() if len(taxa) == 1 else HUMAN
