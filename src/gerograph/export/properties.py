"""Rows for the formats that keep the graph's own types and properties."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.export.selection import Selection, is_predicted
from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.store.neo4j.relationships import holds_scores

LIST_SEPARATOR = "|"


def score_columns(selection: Selection, label: str) -> dict[str, list[tuple[pa.Table, str]]]:
    """By `<run>_score` and `<run>_rank`: the runs of that name, one a species, and their column."""
    columns: dict[str, list[tuple[pa.Table, str]]] = {}
    for name in filter(holds_scores, selection.types):
        if RELATIONSHIPS[name].end == label:
            for run, scores in selection.tables(name):
                for what in ("score", "rank"):
                    columns.setdefault(f"{run.name}_{what}", []).append((scores, what))
    return columns


def looked_up(
    ids: pa.ChunkedArray, keys: pa.ChunkedArray, values: pa.ChunkedArray
) -> pa.ChunkedArray:
    return values.take(pc.index_in(ids, keys.combine_chunks()))


def rows_of(selection: Selection, type_name: str) -> Iterator[pa.Table]:
    """With each row's `layer`, and on nodes, the scores that the graph has there."""
    scores = score_columns(selection, type_name) if type_name in NODES else {}
    for layer, batch in selection.batches(type_name):
        for name, runs in scores.items():
            found = (looked_up(batch["id"], table["end"], table[what]) for table, what in runs)
            batch = batch.append_column(name, pc.coalesce(*found))
        if is_predicted(type_name):
            batch = batch.append_column("knowledge_level", pa.repeat("prediction", len(batch)))
        yield batch.append_column("layer", pa.repeat(str(layer.key), len(batch)))


def with_lists_joined(table: pa.Table) -> pa.Table:
    columns = [
        pc.binary_join(column.cast(pa.list_(pa.string())), LIST_SEPARATOR)
        if pa.types.is_list(column.type)
        else column
        for column in table.columns
    ]
    return pa.table(columns, table.column_names)
