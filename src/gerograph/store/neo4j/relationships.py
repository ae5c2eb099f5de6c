"""Writes and removes the relationships of one type and layer."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.errors import GerographError
from gerograph.graph_schema import RELATIONSHIPS
from gerograph.store.neo4j.batches import MOST_CELLS, batches, property_map
from gerograph.store.neo4j.census import end_pattern
from gerograph.store.neo4j.marker import Writer
from gerograph.store.projection import Part

_BATCH_ROWS = 8_000  # larger ones outlive the young heap, and are slower
_SCORES_PER_BATCH = 10_000
_SENDERS = 2  # one batch is prepared and sent while the other commits


def holds_scores(type_name: str) -> bool:
    return type_name in RELATIONSHIPS and RELATIONSHIPS[type_name].name == "SCORED"


def _batch_rows(type_name: str) -> int:
    return _SCORES_PER_BATCH if holds_scores(type_name) else _BATCH_ROWS


def _run_name(layer: str) -> str:
    return layer.rpartition("/")[2]


def _score_properties(layer: str) -> tuple[str, str]:
    """A run's scores are also on its genes. They come and go with the SCORED relationships."""
    run = _run_name(layer).replace("`", "``")
    return f"b.`{run}_score`", f"b.`{run}_rank`"


def create_relationships(writer: Writer, part: Part, advance: Callable[[int], None]) -> None:
    # Setting scores locks the genes before the commit, so those batches go one at a time.
    senders = 1 if holds_scores(part.type) else _SENDERS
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
        CREATE (a)-[r:{joins.name} {properties}]->(b)"""
    if holds_scores(part.type):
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
    pattern = f"-[r:{joins.name} {{layer: $layer}}]->{end_pattern(joins)}"
    lists = [p.name for p in joins.properties if pa.types.is_list(p.type.arrow)]
    cells = " + ".join(["0", *(f"coalesce(size(r.`{name}`), 0)" for name in lists)])
    # Going by start node keeps each batch from scanning the relationships of other layers.
    sources = writer.server.rows(
        f"MATCH (a:{joins.start}){pattern} WITH a.id AS id, count(r) AS n, sum({cells}) AS cells "
        "RETURN collect([id, n, cells])",
        layer=layer,
    )[0][0]
    for ids, most in _deletions(sources, _batch_rows(type_name)):
        with writer.batch() as transaction:
            transaction.run(
                f"UNWIND $ids AS id MATCH (:{joins.start} {{id: id}}){pattern} "
                "WITH r LIMIT $most DELETE r",
                ids=ids,
                layer=layer,
                most=most,
            ).consume()
    if holds_scores(type_name):
        _remove_scores(writer, joins.end, layer)


def _deletions(
    sources: list[tuple[str, int, int]], most_rows: int
) -> Iterator[tuple[list[str], int]]:
    """For each batch, its start nodes and how many of their relationships it deletes."""
    while sources:
        ids: list[str] = []
        rows = cells = 0
        while sources:
            source, more_rows, more_cells = sources[-1]
            if ids and (rows + more_rows > most_rows or cells + more_cells > MOST_CELLS):
                break
            sources.pop()
            ids.append(source)
            rows, cells = rows + more_rows, cells + more_cells
        rounds = ceil(max(rows / most_rows, cells / MOST_CELLS))
        yield from [(ids, ceil(rows / rounds))] * rounds


def _remove_scores(writer: Writer, label: str, layer: str) -> None:
    """Found by property, as SCORED may have been deleted by hand. Another species' run stays."""
    score, rank = _score_properties(layer)
    removed = _SCORES_PER_BATCH
    while removed == _SCORES_PER_BATCH:
        with writer.batch() as transaction:
            removed = transaction.run(
                f"MATCH (b:{label}) "
                f"WHERE ({score} IS NOT NULL OR {rank} IS NOT NULL) "
                "AND NOT EXISTS { (b)<-[r:SCORED]-() WHERE r.layer ENDS WITH $ending } "
                f"WITH b LIMIT $most REMOVE {score}, {rank} RETURN count(b)",
                ending=f"/{_run_name(layer)}",
                most=_SCORES_PER_BATCH,
            ).value()[0]
