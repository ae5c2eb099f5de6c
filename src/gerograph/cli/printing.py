"""Tables for people and JSON for programs."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def printable(text: str) -> str:
    """Control characters in a user's text must not reach the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _json_ready(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(document: Any) -> None:
    print(json.dumps(_json_ready(document), indent=2, default=str))


def _cell(value: Any, widest: int | None) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.01 else f"{value:.2g}"
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        value = ", ".join(_cell(item, None) for item in value)
    text = printable(str(value))
    return text if widest is None or len(text) <= widest else text[: widest - 3] + "..."


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[Any]], widest: int | None = None
) -> None:
    """Columns of numbers are aligned right."""
    values = list(rows)
    lines = [[_cell(value, widest) for value in row] for row in (header, *values)]
    widths = [min(80, max(map(len, column))) for column in zip(*lines, strict=True)]
    numeric = [
        any(type(row[i]) in (int, float) and row[i] == row[i] for row in values)
        for i in range(len(header))
    ]
    for line in lines:
        cells = zip(line, widths, numeric, strict=True)
        print("  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in cells).rstrip())


def print_frame(frame: "pd.DataFrame", widest: int | None = 50) -> None:
    print_table(frame.columns.tolist(), frame.to_dict("split")["data"], widest)
