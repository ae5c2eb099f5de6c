"""The graph as the CSV files that `neo4j-admin database import` reads."""

import json
import secrets
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.store.neo4j.marker import MARKER_LABEL
from gerograph.store.projection import Part, Projection

ARRAY_DELIMITER = "\x1f"


def write_import_files(projection: Projection, folder: Path) -> tuple[list[Path], list[Path]]:
    """Files of nodes, with a marker that lists what they hold, and files of relationships.

    Scores are left to the first update, which also sets them on the genes.
    """
    parts = [part for part in projection.parts if part.type != "SCORED"]
    marker = {
        "id": "marker",
        "workspace": projection.manifest.workspace_id,
        "path": str(projection.folder.path),
        "token": secrets.token_hex(16),
        "parts": json.dumps({part.name: part.digest for part in parts}),
        ":LABEL": MARKER_LABEL,
    }
    nodes = [folder / "marker.csv"]
    relationships: list[Path] = []
    csv.write_csv(pa.Table.from_pylist([marker]), nodes[0])
    for number, part in enumerate(parts):
        path = folder / f"{part.type}-{number}.csv"
        csv.write_csv(_import_table(part), path)
        (nodes if part.type in NODES else relationships).append(path)
    return nodes, relationships


def _import_table(part: Part) -> pa.Table:
    table = part.table()
    if joins := RELATIONSHIPS.get(part.type):
        columns = {
            f":START_ID({joins.start})": table["start"],
            f":END_ID({joins.end})": table["end"],
            ":TYPE": pa.repeat(part.type, len(table)),
        }
        properties = joins.properties
    else:
        columns = {f"id:ID({part.type})": table["id"], ":LABEL": pa.repeat(part.type, len(table))}
        properties = NODES[part.type].properties[1:]
    for declared in properties:
        column = table[declared.name]
        if pa.types.is_list(column.type):
            column = pc.binary_join(column.cast(pa.list_(pa.string())), ARRAY_DELIMITER)
        columns[f"{declared.name}:{declared.type.neo4j_import}"] = column
    return pa.table(columns | {"layer": pa.repeat(part.layer, len(table))})
