"""What a layer's projection can look up: its own tables, genes and ontologies."""

from functools import cached_property

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph.identifiers import Resolver
from gerograph.layer_kinds import Kind
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer, Manifest


class Context:
    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self.folder = folder
        self.manifest = manifest
        self._resolvers: dict[tuple[int, tuple[str, ...]], Resolver] = {}

    def of(self, manifest: Manifest) -> "Context":
        """For another manifest, keeping the resolvers that still apply."""
        other = Context(self.folder, manifest)
        other._resolvers = self._resolvers
        return other

    def table(self, layer: Layer, name: str) -> pd.DataFrame:
        return self.folder.table(layer, name).to_pandas()

    def gene_tables(self, taxon: int | None) -> list[Layer]:
        """The one that owns a gene's properties comes first."""
        layers = self.manifest.of_kind(Kind.GENE_TABLE, taxon)
        return sorted(layers, key=lambda layer: layer.details["precedence"])

    def ontologies(self, prefix: str) -> list[Layer]:
        layers = self.manifest.of_kind(Kind.ONTOLOGY)
        return [layer for layer in layers if layer.details["prefix"] == prefix]

    def resolver(self, taxon: int) -> Resolver:
        layers = self.gene_tables(taxon)
        key = (taxon, tuple(layer.digest for layer in layers))
        if key not in self._resolvers:
            names = [self.folder.table(layer, "names") for layer in layers]
            self._resolvers[key] = Resolver(taxon, pa.concat_tables(names) if names else None)
        return self._resolvers[key]

    @cached_property
    def taxon_of_known_genes(self) -> pd.Series:
        """By Entrez id, over every gene table."""
        tables = self.manifest.of_kind(Kind.GENE_TABLE)
        ids = [pc.unique(self.folder.table(layer, "genes")["gene"]).to_numpy() for layer in tables]
        parts = [pd.Series(layer.taxon, genes) for layer, genes in zip(tables, ids, strict=True)]
        return pd.concat(parts) if parts else pd.Series([], dtype="int64")
