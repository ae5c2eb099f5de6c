"""Writes and removes the relationships of one type and layer."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.errors import GerographError
from gerograph.graph_schema import RELATIONSHIPS
from gerograph.store.neo4j.batches import batches, property_map
from gerograph.store.neo4j.marker import Writer
from gerograph.store.projection import Part

_BATCH_ROWS = 40_000
_SCORES_PER_BATCH = 10_000
_SENDERS = 2  # one batch is prepared and sent while the other commits


def _batch_rows(type_name: str) -> int:
    return _SCORES_PER_BATCH if type_name == "SCORED" else _BATCH_ROWS


def _score_properties(layer: str) -> tuple[str, str]:
    """A run's scores are also on its genes. They come and go with the SCORED relationships."""
    run = layer.rpartition("/")[2].replace("`", "``")
    return f"b.`{run}_score`", f"b.`{run}_rank`"


def create_relationships(writer: Writer, part: Part, advance: Callable[[int], None]) -> None:
    # Setting scores locks the genes before the commit, so those batches go one at a time.
    senders = 1 if part.type == "SCORED" else _SENDERS
    with ThreadPoolExecutor(senders) as pool:
        pending: deque[Future[int]] = deque()
        for batch in batches(part.table(), _batch_rows(part.type)):
            if len(pending) == senders:
                advance(pending.popleft().result())
            pending.append(pool.submit(_create_batch, writer, part, batch))
        for future in pending:
            advance(future.result())


def _create_batch(writer: Writer, part: Part, batch: pa.Table) -> int:
    """Each node is looked up once, and the rows index into the lists of nodes."""
    joins = RELATIONSHIPS[part.type]
    properties, parameters = property_map(batch, batch.column_names[2:])
    for side in ("start", "end"):
        encoded = pc.dictionary_encode(batch[side].combine_chunks())
        parameters[f"{side}_ids"] = encoded.dictionary.to_pylist()
        parameters[f"{side}_places"] = encoded.indices.to_numpy().tolist()
    text = f"""
        UNWIND $start_ids AS id MATCH (n:{joins.start} {{id: id}}) WITH collect(n) AS starts
        CALL () {{
            UNWIND $end_ids AS id MATCH (n:{joins.end} {{id: id}}) RETURN collect(n) AS ends
        }}
        WITH starts, ends
        WHERE size(starts) = size($start_ids) AND size(ends) = size($end_ids)
        UNWIND range(0, size($start_places) - 1) AS i
        WITH i, starts[$start_places[i]] AS a, ends[$end_places[i]] AS b
        CREATE (a)-[r:{part.type} {properties}]->(b)"""
    if part.type == "SCORED":
        text += " SET {} = r.score, {} = r.rank".format(*_score_properties(part.layer))
    with writer.batch() as transaction:
        summary = transaction.run(text, parameters | {"layer": part.layer}).consume()
        if summary.counters.relationships_created != len(batch):
            raise GerographError(
                f"Nodes that {part.layer} needs vanished from Neo4j. Run the command again."
            )
    return len(batch)


def delete_relationships(writer: Writer, type_name: str, layer: str) -> None:
    joins = RELATIONSHIPS[type_name]
    pattern = f"-[r:{type_name} {{layer: $layer}}]->(b)"
    remove = "REMOVE {}, {}".format(*_score_properties(layer)) if type_name == "SCORED" else ""
    most = _batch_rows(type_name)
    # Going by start node keeps each batch from scanning the relationships of other layers.
    sources = writer.server.rows(
        f"MATCH (a:{joins.start}){pattern} WITH a.id AS id, count(r) AS n RETURN collect([id, n])",
        layer=layer,
    )[0][0]
    while sources:
        ids: list[str] = []
        total = 0
        while sources and (not ids or total + sources[-1][1] <= most):
            source, count = sources.pop()
            ids.append(source)
            total += count
        for _ in range(0, total, most):
            with writer.batch() as transaction:
                transaction.run(
                    f"UNWIND $ids AS id MATCH (:{joins.start} {{id: id}}){pattern} "
                    f"WITH r, b LIMIT $most {remove} DELETE r",
                    ids=ids,
                    layer=layer,
                    most=most,
                ).consume()
