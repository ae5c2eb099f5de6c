"""The graph as the CSV files that `neo4j-admin database import` reads."""

import json
import secrets
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.graph_schema.model import FLOAT, FLOATS, INTEGER, INTEGERS, TEXT, TEXTS
from gerograph.store.neo4j.marker import MARKER_LABEL
from gerograph.store.neo4j.relationships import holds_scores
from gerograph.store.projection import Projection

ARRAY_DELIMITER = "\x1f"
_TYPES = (TEXT, INTEGER, FLOAT, TEXTS, INTEGERS, FLOATS)


def write_import_files(projection: Projection, folder: Path) -> tuple[list[Path], list[Path]]:
    """Files of nodes, with a marker that lists what they hold, and files of relationships.

    Scores are left to the first update, which also sets them on the genes. So is any part that
    CSV can't carry exactly: the marker lists it as half written.
    """
    nodes: list[Path] = []
    relationships: list[Path] = []
    digests = {}
    for number, part in enumerate(part for part in projection.parts if not holds_scores(part.type)):
        table, path = part.table(), folder / f"{part.type}-{number}.csv"
        tagged = table.append_column("layer", pa.repeat(part.layer, len(table)))
        csv.write_csv(import_table(part.type, tagged, ARRAY_DELIMITER), path)
        (nodes if part.type in NODES else relationships).append(path)
        digests[part.name] = "" if any(map(_is_altered_by_import, table.columns)) else part.digest
    marker = {
        "id": "marker",
        "workspace": projection.manifest.workspace_id,
        "path": str(projection.folder.path),
        "token": secrets.token_hex(16),
        "parts": json.dumps(digests),
        ":LABEL": MARKER_LABEL,
    }
    csv.write_csv(pa.Table.from_pylist([marker]), folder / "marker.csv")
    return [folder / "marker.csv", *nodes], relationships


def _is_altered_by_import(column: pa.ChunkedArray) -> bool:
    """The importer drops empty lists, and cuts a list's texts at the delimiter."""
    if not pa.types.is_list(column.type):
        return False
    if pc.min(pc.list_value_length(column)).as_py() == 0:
        return True
    return column.type == TEXTS.arrow and bool(
        pc.any(pc.match_substring_regex(pc.list_flatten(column), f"^$|{ARRAY_DELIMITER}")).as_py()
    )


def import_table(type_name: str, table: pa.Table, delimiter: str) -> pa.Table:
    """With the importer's header. Every column but the ids is a property."""
    if joins := RELATIONSHIPS.get(type_name):
        ids = {"start": f":START_ID({joins.start})", "end": f":END_ID({joins.end})"}
        kind = {":TYPE": pa.repeat(joins.name, len(table))}
    else:
        ids, kind = {"id": f"id:ID({type_name})"}, {":LABEL": pa.repeat(type_name, len(table))}
    properties = {
        f"{name}:{_type_name(table[name])}": _cells(table[name], delimiter)
        for name in table.column_names
        if name not in ids
    }
    return pa.table({header: table[name] for name, header in ids.items()} | kind | properties)


def _type_name(column: pa.ChunkedArray) -> str:
    return next(known.neo4j_import for known in _TYPES if known.arrow == column.type)


def _cells(column: pa.ChunkedArray, delimiter: str) -> pa.ChunkedArray:
    cells = column
    if pa.types.is_list(column.type):
        cells = pc.binary_join(column.cast(pa.list_(pa.string())), delimiter)
    if column.type in (FLOAT.arrow, FLOATS.arrow):
        for ours, in_java in (("nan", "NaN"), ("inf", "Infinity")):
            cells = pc.replace_substring(cells.cast(pa.string()), ours, in_java)
    return cells
