"""Which genes get features, from which parts of the graph."""

import logging
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

import pandas as pd
import pyarrow as pa

from gerograph import cypher
from gerograph.errors import GerographError, listed, unknown_name
from gerograph.features.choices import chosen_networks, usual_taxon
from gerograph.features.exclusions import Exclusions, label_names
from gerograph.features.settings import (
    AGING_WORDS,
    EVIDENCE_CODES,
    RESTRICTION_WORDS,
    FeatureSettings,
)
from gerograph.layer_kinds import Kind
from gerograph.species import asked_taxon, species_name, taxon_of
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer

log = logging.getLogger(__name__)
_OWN_WORDS = {*AGING_WORDS, *RESTRICTION_WORDS}


@dataclass
class Scope:
    graph: Graph
    settings: FeatureSettings
    only: pd.Index | None = None  # a study's own choice of genes
    _kept: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def restricted_to(self, genes: pd.Index) -> Scope:
        return Scope(self.graph, self.settings, genes)

    def kept[Value](self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """What several families, folds or baselines ask for is computed once."""
        if key not in self._kept:
            self._kept[key] = compute()
        return cast(Value, self._kept[key])

    def forget(self, but: Hashable) -> None:
        """Frees what is kept. It is computed again if it is asked for."""
        self._kept = {key: value for key, value in self._kept.items() if key == but}

    @cached_property
    def label_set(self) -> Layer | None:
        name, species = self.settings.labels, self.settings.species
        taxon = asked_taxon(species)
        return None if name is None else self.graph.manifest.find(name, Kind.GENE_SET, taxon)

    @cached_property
    def taxon(self) -> int:
        """The label set's species, else the one asked for, else the only one, else human."""
        if self.label_set:
            return self.label_set.species_taxon
        if self.settings.species is not None:
            return taxon_of(self.settings.species)
        return usual_taxon(self.graph.manifest)

    def layers(self, kind: Kind) -> list[Layer]:
        return self.graph.manifest.of_kind(kind, self.taxon)

    def gene_set(self, name: str) -> Layer:
        return self.graph.manifest.find(name, Kind.GENE_SET, self.taxon)

    def members(self, name: str) -> pd.Index:
        return self.graph.members(self.gene_set(name))

    def warn_of_stale(self, layers: Iterable[Layer]) -> None:
        for layer in layers:
            if changed := listed(self.graph.manifest.changed_inputs(layer)):
                log.warning("%s is stale, as %s changed. Make it again.", layer.key, changed)

    @cached_property
    def networks(self) -> list[Layer]:
        return chosen_networks(self.graph.manifest, self.taxon, self.settings.network)

    @cached_property
    def age_weights(self) -> list[Layer]:
        """Those that --weights names, or else all."""
        find = self.graph.manifest.find
        named = [find(name, Kind.AGE_WEIGHTS, self.taxon) for name in self.settings.weights]
        return [x for x in self.layers(Kind.AGE_WEIGHTS) if x in named or not named]

    @cached_property
    def _species_genes(self) -> pd.DataFrame:
        genes = self.graph.engine.read(cypher.GENES, taxon=self.taxon).drop_columns("groups")
        return genes.to_pandas().set_index("gene")

    def symbols(self, genes: pd.Index) -> list[str]:
        symbols = self._species_genes["symbol"].reindex(genes)
        return list(symbols.fillna(genes.to_series()).tolist())

    @cached_property
    def universe_name(self) -> str | None:
        """The set that was asked for, else the label set's own background."""
        background = self.label_set.details.get("background") if self.label_set else None
        return self.settings.universe or background

    @cached_property
    def genes(self) -> pd.Index:
        """The rows of every matrix, in the order of their ids."""
        if self.only is not None:
            return self.only.sort_values()
        known = self._species_genes
        if self.universe_name:
            genes = self.members(self.universe_name)
        elif known["type"].notna().any():
            genes = known.index[known["type"] == "protein-coding"]
        else:
            genes = known.index
        for name in self.settings.exclude:
            genes = genes.difference(self.members(name))
        if genes.empty:
            raise GerographError(f"There are no {species_name(self.taxon)} genes to work on.")
        return genes.sort_values()

    def read(self, query: cypher.Query, **parameters: Any) -> pa.Table:
        """A query about `$genes`."""
        return self.kept(
            repr((query.name, parameters)),
            lambda: self.graph.engine.read(query, genes=self.genes.tolist(), **parameters),
        )

    @cached_property
    def exclusions(self) -> Exclusions:
        """Without labels there is nothing to restate, so by default nothing is left out."""
        given, labels = self.settings.exclude_words, self.label_set
        names = label_names(self.graph.manifest, labels) if labels else frozenset()
        usual = AGING_WORDS if labels else ()
        exclusions = Exclusions(self.graph.engine, usual if given is None else given, names)
        if given and (unmatched := set(exclusions.unmatched_words()) - _OWN_WORDS):
            log.warning(
                "No GO term or pathway is named with %s. Give whole words, with commas between.",
                listed(map(repr, sorted(unmatched))),
            )
        return exclusions

    @property
    def without_evidence(self) -> list[str]:
        codes = [code.upper() for code in self.settings.exclude_evidence]
        if unknown := [code for code in codes if code not in EVIDENCE_CODES]:
            raise unknown_name("GO evidence code", unknown[0], EVIDENCE_CODES)
        return codes
