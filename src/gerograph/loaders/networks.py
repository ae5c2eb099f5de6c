"""What the network formats share."""

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.source import Source


def network(
    source: Source, taxon: int, rows: pd.DataFrame, kind: str, release: str | None = None
) -> Contents:
    """`rows` has `gene_a`, `gene_b`, and perhaps `symbol_a`, `symbol_b`, `weight` and `kind`."""
    if source.options.edge_kind or "kind" not in rows:
        rows = rows.assign(kind=source.options.edge_kind or kind)
    tables = {"edges": rows.reset_index()}
    return Contents(Kind.NETWORK, taxon, tables, source.tally, release=release)
