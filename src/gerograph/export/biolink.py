"""The graph as Biolink's nodes and associations, for KGX and RDF."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.errors import listed
from gerograph.export.lines import joined
from gerograph.export.properties import looked_up
from gerograph.export.provenance import label_set_of, prediction_of
from gerograph.export.selection import Selection
from gerograph.graph_schema import NODES
from gerograph.graph_schema import biolink as terms
from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Layer, digest_of, slug
from gerograph.store.neo4j.relationships import holds_scores
from gerograph.store.projection.fragment import node_id

log = logging.getLogger(__name__)
_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
NODE_SCHEMA = pa.schema(
    {"id": _TEXT, "category": _TEXTS, "name": _TEXT, "symbol": _TEXT, "description": _TEXT}
    | {"in_taxon": _TEXTS, "xref": _TEXTS, "provided_by": _TEXTS}
)
EDGE_SCHEMA = pa.schema(
    dict.fromkeys(("id", "subject", "predicate", "object"), _TEXT)
    | {"category": _TEXTS, "knowledge_level": _TEXT, "agent_type": _TEXT}
    | {"primary_knowledge_source": _TEXT, "publications": _TEXTS}
    | {"has_confidence_score": pa.float64(), "description": _TEXT}
)
OWN_SOURCE = "infores:gerograph"


@dataclass
class Biolink:
    selection: Selection
    _xrefs: dict[int, pa.Table] = field(default_factory=dict, init=False)  # by taxon

    def nodes(self) -> Iterator[pa.Table]:
        for label in (name for name in self.selection.types if name in terms.CATEGORIES):
            for layer, batch in self.selection.batches(label):
                yield self._nodes(label, layer, batch)
        runs = [layer for layer in self.selection.layers.values() if layer.kind == Kind.RUN]
        for trait in sorted({self._trait(run) or "" for run in runs} - {""}):
            name = "aging" if trait == terms.AGING else None
            yield _filled(NODE_SCHEMA, 1, id=trait, category="biolink:PhenotypicFeature", name=name)

    def edges(self) -> Iterator[pa.Table]:
        types = [name for name in self.selection.types if name not in terms.CATEGORIES]
        if lost := [name for name in types if name not in (*terms.ASSOCIATIONS, *NODES)]:
            log.warning("Biolink has no place for these, which are left out: %s.", listed(lost, 20))
        for name in (name for name in types if name in terms.ASSOCIATIONS):
            for layer, batch in self.selection.batches(name):
                yield from self._edges(name, layer, batch)

    def _nodes(self, label: str, layer: Layer, batch: pa.Table) -> pa.Table:
        columns: dict[str, Any] = {"id": batch["id"], "name": batch["name"]}
        columns |= {"category": f"biolink:{terms.CATEGORIES[label]}", "provided_by": _source(layer)}
        if label in ("Gene", "Protein"):
            columns["in_taxon"] = joined("NCBITaxon:", batch["taxon"].cast(_TEXT))
        if label == "Gene":
            columns |= {"name": batch["symbol"], "symbol": batch["symbol"]}
            columns["description"] = batch["name"]
            if layer.taxon and len(known := self._cross_references(layer.taxon)):
                columns["xref"] = looked_up(batch["id"], known["gene"], known["xrefs"])
        elif label == "GOTerm":
            found = [
                terms.GO_CATEGORIES.get(x, "NamedThing") for x in batch["namespace"].to_pylist()
            ]
            columns["category"] = joined("biolink:", pa.array(found, _TEXT))
        elif label in ("Run", "Module"):
            columns["description"] = prediction_of(self.selection.manifest, layer)
        return _filled(NODE_SCHEMA, len(batch), **columns)

    def _cross_references(self, taxon: int) -> pa.Table:
        if taxon not in self._xrefs:
            self._xrefs[taxon] = self.selection.resolver(taxon).cross_references()
        return self._xrefs[taxon]

    @cached_property
    def _go_terms(self) -> pa.Table:
        return pa.concat_tables(table for _, table in self.selection.tables("GOTerm"))

    def _edges(self, name: str, layer: Layer, batch: pa.Table) -> Iterator[pa.Table]:
        if holds_scores(name):
            yield self._predictions(name, layer, batch)
            return
        variants = terms.ASSOCIATIONS[name]
        if name == "ANNOTATED_WITH":
            keys = looked_up(batch["end"], self._go_terms["id"], self._go_terms["namespace"])
        else:
            keys = batch["kind"] if name == "INTERACTS_WITH" else pa.nulls(len(batch), _TEXT)
        keys = pc.if_else(pc.is_in(keys, pa.array(list(variants), _TEXT)), keys, "")
        for key, association in variants.items():
            if len(rows := batch.filter(pc.equal(keys, key))):
                ends = ("end", "start") if association.is_reversed else ("start", "end")
                about = {"subject": rows[ends[0]], "object": rows[ends[1]]}
                yield _associations(
                    layer, association, rows, about | _particulars(name, layer, rows)
                )

    def _predictions(self, name: str, run: Layer, scores: pa.Table) -> pa.Table:
        trait, rank = self._trait(run), scores["rank"].cast(_TEXT)
        among = f"of {run.read}" if name == "SCORED" else "among proteins"
        about = {
            "subject": scores["end"],
            "object": trait or node_id("run", run),
            "has_confidence_score": scores["score"],
            "description": joined("Rank ", rank, f" {among} in {node_id('run', run)}"),
        }
        association = terms.PREDICTED_TRAIT if trait else terms.ASSOCIATIONS[name][""]
        return _associations(run, association, scores, about)

    def _trait(self, run: Layer) -> str | None:
        """A score speaks of aging only if it sets GenAge's genes against all others."""
        labels = label_set_of(self.selection.manifest, run)
        is_aging = labels and labels.origin.format in ("genage", "genage-models")
        is_plain = is_aging and not run.details["settings"]["negatives"]
        return self.selection.settings.trait or (terms.AGING if is_plain else None)


def _particulars(name: str, layer: Layer, rows: pa.Table) -> dict[str, Any]:
    if name == "ANNOTATED_WITH":
        papers = rows["pubmed"].combine_chunks().fill_null([])
        ids = joined("PMID:", papers.flatten().cast(_TEXT))
        offsets = pc.subtract(papers.offsets, papers.offsets[0])
        is_automatic = pc.equal(rows["evidence"], "IEA")
        return {
            "publications": pa.ListArray.from_arrays(offsets, ids),
            "agent_type": pc.if_else(is_automatic, "automated_agent", "manual_agent"),
            "description": joined("Evidence ", rows["evidence"]),
        }
    if name == "IN_MODULE":
        return {"description": joined("Inferred from age-related expression: ", rows["end"])}
    if name == "INFERRED_FUNCTION":
        module, fdr = joined(f"{node_id('module', layer)}/", rows["module"]), rows["fdr"]
        return {"description": joined("Enriched in ", module, " at FDR ", fdr.cast(_TEXT))}
    if name == "REGULATES":
        effects = pa.array(["inhibits", None, "activates"])
        return {"description": effects.take(pc.add(rows["sign"], 1))}
    return {"description": rows["action"]} if name == "TARGETS" else {}


def _associations(
    layer: Layer, association: terms.Association, rows: pa.Table, about: dict[str, Any]
) -> pa.Table:
    columns = {
        "predicate": f"biolink:{association.predicate}",
        "category": f"biolink:{association.category}",
        "knowledge_level": association.level,
        "agent_type": association.agent,
        "primary_knowledge_source": _source(layer),
    } | about
    # A batch's first row tells it from the layer's other batches.
    batch = digest_of(layer.digest, association.predicate, repr(rows.slice(0, 1).to_pylist()))[:12]
    numbers = pa.array(range(len(rows))).cast(_TEXT)
    return _filled(
        EDGE_SCHEMA, len(rows), id=joined(f"gerograph.edge:{batch}-", numbers), **columns
    )


def _source(layer: Layer) -> str:
    origin = layer.origin
    if origin.file is None:
        return OWN_SOURCE
    registered = terms.SOURCES.get(origin.format) or terms.SOURCES.get(slug(origin.source or ""))
    own = f"gerograph.source:{quote(layer.name, safe='')}"
    return f"infores:{registered}" if registered else own


def _filled(schema: pa.Schema, size: int, **columns: Any) -> pa.Table:
    """One value stands for a column of it, and a column of values for lists of one."""
    filled = []
    for name, type in zip(schema.names, schema.types, strict=True):
        column = columns.get(name)
        if column is None:
            column = pa.nulls(size, type)
        elif isinstance(column, str):
            column = pa.repeat(column, size)
        if type == _TEXTS and column.type != _TEXTS:
            values = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
            column = pa.ListArray.from_arrays(range(size + 1), values, mask=values.is_null())
        filled.append(column)
    return pa.table(filled, schema=schema)
