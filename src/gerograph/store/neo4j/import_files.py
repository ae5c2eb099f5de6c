"""The graph as the CSV files that `neo4j-admin database import` reads."""

import json
import secrets
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.graph_schema.model import FLOAT, FLOATS, TEXTS
from gerograph.store.neo4j.marker import MARKER_LABEL
from gerograph.store.neo4j.relationships import holds_scores
from gerograph.store.projection import Part, Projection

ARRAY_DELIMITER = "\x1f"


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
        csv.write_csv(_import_table(part, table), path)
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


def _import_table(part: Part, table: pa.Table) -> pa.Table:
    if joins := RELATIONSHIPS.get(part.type):
        columns = {
            f":START_ID({joins.start})": table["start"],
            f":END_ID({joins.end})": table["end"],
            ":TYPE": pa.repeat(joins.name, len(table)),
        }
        properties = joins.properties
    else:
        columns = {f"id:ID({part.type})": table["id"], ":LABEL": pa.repeat(part.type, len(table))}
        properties = NODES[part.type].properties[1:]
    for declared in properties:
        columns[f"{declared.name}:{declared.type.neo4j_import}"] = _cells(table[declared.name])
    return pa.table(columns | {"layer": pa.repeat(part.layer, len(table))})


def _cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    cells = column
    if pa.types.is_list(column.type):
        cells = pc.binary_join(column.cast(pa.list_(pa.string())), ARRAY_DELIMITER)
    if column.type in (FLOAT.arrow, FLOATS.arrow):
        for ours, in_java in (("nan", "NaN"), ("inf", "Infinity")):
            cells = pc.replace_substring(cells.cast(pa.string()), ours, in_java)
    return cells
