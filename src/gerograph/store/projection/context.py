"""What a layer's projection can look up: its own tables, genes and ontologies."""

from functools import cached_property

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph.identifiers import Resolver
from gerograph.identifiers.anchoring import names_of_genes
from gerograph.layer_kinds import Kind
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer, Manifest

# Each ties its entries to genes by the names that the kinds before it give.
NAMING_KINDS = (Kind.GENE_TABLE, Kind.IDENTIFIERS, Kind.PROTEINS)


def naming_layers(manifest: Manifest, taxon: int) -> list[Layer]:
    """The layers that feed a species' resolver: none, unless it has a gene table."""
    if not manifest.of_kind(Kind.GENE_TABLE, taxon):
        return []
    return [layer for kind in NAMING_KINDS for layer in manifest.of_kind(kind, taxon)]


class Context:
    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self.folder = folder
        self.manifest = manifest
        self._resolvers: dict[tuple[int, tuple[str, ...]], Resolver] = {}

    def of(self, manifest: Manifest) -> Context:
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

    def resolver(self, taxon: int, without: Kind | None = None) -> Resolver:
        """`without` leaves out a kind of naming layer, and the kinds that build on it."""
        kinds = NAMING_KINDS[: NAMING_KINDS.index(without)] if without else NAMING_KINDS
        layers = [x for x in naming_layers(self.manifest, taxon) if x.kind in kinds]
        key = (taxon, tuple(layer.digest for layer in layers))
        if key not in self._resolvers:
            names = [
                table.append_column("table", pa.repeat(number, len(table)))
                for number, table in enumerate(map(self._names, layers))
            ]
            self._resolvers[key] = Resolver(taxon, pa.concat_tables(names) if names else None)
        return self._resolvers[key]

    def _names(self, layer: Layer) -> pa.Table:
        if layer.kind == Kind.GENE_TABLE:
            return self.folder.table(layer, "names")
        resolver = self.resolver(layer.species_taxon, without=layer.kind)
        return names_of_genes(resolver, self.table(layer, "anchors"), self.table(layer, "names"))

    def symbol_layers(self, taxon: int) -> list[Layer]:
        """Those that give symbols to the bare genes of a species."""
        layers = self.manifest.of_kind(Kind.ORTHOLOGS)
        return [x for x in layers if "symbols" in x.tables and taxon in x.details["taxa"]]

    @cached_property
    def taxon_of_known_genes(self) -> pd.Series:
        """By Entrez id, over every gene table."""
        tables = self.manifest.of_kind(Kind.GENE_TABLE)
        ids = [pc.unique(self.folder.table(layer, "genes")["gene"]).to_numpy() for layer in tables]
        parts = [pd.Series(layer.taxon, genes) for layer, genes in zip(tables, ids, strict=True)]
        return pd.concat(parts) if parts else pd.Series([], dtype="int64")
