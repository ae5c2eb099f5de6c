"""A change to a workspace's layers, which takes effect whole or not at all."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa

from gerograph.errors import GerographError, listed
from gerograph.identifiers import Resolver
from gerograph.loaders.contents import Contents
from gerograph.store.folder import Folder
from gerograph.store.manifest import Key, Layer, Manifest, Origin
from gerograph.store.projection import Projection
from gerograph.store.projection.fragment import Fragment

LONGEST_NAME = 200


@dataclass(frozen=True)
class NewLayer:
    """What was computed from the graph, and is yet to be stored."""

    name: str
    contents: Contents
    inputs: dict[str, str]
    origin: Origin


class Change:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.before = self.manifest = folder.manifest()
        self._files: dict[Key, Path] = {}
        self._projection = Projection(folder, self.manifest)

    @property
    def projection(self) -> Projection:
        """The graph as it would be if the change ended here."""
        self._projection = self._projection.of(self.manifest)
        return self._projection

    def resolver(self, taxon: int) -> Resolver:
        return self.projection.resolver(taxon)

    def put(
        self,
        contents: Contents,
        name: str,
        origin: Origin,
        inputs: dict[str, str] | None = None,
        file: Path | None = None,
    ) -> Key:
        if not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
            raise GerographError(
                f"{name[:60]!r} can't be a name: use 1 to {LONGEST_NAME} printable characters."
            )
        layer = Layer(
            contents.kind,
            contents.taxon,
            name,
            origin,
            datetime.now(UTC).isoformat(timespec="seconds"),
            {role: self._write(table) for role, table in contents.tables.items()},
            contents.tally.read,
            dict(contents.tally.dropped),
            details=contents.details,
            inputs=inputs or {},
        )
        self.manifest = self.manifest.with_layer(layer)
        if file:
            self._files[layer.key] = file
        return layer.key

    def add(self, new: NewLayer) -> Key:
        return self.put(new.contents, new.name, new.origin, new.inputs)

    def remove(self, key: Key) -> None:
        self.manifest = self.manifest.without(key)

    def on_trial(self) -> AbstractContextManager[None]:
        """Makes the change so far the workspace's graph, for the block alone."""
        self.manifest = self._settled()
        return self.folder.trying(self.manifest)

    def _write(self, frame: Any) -> str:
        return self.folder.layers.write(pa.Table.from_pandas(frame, preserve_index=False))

    def _settled(self) -> Manifest:
        """With each layer's counts as it now resolves. Raises if the change is not sound."""
        projection = self.projection
        earlier = projection.of(self.before)
        layers = []
        for layer in self.manifest.layers:
            # One damaged layer must not stand in the way of dropping or reloading another.
            if projection.resolves_like(earlier, layer):
                layers.append(layer)
                continue
            fragment = projection.fragment(layer)
            if fragment.problem:
                raise self._refusal(layer, fragment)
            layers.append(replace(layer, dropped_on_resolving=fragment.dropped))
        return replace(self.manifest, layers=tuple(layers))

    def _refusal(self, layer: Layer, fragment: Fragment) -> GerographError:
        if layer.key in self._files:
            return GerographError(f"{self._files[layer.key]}: {fragment.problem}")
        subject = f"{listed(self._files.values())}: loading it" if self._files else "That"
        advice = "Is the file whole?" if self._files else "Drop that layer first."
        summary = (fragment.problem or "").partition(" (")[0]
        return GerographError(f"{subject} would spoil the layer {layer.key}: {summary}. {advice}")


@contextmanager
def changing(folder: Folder) -> Iterator[Change]:
    """The manifest is replaced if the block ends well. Until then, readers see the old one."""
    folder.create()
    with folder.locked():
        change = Change(folder)
        try:
            yield change
            if change.manifest != change.before:
                change.manifest = change._settled()
                folder.replace_manifest(change.manifest)
        finally:
            recorded = folder.manifest()
            folder.layers.keep_only(h for layer in recorded.layers for h in layer.tables.values())
            Projection(folder, recorded).forget_the_rest()
