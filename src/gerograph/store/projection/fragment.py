"""What one layer adds to the graph, once its identifiers are resolved. Kept as a cache."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import quote

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.loaders.contents import Tally
from gerograph.safe_files import inert_text, replacing
from gerograph.store.manifest import Layer, digest_of
from gerograph.store.tables import TableFolder


@dataclass
class Draft:
    """`tables` are by node label or relationship type. Absent properties are null."""

    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    tally: Tally = field(default_factory=Tally)
    unmapped: list[pd.DataFrame] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: str | None = None  # why the layer can't be accepted


@dataclass(frozen=True)
class Fragment:
    tables: dict[str, str]
    sizes: dict[str, int]
    dropped: dict[str, int]
    unmapped: list[str]  # a few of them
    notes: list[str]
    problem: str | None

    @classmethod
    def cached(cls, cache: TableFolder, name: str) -> Self | None:
        try:
            checksum, record = json.loads((cache.folder / f"{name}.json").read_bytes())
            found = cls(**record)
        except FileNotFoundError, ValueError, TypeError:
            return None
        report_lost = found.unmapped and not unmapped_file(cache, name).exists()
        return None if report_lost or checksum != digest_of(record) else found

    @classmethod
    def saved(cls, cache: TableFolder, name: str, draft: Draft) -> Self:
        cache.folder.mkdir(exist_ok=True)
        tables = {kind: _conformed(kind, rows) for kind, rows in draft.tables.items() if len(rows)}
        examples = []
        if draft.unmapped:
            unmapped = pd.concat(draft.unmapped).sort_values("line", kind="stable")
            examples = unmapped["identifier"].drop_duplicates().head(8).tolist()
            with replacing(unmapped_file(cache, name)) as path:
                inert_text(unmapped).to_csv(path, sep="\t", index=False)
        fragment = cls(
            {kind: cache.write(table) for kind, table in tables.items()},
            {kind: len(table) for kind, table in tables.items()},
            dict(draft.tally.dropped),
            examples,
            draft.notes,
            draft.problem,
        )
        record = asdict(fragment)
        with replacing(cache.folder / f"{name}.json") as path:
            path.write_text(json.dumps([digest_of(record), record]), encoding="utf-8")
        return fragment


def node_id(prefix: str, layer: Layer) -> str:
    return f"gerograph.{prefix}:{layer.taxon}/{quote(layer.name, safe='')}"


def unmapped_file(cache: TableFolder, name: str) -> Path:
    return cache.folder / f"{name}.unmapped.tsv"


def _conformed(kind: str, rows: pd.DataFrame) -> pa.Table:
    schema = (NODES.get(kind) or RELATIONSHIPS[kind]).arrow_schema
    if undeclared := set(rows.columns) - set(schema.names):
        raise ValueError(f"{kind} has no properties {undeclared}")
    given = pa.Table.from_pandas(rows, preserve_index=False)
    columns = [
        _storable(given[f.name].cast(f.type)) if f.name in rows else pa.nulls(len(rows), f.type)
        for f in schema
    ]
    table = pa.table(columns, schema=schema)
    return table.sort_by([(key, "ascending") for key in ("id", "start", "end") if key in rows])


def _storable(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    """A missing number is null on its own, but NaN inside a list, where Neo4j can't hold null."""
    if pa.types.is_floating(column.type):
        return pc.if_else(pc.is_nan(column), None, column)
    if column.type == pa.list_(pa.float64()) and pc.list_flatten(column).null_count:
        lists = column.combine_chunks()
        offsets = pc.subtract(lists.offsets, lists.offsets[0])
        values = lists.values[lists.offsets[0].as_py() :].fill_null(float("nan"))
        return pa.ListArray.from_arrays(offsets, values, mask=lists.is_null())
    return column
