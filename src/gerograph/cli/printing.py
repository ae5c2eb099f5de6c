"""Tables for people and JSON for programs."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from gerograph.cells import cell

if TYPE_CHECKING:
    import pandas as pd


def _json_ready(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(document: Any) -> None:
    print(json.dumps(_json_ready(document), indent=2, default=str))


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[Any]], widest: int | None = None
) -> None:
    """Columns of numbers are aligned right."""
    values = list(rows)
    lines = [[cell(value, widest) for value in row] for row in (header, *values)]
    widths = [min(80, max(map(len, column))) for column in zip(*lines, strict=True)]
    numeric = [
        any(type(row[i]) in (int, float) and row[i] == row[i] for row in values)
        for i in range(len(header))
    ]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        print("  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in cells).rstrip())


def print_frame(frame: pd.DataFrame, widest: int | None = 50) -> None:
    print_table(frame.columns.tolist(), frame.to_dict("split")["data"], widest)
