"""Refuses work that would not fit in memory, before it starts."""

import psutil

from gerograph.errors import GerographError


def require_memory(needed_bytes: float, work: str, advice: str) -> None:
    available = psutil.virtual_memory().available
    if needed_bytes > available:
        raise GerographError(
            f"{work} would take about {needed_bytes / 1e9:,.1f} GB of memory, "
            f"and {available / 1e9:,.1f} GB is free. {advice}"
        )
