"""Writes and removes gerograph's nodes, keeping whatever users added to them."""

import logging
from collections.abc import Callable, Iterator

import pyarrow as pa

from gerograph.errors import listed
from gerograph.graph_schema import NODES
from gerograph.store.neo4j.batches import batches, property_map
from gerograph.store.neo4j.marker import Writer
from gerograph.store.projection import Part

log = logging.getLogger(__name__)
_BATCH_ROWS = 4_000


def write_nodes(writer: Writer, part: Part, advance: Callable[[int], None]) -> None:
    label, table = part.type, part.table()
    _restore(writer, label, table["id"])
    for batch in batches(table, _BATCH_ROWS):
        properties, parameters = property_map(batch, batch.column_names[1:])
        with writer.batch() as transaction:
            transaction.run(
                f"UNWIND range(0, size($ids) - 1) AS i MERGE (n:{label} {{id: $ids[i]}}) "
                f"SET n += {properties}",
                parameters | {"ids": batch["id"].to_pylist(), "layer": part.layer},
            ).consume()
        advance(len(batch))


def _restore(writer: Writer, label: str, ids: pa.ChunkedArray) -> None:
    retired = writer.server.rows(f"MATCH (n:Retired{label}) RETURN collect(n.id)")[0][0]
    restored = []
    for returning in _id_batches(set(retired).intersection(ids.to_pylist() if retired else ())):
        with writer.batch() as transaction:
            restored += transaction.run(
                f"MATCH (n:Retired{label}) WHERE n.id IN $ids "
                f"AND NOT EXISTS {{ (:{label} {{id: n.id}}) }} "
                "WITH n.id AS id, collect(n)[0] AS n "
                f"SET n:{label} REMOVE n:Retired{label} RETURN id",
                ids=returning,
            ).value()
    if restored:
        log.info("Restored %d retired %s nodes: %s", len(restored), label, listed(restored))


def _id_batches(ids: set[str]) -> Iterator[list[str]]:
    for batch in batches(pa.table({"id": pa.array(sorted(ids), pa.string())}), _BATCH_ROWS):
        yield batch["id"].to_pylist()


def remove_other_nodes(writer: Writer, label: str, layers: list[str], wanted: list[Part]) -> None:
    """Those of `layers` that no part wants. Call it once their tagged relationships are gone."""
    owned = writer.server.rows(
        f"MATCH (n:{label}) WHERE n.layer IN $layers RETURN collect(n.id)", layers=layers
    )[0][0]
    keep = {node for part in wanted for node in part.table()["id"].to_pylist()}
    match = f"UNWIND $ids AS id MATCH (n:{label} {{id: id}})"
    retired = []
    for ids in _id_batches(set(owned) - keep):
        with writer.batch() as transaction:
            transaction.run(
                f"{match} WHERE size(labels(n)) = 1 AND NOT EXISTS {{ (n)--() }} "
                "AND all(key IN keys(n) WHERE key IN $own) DELETE n",
                ids=ids,
                own=["layer", *(p.name for p in NODES[label].properties)],
            ).consume()
            retired += transaction.run(
                f"{match} SET n:Retired{label} REMOVE n:{label} RETURN id", ids=ids
            ).value()
    if retired:
        log.warning(
            "%d %s nodes left the workspace but have your own additions, so they stay in Neo4j "
            "as Retired%s: %s",
            *(len(retired), label, label, listed(retired)),
        )
