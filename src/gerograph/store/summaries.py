"""What `load` and `info` say about a layer."""

import logging
from dataclasses import dataclass, replace

from gerograph.errors import listed
from gerograph.store.change import Change
from gerograph.store.manifest import Key, Layer
from gerograph.store.projection import Projection

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LayerSummary:
    """`read` equals `kept` plus all of `dropped`, which is by reason."""

    name: str
    kind: str
    species: str | None
    read: int
    kept: int
    dropped: dict[str, int]
    stale: bool
    unmapped_file: str | None
    format: str
    file: str | None
    sha256: str | None
    source: str | None
    release: str | None
    licence: str | None
    restricted: bool
    written: str


def summarise(projection: Projection, layer: Layer) -> LayerSummary:
    origin, fragment = layer.origin, projection.fragment(layer)
    counted = replace(layer, dropped_on_resolving=fragment.dropped)
    return LayerSummary(
        layer.name,
        layer.kind.value,
        layer.key.species,
        counted.read,
        counted.kept,
        counted.dropped,
        bool(projection.manifest.changed_inputs(layer)),
        str(projection.unmapped_file(layer)) if fragment.unmapped else None,
        origin.format,
        origin.file,
        origin.sha256,
        origin.source,
        origin.release,
        origin.licence,
        origin.restricted,
        layer.written,
    )


def announce(change: Change, keys: list[Key], *, briefly: bool = False) -> list[LayerSummary]:
    """Summaries of the layers that a finished change wrote, with what a user should know."""
    projection, summaries = change.projection, []
    for layer in filter(None, map(change.manifest.get, keys)):
        summaries.append(summary := summarise(projection, layer))
        fragment = projection.fragment(layer)
        if change.before.get(layer.key):
            log.warning("Replaced %s", layer.key)
        for note in fragment.notes:
            log.warning("%s: %s", layer.key, note)
        if fragment.unmapped and not briefly:
            examples = listed(map(repr, fragment.unmapped), most=len(fragment.unmapped))
            log.warning("Not mapped: %s. All are listed in %s", examples, summary.unmapped_file)
    return summaries
