"""Which data a result came from, and whom to cite for it."""

from dataclasses import dataclass

from gerograph.report.citations import citation_of
from gerograph.store.manifest import Layer, Manifest


@dataclass(frozen=True)
class Provenance:
    layers: list[Layer]
    changed: list[str]  # what the workspace now says of these is not true of the result
    citations: dict[str, str]
    uncited: list[str]


def provenance(manifest: Manifest, inputs: dict[str, str]) -> Provenance:
    """A derived input, such as a union of sets, brings the layers that it came from."""
    by_key = {str(layer.key): layer for layer in manifest.layers}
    used, changed, waiting = {}, set(), [inputs]
    while waiting:
        for key, digest in waiting.pop().items():
            if key not in by_key or by_key[key].digest != digest:
                changed.add(key)
            elif key not in used:
                used[key] = by_key[key]
                waiting.append(used[key].inputs)

    layers = [used[key] for key in sorted(used)]
    citations, uncited = {}, []
    for layer in (x for x in layers if x.origin.file):
        if citation := citation_of(layer.origin.source):
            citations[citation] = str(layer.origin.source)
        else:
            uncited.append(layer.name)
    by_source = dict(sorted((source, citation) for citation, source in citations.items()))
    return Provenance(layers, sorted(changed), by_source, uncited)
