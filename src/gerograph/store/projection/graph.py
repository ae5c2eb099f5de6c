"""The whole graph, as parts that an engine can compare and replace one by one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.identifiers import Resolver
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer, Manifest, digest_of
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, Fragment, unmapped_file
from gerograph.store.projection.projectors import PROJECTORS, dependencies
from gerograph.store.tables import DamagedTableError
from gerograph.store.versions import projection_version


@dataclass(frozen=True)
class Part:
    """The nodes of one label, or the relationships of one type, that one layer owns."""

    type: str
    layer: str
    digest: str
    size: int
    table: Callable[[], pa.Table]

    @property
    def name(self) -> str:
        return self.name_of(self.type, self.layer)

    @staticmethod
    def name_of(type_name: str, layer: str) -> str:
        return f"{type_name} {layer}"


class Projection:
    """Use it under the folder's lock: it reads and writes the cache of resolved tables."""

    def __init__(self, folder: Folder, manifest: Manifest, context: Context | None = None) -> None:
        self.folder = folder
        self.manifest = manifest
        self._context = context or Context(folder, manifest)

    def of(self, manifest: Manifest) -> Projection:
        return Projection(self.folder, manifest, self._context.of(manifest))

    def resolver(self, taxon: int) -> Resolver:
        return self._context.resolver(taxon)

    def fragment(self, layer: Layer) -> Fragment:
        return Fragment.cached(self.folder.resolved, self._cache_name(layer)) or self._resolve(
            layer
        )

    def resolves_like(self, other: Projection, layer: Layer) -> bool:
        """Whether both have the layer, and all that it depends on is the same in both."""
        return layer in other.manifest.layers and self._cache_name(layer) == other._cache_name(
            layer
        )

    def unmapped_file(self, layer: Layer) -> Path:
        return unmapped_file(self.folder.resolved, self._cache_name(layer))

    def table(self, layer: Layer, type_name: str) -> pa.Table:
        """The nodes or relationships of one type that a layer gives."""
        name = self.fragment(layer).tables.get(type_name)
        if name is None:
            return (NODES.get(type_name) or RELATIONSHIPS[type_name]).arrow_schema.empty_table()
        try:
            return self.folder.resolved.read(name)
        except DamagedTableError:
            return self.folder.resolved.read(self._resolve(layer).tables[type_name])

    @cached_property
    def parts(self) -> list[Part]:
        return self.parts_of(self.manifest.layers)

    def parts_of(self, some: Iterable[Layer]) -> list[Part]:
        """Nodes come before relationships."""
        layers = sorted(some, key=lambda layer: str(layer.key))
        fragments = [(layer, self.fragment(layer)) for layer in layers]
        parts = []
        for type_name in (*NODES, *RELATIONSHIPS):
            givers = [(layer, found) for layer, found in fragments if type_name in found.tables]
            own = [
                Part(
                    type_name,
                    str(layer.key),
                    found.tables[type_name],
                    found.sizes[type_name],
                    partial(self.table, layer, type_name),
                )
                for layer, found in givers
            ]
            parts += _without_shared_nodes(own) if type_name in NODES and len(own) > 1 else own
        return parts

    def forget_the_rest(self) -> None:
        """Delete what the cache holds for other manifests."""
        names = [self._cache_name(layer) for layer in self.manifest.layers]
        cached = filter(None, (Fragment.cached(self.folder.resolved, name) for name in names))
        self.folder.resolved.keep_only([*names, *(h for f in cached for h in f.tables.values())])

    def _cache_name(self, layer: Layer) -> str:
        inputs = [other.digest for other in dependencies(self._context, layer)]
        return digest_of(projection_version(), layer.digest, inputs)

    def _resolve(self, layer: Layer) -> Fragment:
        draft = Draft()
        PROJECTORS[layer.kind].project(self._context, layer, draft)
        return Fragment.saved(self.folder.resolved, self._cache_name(layer), draft)


def _without_shared_nodes(parts: list[Part]) -> list[Part]:
    """A node that several layers give belongs to the first."""
    tables = [part.table() for part in parts]
    ids = pa.chunked_array([chunk for table in tables for chunk in table["id"].chunks])
    repeated = ids.to_pandas().duplicated().to_numpy()
    owned, start = [], 0
    for part, table in zip(parts, tables, strict=True):
        shared = pa.array(repeated[start : start + len(table)])
        start += len(table)
        own = table.filter(pc.invert(shared))
        digest = digest_of(part.digest, table["id"].filter(shared).to_pylist())
        if len(own):
            owned.append(Part(part.type, part.layer, digest, len(own), partial(pa.table, own)))
    return owned
