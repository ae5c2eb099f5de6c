"""KGX: a file of Biolink nodes, and one of edges."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.export.biolink import EDGE_SCHEMA, NODE_SCHEMA, Biolink
from gerograph.export.lines import joined, on_one_line, quoted, write_lines
from gerograph.export.properties import with_lists_joined
from gerograph.export.selection import Selection
from gerograph.safe_files import FORMULA


def _files(selection: Selection) -> Iterator[tuple[str, pa.Schema, Iterator[pa.Table]]]:
    graph = Biolink(selection)
    yield "nodes", NODE_SCHEMA, graph.nodes()
    yield "edges", EDGE_SCHEMA, graph.edges()


def write_tsv(selection: Selection, folder: Path) -> None:
    """KGX quotes nothing."""
    for name, schema, batches in _files(selection):
        with (folder / f"{name}.tsv").open("wb") as stream:
            stream.write(("\t".join(schema.names) + "\n").encode())
            for batch in map(with_lists_joined, batches):
                cells = [_cell(name, batch[name]) for name in schema.names]
                write_lines(stream, pc.binary_join_element_wise(*cells, "\t"))


def _cell(name: str, column: pa.ChunkedArray) -> pa.ChunkedArray:
    texts = column.cast(pa.string()).fill_null("")
    if name not in ("name", "symbol", "description"):
        return texts
    # A quote at the start would open a quoted cell in the many readers that expect them.
    texts = pc.replace_substring_regex(on_one_line(texts), '^"(.*)$', r' "\1')
    return pc.replace_substring_regex(texts, FORMULA, r"'\1")


def write_json_lines(selection: Selection, folder: Path) -> None:
    for name, _, batches in _files(selection):
        with (folder / f"gerograph_{name}.jsonl").open("wb") as stream:
            for batch in batches:
                first, *others = (joined(f'"{n}": ', _json(batch[n])) for n in batch.column_names)
                write_lines(stream, "{", first, *(joined(", ", piece) for piece in others), "}")


def _json(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Lists hold only CURIEs, which need no escaping."""
    if pa.types.is_list(column.type):
        items = pc.binary_join(column, '", "')
        return joined('["', pc.if_else(pc.equal(items, ""), None, items), '"]')
    return quoted(column) if column.type == pa.string() else column.cast(pa.string())
