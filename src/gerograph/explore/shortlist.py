"""A run's best candidates."""

import pandas as pd

from gerograph import cypher
from gerograph.errors import GerographError
from gerograph.explore.runs import RunView


def top(view: RunView, count: int, *, known: bool = False) -> pd.DataFrame:
    """Genes that the label set already has are left out, unless `known`."""
    if count < 1:
        raise GerographError("Ask for at least one gene.")
    run = view.layer
    scored = view.graph.engine.read(cypher.SCORES, run=run.name, taxon=run.taxon).to_pandas()
    scored = scored.merge(view.table("scores")[["gene", "known"]], on="gene")
    if not known:
        scored = scored[~scored["known"]].drop(columns="known")
    return scored.sort_values(["rank", "gene"]).head(count).reset_index(drop=True)
