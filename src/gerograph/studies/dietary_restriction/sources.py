"""Which loaded layer gives each of the nine feature types."""

from collections.abc import Callable
from dataclasses import dataclass

from gerograph.errors import GerographError, unknown_name
from gerograph.features.choices import chosen_networks
from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Layer, Manifest, slug
from gerograph.studies.dietary_restriction.settings import MERGED_TYPES, SINGLE_TYPES, Settings


@dataclass(frozen=True)
class _Need:
    kind: Kind
    advice: str
    fits: Callable[[Layer], bool] = lambda layer: True


def _called(*words: str) -> Callable[[Layer], bool]:
    return lambda x: x.origin.format in words or any(word in slug(x.name) for word in words)


_is_of_tissues = _called("gtex", "tissue")
_NETWORK = _Need(Kind.NETWORK, "`load biogrid FILE`")
_NEEDS = {
    "go": _Need(Kind.ANNOTATIONS, "`load obo FILE` and `load gaf FILE`"),
    "pathdip": _Need(Kind.PATHWAYS, "`load pathdip FILE`", _called("pathdip")),
    "kegg": _Need(Kind.PATHWAYS, "`load kegg FILE` or `load kgml FILE`", _called("kegg", "kgml")),
    "kegg-influence": _Need(Kind.REGULATION, "`load kgml FILE`", lambda x: "entries" in x.tables),
    "ppi-adjacency": _NETWORK,
    "ppi-measures": _NETWORK,
    "protein-descriptors": _Need(Kind.PROTEINS, "`load uniprot FILE`, with sequences"),
    "coexpression": _Need(
        Kind.DATASET, "`load expression FILE`", lambda x: x.details["kind"] == "expression"
    ),
    "tissue-expression": _Need(Kind.DATASET, "`load expression FILE --name gtex`", _is_of_tissues),
}


def chosen_sources(
    manifest: Manifest, taxon: int, settings: Settings
) -> tuple[dict[str, Layer], dict[str, str]]:
    """The layers, and why each other type is skipped. A merged set wants every type."""
    named = settings.named_sources()
    merges = not settings.types or set(MERGED_TYPES) & set(settings.types)
    found, skipped = {}, {}
    for kind in SINGLE_TYPES if merges else (x for x in SINGLE_TYPES if settings.asks_for(x)):
        if kind in named:
            found[kind] = _named(manifest, taxon, kind, named[kind])
        elif usual := _usual(manifest, taxon, kind):
            found[kind] = usual[0]
        else:
            skipped[kind] = f"Its source is not loaded: {_NEEDS[kind].advice}."
            if settings.asks_for(kind):
                raise GerographError(f"The feature type '{kind}' can't be run. {skipped[kind]}")
    if not found:
        raise GerographError(
            "No feature type has its source loaded. Load GO annotations, pathways or a network."
        )
    return found, skipped


def _usual(manifest: Manifest, taxon: int, kind: str) -> list[Layer]:
    """The best first: the paper's own database, and then the largest."""
    need = _NEEDS[kind]
    if need is _NETWORK:
        networks = chosen_networks(manifest, taxon)
        return sorted(networks, key=lambda x: (not _called("biogrid")(x), -x.kept))
    layers = [x for x in manifest.of_kind(need.kind, taxon) if need.fits(x)]
    if kind == "pathdip":  # its exports are matrices, and so may be loaded as tables
        layers = layers or [x for x in manifest.of_kind(Kind.DATASET, taxon) if need.fits(x)]
    if kind == "coexpression":
        return sorted(layers, key=lambda x: (_is_of_tissues(x), -len(x.details["columns"])))
    return sorted(layers, key=lambda x: -x.kept)


def _named(manifest: Manifest, taxon: int, kind: str, name: str) -> Layer:
    """A table of ready-made features can stand in for any type."""
    need = _NEEDS[kind]
    layers = [*manifest.of_kind(need.kind, taxon), *manifest.of_kind(Kind.DATASET, taxon)]
    usable = [x for x in layers if x.kind != Kind.REGULATION or need.fits(x)]
    for layer in usable:
        if name not in (layer.name, str(layer.key)):
            continue
        is_pooled = layer.kind in (Kind.ANNOTATIONS, Kind.PROTEINS)
        if is_pooled and len(manifest.of_kind(layer.kind, taxon)) > 1:
            raise GerographError(
                f"'{kind}' reads all the loaded {layer.kind} together, so --source can't choose "
                f"'{name}'. Drop the others."
            )
        return layer
    raise unknown_name(f"source for {kind} named", name, (layer.name for layer in usable))
