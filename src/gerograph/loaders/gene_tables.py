"""What the gene-table formats share: their two tables."""

import pandas as pd

from gerograph.identifiers import Tier
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.source import Source


def name_rows(names: list[tuple[Tier, pd.Series]]) -> pd.DataFrame:
    """`text` and `tier`, under the texts' own index. Stable ids are kept in upper case."""
    rows = pd.concat(
        pd.DataFrame(
            {"text": texts.str.upper() if tier == Tier.STABLE_ID else texts, "tier": tier.value}
        )
        for tier, texts in names
    )
    return rows[~rows["text"].isin(("", "-"))]


def gene_table(
    source: Source,
    taxon: int,
    genes: pd.DataFrame,
    names: list[tuple[Tier, pd.Series]],
    *,
    precedence: int,
    release: str | None,
) -> Contents:
    """`genes` has Entrez ids in `gene`. Each series of `names` is indexed by the lines of `genes`.

    Where tables disagree on a gene's properties, the lowest `precedence` wins.
    """
    every_name = name_rows([(Tier.STABLE_ID, genes["gene"].astype("str")), *names])
    every_name["gene"] = genes["gene"].reindex(every_name.index)
    genes = source.tally.drop(genes, genes["gene"].duplicated(), "repeated")
    tables = {
        "genes": genes.reset_index(drop=True),
        "names": every_name.reset_index(drop=True),
    }
    details = {"precedence": precedence}
    return Contents(Kind.GENE_TABLE, taxon, tables, source.tally, release=release, details=details)
