"""What the formats share that give a row per gene and pathway."""

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally


def pathway_members(taxon: int, rows: pd.DataFrame, tally: Tally) -> Contents:
    """`rows` has `gene`, perhaps `symbol`, and the pathway's `name` and `id` (or "")."""
    rows = rows.reset_index()
    rows["pathway"] = rows.groupby(["id", "name"], sort=False).ngroup()
    pathways = rows.drop_duplicates("pathway")[["pathway", "id", "name"]]
    tables = {
        "pathways": pathways.rename(columns={"pathway": "line"}),
        "members": rows.drop(columns=["id", "name"]),
    }
    return Contents(Kind.PATHWAYS, taxon, tables, tally)
