"""GraphML, for Cytoscape. Scores and sets are attributes of genes, so that they can be styled."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.export.lines import joined, mended, on_one_line, replaced, write_lines
from gerograph.export.properties import looked_up, rows_of, with_lists_joined
from gerograph.export.selection import Selection
from gerograph.graph_schema import NODES, RELATIONSHIPS

_FOLDED = ("Run", "GeneSet")
_SYMMETRIC = {"INTERACTS_WITH", "AGE_WEIGHTED", "ORTHOLOG_OF"}
_NOT_IN_A_TOKEN = r"[^A-Za-z0-9_.:-]"
_TYPES = {pa.string(): "string", pa.int64(): "long", pa.float64(): "double"}
Keys = dict[tuple[str, str, str], str]  # by element, name and type


def write(selection: Selection, path: Path) -> None:
    keys: Keys = {}
    # The keys must come first, but are known last.
    with TemporaryFile(dir=path.parent) as body, path.open("wb") as stream:
        for batch in _nodes(selection):
            _write_elements(body, "node", {"id": "id"}, batch, keys)
        for batch in _edges(selection):
            _write_elements(body, "edge", {"source": "start", "target": "end"}, batch, keys)
        about = _escaped(pa.array([json.dumps(selection.provenance())]))[0].as_py()
        names = _escaped(pa.array([name for _, name, _ in keys], pa.string())).to_pylist()
        # networkx refuses a mixture, and in a directed graph finds half of a gene's partners.
        direction = "undirected" if _SYMMETRIC.issuperset(_edge_types(selection)) else "directed"
        head = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
            '<key id="about" for="graph" attr.name="provenance" attr.type="string"/>',
            *(
                f'<key id="{key}" for="{element}" attr.name="{name}" attr.type="{type}"/>'
                for ((element, _, type), key), name in zip(keys.items(), names, strict=True)
            ),
            f'<graph edgedefault="{direction}"><data key="about">{about}</data>\n',
        ]
        stream.write("\n".join(head).encode())
        body.seek(0)
        copyfileobj(body, stream)
        stream.write(b"</graph>\n</graphml>\n")


def _nodes(selection: Selection) -> Iterator[pa.Table]:
    sets = [
        pa.table({"gene": members["start"], "set": pa.repeat(layer.name, len(members))})
        for layer, members in selection.tables("MEMBER_OF")
    ]
    if sets:
        by_gene = (
            pa.concat_tables(sets).group_by("gene", use_threads=False).aggregate([("set", "list")])
        )
    for label in (name for name in selection.types if name in NODES and name not in _FOLDED):
        for batch in rows_of(selection, label):
            if label == "Gene" and sets:
                found = looked_up(batch["id"], by_gene["gene"], by_gene["set_list"])
                batch = batch.append_column("sets", found)
            # Cytoscape shows `name`.
            if "symbol" in batch.column_names:
                batch = batch.rename_columns({"name": "full_name"})
                batch = batch.append_column("name", pc.coalesce(batch["symbol"], batch["id"]))
            batch = batch.append_column("curie", batch["id"])
            yield batch.append_column("node_type", pa.repeat(label, len(batch)))


def _edge_types(selection: Selection) -> Iterator[str]:
    for name in selection.types:
        joins = RELATIONSHIPS.get(name)
        if joins and joins.start not in _FOLDED and joins.end not in _FOLDED:
            yield name


def _edges(selection: Selection) -> Iterator[pa.Table]:
    for name in _edge_types(selection):
        for batch in rows_of(selection, name):
            kind = pa.repeat(RELATIONSHIPS[name].name, len(batch))
            yield batch.append_column("interaction", kind)


def _write_elements(
    stream: BinaryIO, element: str, own: dict[str, str], batch: pa.Table, keys: Keys
) -> None:
    attributes = [joined(f' {name}="', _tokens(batch[column]), '"') for name, column in own.items()]
    batch, data = with_lists_joined(batch.drop_columns(list(own.values()))), []
    for name, column in zip(batch.column_names, batch.columns, strict=True):
        if column.null_count < len(column):
            key = keys.setdefault((element, name, _TYPES[column.type]), f"d{len(keys)}")
            data.append(
                joined(f'<data key="{key}">', _escaped(column.cast(pa.string())), "</data>")
            )
    write_lines(stream, f"<{element}", *attributes, ">", *data, f"</{element}>")


def _tokens(ids: pa.ChunkedArray) -> pa.Array:
    """The schema wants an XML name token, which has no `/` or `%`."""
    return mended(
        ids,
        pc.match_substring_regex(ids, _NOT_IN_A_TOKEN),
        lambda id: re.sub(_NOT_IN_A_TOKEN, lambda found: f"·{ord(found[0]):x}·", id),
    )


def _escaped(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return replaced(on_one_line(texts), {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
