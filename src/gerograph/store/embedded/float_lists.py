"""Lists of floats are stored as their bits: LadybugDB copies integer lists many times faster.

So a built-in query may return such a list, but not compute with its items.
"""

import pyarrow as pa

from gerograph.graph_schema.model import FLOATS, INTEGERS, ValueType


def stored_type(declared: ValueType) -> str:
    return (INTEGERS if declared == FLOATS else declared).ladybug


def to_stored(table: pa.Table) -> pa.Table:
    return _viewed(table, _stored_schema(table.schema))


def from_stored(table: pa.Table, schema: pa.Schema) -> pa.Table:
    return _viewed(table.cast(_stored_schema(schema)), schema)


def _stored_schema(schema: pa.Schema) -> pa.Schema:
    return pa.schema(f.with_type(INTEGERS.arrow) if f.type == FLOATS.arrow else f for f in schema)


def _viewed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    columns = [
        pa.chunked_array([chunk.view(field.type) for chunk in column.chunks], field.type)
        for column, field in zip(table.columns, schema, strict=True)
    ]
    return pa.table(columns, schema=schema)
