"""Cuts tables into batches that fit a server with a 512 MB heap."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MOST_CELLS = 500_000
_CHARACTERS_PER_CELL = 16


def batches(table: pa.Table, most_rows: int) -> Iterator[pa.Table]:
    cells = np.zeros(len(table))
    for column in table.columns:
        if pa.types.is_list(column.type):
            cells += pc.list_value_length(column).fill_null(0).to_numpy()
        elif pa.types.is_string(column.type):
            cells += pc.binary_length(column).fill_null(0).to_numpy() / _CHARACTERS_PER_CELL
    total = np.cumsum(cells + table.num_columns)
    start = 0
    while start < len(table):
        before = total[start - 1] if start else 0
        fitting = int(np.searchsorted(total, before + MOST_CELLS, side="right")) - start
        rows = max(1, min(most_rows, fitting))
        yield table.slice(start, rows)
        start += rows


def property_map(batch: pa.Table, names: list[str]) -> tuple[str, dict[str, Any]]:
    """A Cypher map of the properties of row `i`, and its parameters.

    A column with one value throughout is sent once.
    """
    entries, parameters = ["layer: $layer"], {}
    for name in names:
        column = batch[name]
        constant = column.null_count == len(column) or (
            not pa.types.is_list(column.type) and pc.count_distinct(column, "all").as_py() == 1
        )
        entries.append(f"`{name}`: $p_{name}{'' if constant else '[i]'}")
        parameters[f"p_{name}"] = column[0].as_py() if constant else column.to_pylist()
    return "{" + ", ".join(entries) + "}", parameters
