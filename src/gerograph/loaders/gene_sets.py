"""What the formats that give gene sets share."""

from typing import Any

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally

# By the suffix of a set's name. Each completes "A high score means: ...".
MEANINGS = {"anti": "knock-down should extend life", "pro": "knock-down should shorten life"}


def gene_set(
    taxon: int,
    rows: pd.DataFrame,
    tally: Tally,
    suffix: str = "",
    *,
    opposed: pd.DataFrame | None = None,
    **details: Any,
) -> Contents:
    """`rows` has `gene` and may have `symbol`, which is tried where `gene` does not map.

    It may also have `source`, the gene that a member was derived from. The genes of `opposed`
    have the opposite effect, and are kept out. With the detail `may_map_badly`, a set that
    mostly fails to map gives a warning, and does not fail the other sets of its file.
    """
    tables = {"members": _table(rows)}
    if opposed is not None:
        tables["opposed"] = _table(opposed)
    return Contents(Kind.GENE_SET, taxon, tables, tally, suffix, details=details)


def _table(rows: pd.DataFrame) -> pd.DataFrame:
    columns = [name for name in ("gene", "symbol", "source", "term", "negated") if name in rows]
    return rows[columns].rename_axis("line").reset_index()
