"""The part of the graph that is exported, a batch of rows at a time."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.errors import listed
from gerograph.export.provenance import is_restricted, label_set_of, origin_of
from gerograph.export.settings import ExportSettings
from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.identifiers import Resolver
from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Layer, Manifest
from gerograph.store.neo4j.relationships import holds_scores
from gerograph.store.projection import Part, Projection

log = logging.getLogger(__name__)
_ROWS_AT_ONCE, _BYTES_AT_ONCE = 50_000, 8_000_000
_OF_A_RUN = ("Run", "GeneSet", "MEMBER_OF", *filter(holds_scores, RELATIONSHIPS))


def is_predicted(type_name: str) -> bool:
    """Whether a model made the relationship."""
    return is_ranked(type_name) or type_name in ("IN_MODULE", "ENRICHED_FOR", "INFERRED_FUNCTION")


def is_ranked(type_name: str) -> bool:
    """Whether it is a relationship with a model's `score` and `rank`."""
    return type_name in RELATIONSHIPS and "rank" in RELATIONSHIPS[type_name].arrow_schema.names


@dataclass
class Selection:
    """Use it under the folder's lock. `only` has, for some node labels, the ids to keep."""

    projection: Projection
    settings: ExportSettings
    title: str
    wanted: Mapping[str, list[Layer]]  # by type: the layers that may give it
    only: Mapping[str, pa.Array] = field(default_factory=dict)
    written: Counter[str] = field(default_factory=Counter, init=False)

    @classmethod
    def whole(cls, projection: Projection, settings: ExportSettings) -> Selection:
        types = [name for name in (*NODES, *RELATIONSHIPS) if name != "WITHIN"]
        layers = list(projection.manifest.layers)
        return cls(projection, settings, "the whole graph", dict.fromkeys(types, layers))

    @classmethod
    def of_run(cls, projection: Projection, settings: ExportSettings, run: Layer) -> Selection:
        wanted, only = _run_layers(projection.manifest, run), {}
        for name in filter(holds_scores, RELATIONSHIPS):
            label = RELATIONSHIPS[name].end
            wanted[label] = list(projection.manifest.layers)
            only[label] = _best(projection.table(run, name), settings)["end"].combine_chunks()
        return cls(projection, settings, f"the run '{run.name}'", wanted, only)

    @property
    def manifest(self) -> Manifest:
        return self.projection.manifest

    @cached_property
    def _allowed(self) -> tuple[Layer, ...]:
        is_open = self.settings.include_restricted
        return tuple(
            x for x in self.manifest.layers if is_open or not is_restricted(self.manifest, x)
        )

    @cached_property
    def restricted(self) -> list[Layer]:
        """Those that would have been exported."""
        barred = [layer for layer in self.manifest.layers if layer not in self._allowed]
        return [
            layer
            for layer in barred
            if any(layer in self.wanted.get(t, ()) for t in self.projection.fragment(layer).tables)
        ]

    @cached_property
    def parts(self) -> list[Part]:
        keys = {name: {str(x.key) for x in layers} for name, layers in self.wanted.items()}
        parts = self.projection.parts_of(self._allowed)
        return [part for part in parts if part.layer in keys.get(part.type, ())]

    def resolver(self, taxon: int) -> Resolver:
        """It knows no identifier that only a restricted table gives."""
        return self.projection.of(replace(self.manifest, layers=self._allowed)).resolver(taxon)

    @cached_property
    def layers(self) -> dict[str, Layer]:
        keys = {part.layer for part in self.parts}
        return {str(layer.key): layer for layer in self.manifest.layers if str(layer.key) in keys}

    @property
    def types(self) -> list[str]:
        """Node labels first."""
        return list(dict.fromkeys(part.type for part in self.parts))

    def table(self, part: Part) -> pa.Table:
        """A relationship is kept only with both of its ends."""
        table = part.table()
        if joins := RELATIONSHIPS.get(part.type):
            table = _best(table, self.settings) if is_ranked(part.type) else table
            for side, label in (("start", joins.start), ("end", joins.end)):
                table = table.filter(pc.is_in(table[side], self._ids[label]))
        elif part.type in self.only:
            table = table.filter(pc.is_in(table["id"], self.only[part.type]))
        return table

    def tables(self, type_name: str) -> Iterator[tuple[Layer, pa.Table]]:
        for part in self.parts:
            if part.type == type_name:
                yield self.layers[part.layer], self.table(part)

    def batches(self, type_name: str) -> Iterator[tuple[Layer, pa.Table]]:
        """What is read in this way counts as `written`."""
        for layer, table in self.tables(type_name):
            fitting = _BYTES_AT_ONCE * len(table) // max(1, table.nbytes)
            step = max(1, min(_ROWS_AT_ONCE, fitting))
            for start in range(0, len(table), step):
                yield layer, table.slice(start, step)
            self.written[type_name] += len(table)

    @cached_property
    def _ids(self) -> dict[str, pa.Array]:
        return {
            label: pa.chunked_array(
                [chunk for _, table in self.tables(label) for chunk in table["id"].chunks],
                pa.string(),
            ).combine_chunks()
            for label in NODES
        }

    def announce(self) -> None:
        if self.restricted:
            log.warning(
                "Left out for their restricted terms: %s. --include-restricted adds them.",
                listed((layer.key for layer in self.restricted), 20),
            )

    def provenance(self) -> dict[str, Any]:
        """Where everything came from, and under which terms."""
        return {
            "contents": self.title,
            "written_by": f"gerograph {version('gerograph')}",
            "layers": [origin_of(self.manifest, layer) for layer in self.layers.values()],
            "left_out_as_restricted": [str(layer.key) for layer in self.restricted],
        }


def around_genes(
    projection: Projection,
    settings: ExportSettings,
    title: str,
    genes: list[str],
    networks: list[Layer],
    run: Layer | None,
) -> Selection:
    """Some genes, their interactions with any weights by age, and their scores in one run."""
    manifest = projection.manifest
    sources = {(layer.taxon, layer.name) for layer in networks}
    weights = manifest.of_kind(Kind.AGE_WEIGHTS)
    weights = [layer for layer in weights if (layer.taxon, layer.details["network"]) in sources]
    wanted = {"Gene": list(manifest.layers), "INTERACTS_WITH": networks}
    wanted |= dict.fromkeys(("AgeNetwork", "AGE_WEIGHTED"), weights)
    wanted |= _run_layers(manifest, run) if run else {}
    return Selection(projection, settings, title, wanted, {"Gene": pa.array(genes, pa.string())})


def _run_layers(manifest: Manifest, run: Layer) -> dict[str, list[Layer]]:
    layers = [run, *filter(None, [label_set_of(manifest, run)])]
    return dict.fromkeys(_OF_A_RUN, layers)


def _best(scores: pa.Table, settings: ExportSettings) -> pa.Table:
    return scores.filter(pc.field("rank") <= settings.top) if settings.top else scores
