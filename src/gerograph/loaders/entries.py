"""What the formats share whose entries add names to the genes of a gene table."""

from typing import NamedTuple

import pandas as pd

from gerograph.identifiers import Tier
from gerograph.loaders.gene_tables import name_rows


class Anchor(NamedTuple):
    """Texts that may name an entry's genes, indexed by the entry's line."""

    texts: pd.Series
    may_be_shared: bool = False  # by several genes, all of which are then the entry's


def entry_tables(
    entries: pd.DataFrame, anchors: list[Anchor], names: list[tuple[Tier, pd.Series]]
) -> dict[str, pd.DataFrame]:
    """`anchors` are tried in order. The `names` then stand for the genes that were found."""
    tried = pd.concat(
        pd.DataFrame({"text": texts[texts != ""], "order": order, "may_be_shared": may_be_shared})
        for order, (texts, may_be_shared) in enumerate(anchors)
    )
    tables = {"entries": entries, "anchors": tried, "names": name_rows(names)}
    return {role: table.rename_axis("line").reset_index() for role, table in tables.items()}
