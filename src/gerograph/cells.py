"""How a value is shown in a table."""

import math
from typing import Any


def printable(text: str) -> str:
    """Control characters in a user's text must not reach the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def cell(value: Any, widest: int | None) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.01 else f"{value:.2g}"
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        value = ", ".join(cell(item, None) for item in value)
    text = printable(str(value))
    return text if widest is None or len(text) <= widest else text[: widest - 3] + "..."
