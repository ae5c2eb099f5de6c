"""The manifest: the record of which layers a workspace has."""

import json
import uuid
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple, Self

import xxhash

from gerograph.errors import GerographError, listed, unknown_name
from gerograph.layer_kinds import Kind
from gerograph.species import species_name

FORMAT_VERSION = 1


def digest_of(*values: Any) -> str:
    return xxhash.xxh3_128_hexdigest(json.dumps(values, sort_keys=True).encode())


def slug(name: str) -> str:
    """Lower-case letters and digits, joined by underscores."""
    plain = "".join(c if c.isascii() and c.isalnum() else " " for c in name.lower())
    return "_".join(plain.split())


class Key(NamedTuple):
    kind: Kind
    taxon: int | None
    name: str

    @property
    def species(self) -> str | None:
        return None if self.taxon is None else species_name(self.taxon)

    def __str__(self) -> str:
        """Also the `layer` property of what the layer puts into the graph."""
        return "/".join(filter(None, (self.kind.value, self.species, self.name)))


@dataclass(frozen=True)
class Origin:
    format: str
    file: str | None = None
    sha256: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    source: str | None = None
    release: str | None = None
    licence: str | None = None
    restricted: bool = False
    recipe: str | None = None
    fingerprint: str | None = None  # of everything that went in
    layers: int = 1  # how many came out
    shared_with: list[str] = field(default_factory=list)  # other recipes that load it too


@dataclass(frozen=True)
class Layer:
    kind: Kind
    taxon: int | None
    name: str
    origin: Origin
    written: str
    tables: dict[str, str]  # the content hash of each, which also names its file
    read: int
    dropped_on_reading: dict[str, int]
    dropped_on_resolving: dict[str, int] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)  # digests of the layers that it came from

    @property
    def key(self) -> Key:
        return Key(self.kind, self.taxon, self.name)

    @property
    def species_taxon(self) -> int:
        """For the kinds of layer that always have a species."""
        if self.taxon is None:
            raise ValueError(f"{self.key} has no species")
        return self.taxon

    @property
    def digest(self) -> str:
        return digest_of(str(self.key), self.tables, self.details)

    @property
    def dropped(self) -> dict[str, int]:
        first, second = self.dropped_on_reading, self.dropped_on_resolving
        return {reason: first.get(reason, 0) + second.get(reason, 0) for reason in first | second}

    @property
    def kept(self) -> int:
        return self.read - sum(self.dropped.values())


@dataclass(frozen=True)
class Manifest:
    workspace_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    layers: tuple[Layer, ...] = ()  # oldest first

    @classmethod
    def from_json(cls, text: str) -> Self:
        record = json.loads(text)
        if record["format_version"] > FORMAT_VERSION or any(
            entry["kind"] not in list(Kind) for entry in record["layers"]
        ):
            raise GerographError("A newer gerograph wrote this workspace. Upgrade to open it.")
        layers = (
            Layer(**entry | {"kind": Kind(entry["kind"]), "origin": Origin(**entry["origin"])})
            for entry in record["layers"]
        )
        return cls(record["workspace_id"], tuple(layers))

    def to_json(self) -> str:
        return json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, indent=1)

    @property
    def digest(self) -> str:
        return digest_of(sorted(layer.digest for layer in self.layers))

    def get(self, key: Key) -> Layer | None:
        return next((layer for layer in self.layers if layer.key == key), None)

    def of_kind(self, kind: Kind, taxon: int | None = None) -> list[Layer]:
        """In an order that does not depend on the order of loading."""
        found = (x for x in self.layers if x.kind == kind and taxon in (None, x.taxon))
        return sorted(found, key=lambda layer: str(layer.key))

    def with_layer(self, layer: Layer) -> Self:
        return replace(self, layers=(*self.without(layer.key).layers, layer))

    def without(self, key: Key) -> Self:
        return replace(self, layers=tuple(layer for layer in self.layers if layer.key != key))

    def find(self, name: str, kind: Kind | None = None, taxon: int | None = None) -> Layer:
        """The one layer that a user means by `name`."""
        among = [x for x in self.layers if kind in (None, x.kind) and taxon in (None, x.taxon)]
        found = [x for x in among if name in (x.name, str(x.key))] or [
            x for x in among if slug(name) and slug(name) == slug(x.name)
        ]
        if not found:
            what = kind.value.replace("-", " ") if kind else "layer"
            whose = f"{species_name(taxon)} " if taxon else ""
            raise unknown_name(whose + what, name, (layer.name for layer in among))
        if len(found) > 1:
            raise GerographError(
                f"'{name}' could be {listed(sorted(str(x.key) for x in found), most=10)}. "
                f"Give one of those in full, or {'--species' if kind else '--kind or --species'}."
            )
        return found[0]

    def ancestors(self, layer: Layer) -> list[Layer]:
        """The layers that now stand where `layer`'s inputs stood, and their inputs in turn."""
        by_key = {str(other.key): other for other in self.layers}
        found: dict[str, Layer] = {}
        waiting = list(layer.inputs)
        while waiting:
            if (key := waiting.pop()) in by_key and key not in found:
                found[key] = by_key[key]
                waiting += found[key].inputs
        return list(found.values())

    def changed_inputs(self, layer: Layer) -> list[str]:
        """What `layer` came from, directly or not, that has since been replaced or dropped."""
        now = {str(other.key): other.digest for other in self.layers}
        inputs = (item for x in (layer, *self.ancestors(layer)) for item in x.inputs.items())
        return list(dict.fromkeys(key for key, digest in inputs if now.get(key) != digest))


def as_inputs(layers: Iterable[Layer]) -> dict[str, str]:
    return {str(layer.key): layer.digest for layer in layers}
