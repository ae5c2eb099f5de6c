"""The files that `neo4j-admin database import full` reads with its default options."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from gerograph.export.lines import on_one_line
from gerograph.export.properties import rows_of
from gerograph.export.selection import Selection
from gerograph.graph_schema import NODES
from gerograph.graph_schema.model import TEXT, TEXTS
from gerograph.store.neo4j.import_files import import_table

_ARRAY_DELIMITER = ";"


def write(selection: Selection, folder: Path) -> None:
    arguments = []
    for name in selection.types:
        kind = "nodes" if name in NODES else "relationships"
        path = folder / f"{kind}_{name}.csv"
        for number, batch in enumerate(rows_of(selection, name)):
            plain = pa.table(list(map(_plain, batch.columns)), batch.column_names)
            with path.open("ab") as stream:
                options = csv.WriteOptions(include_header=number == 0)
                csv.write_csv(import_table(name, plain, _ARRAY_DELIMITER), stream, options)
        if path.exists():
            arguments.append(f"--{kind}=./{path.name}\n")  # Neo4j 2026 refuses a bare name
    (folder / "import.args").write_text("".join(arguments), encoding="utf-8")


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    """By default the importer takes no line break, and has no way to escape its delimiter."""
    if column.type == TEXTS.arrow:
        lists = column.combine_chunks()
        texts = pc.replace_substring(on_one_line(lists.values), _ARRAY_DELIMITER, ",")
        return pa.ListArray.from_arrays(lists.offsets, texts, mask=lists.is_null())
    return on_one_line(column) if column.type == TEXT.arrow else column
