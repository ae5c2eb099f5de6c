"""What the formats that give gene sets share."""

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally


def gene_set(taxon: int, rows: pd.DataFrame, tally: Tally, suffix: str = "") -> Contents:
    """`rows` has `gene` and may have `symbol`, which is tried where `gene` does not map."""
    members = rows[[column for column in ("gene", "symbol") if column in rows]]
    tables = {"members": members.rename_axis("line").reset_index()}
    return Contents(Kind.GENE_SET, taxon, tables, tally, suffix)
