"""GO annotations in GAF 2.x."""

import re

import pandas as pd

from gerograph.loaders.annotations import annotations, without_negated
from gerograph.loaders.contents import Contents
from gerograph.loaders.id_systems import id_prefix, with_id_prefix
from gerograph.loaders.source import Source

_COLUMNS = {
    "gene": 1,
    "symbol": 2,
    "qualifier": 3,
    "term": 4,
    "references": 5,
    "evidence": 6,
    "taxon": 12,
}


def association_rows(source: Source, prefix: str, **more: int) -> tuple[int, pd.DataFrame]:
    """The species and the rows of a GAF whose terms start with `prefix`.

    `more` names further columns by their places.
    """
    term = re.compile(rf"{prefix}:\d+", re.IGNORECASE)
    batches = source.placed_rows(
        _COLUMNS | more,
        lambda row: term.fullmatch(row[4]) is not None,
        f"15 or more columns, with a {prefix} term in the fifth",
    )
    return source.of_one_species(batches, "taxon")


def read(source: Source) -> list[Contents]:
    taxon, rows = association_rows(source, "GO", database=0, type=11)
    rows = without_negated(source, rows)
    # A complex may have a gene's symbol, as PRC1 has.
    rows = source.tally.drop(rows, rows["type"].str.contains("complex", case=False), "complex")
    rows = source.gathered([rows])
    for database in filter(id_prefix, rows["database"].unique()):
        own = rows["database"] == database
        rows.loc[own, "gene"] = with_id_prefix(database, rows["gene"][own])
    # Keep only the PMID: references, without their prefix.
    rows["pubmed"] = rows["references"].str.replace(
        r"(?i)PMID:(\d+\|?)|[^|]+\|?", r"\1", regex=True
    )
    release = source.head.stated(r"generated[^:]*:\s*(\d{4}-\d\d-\d\d)")
    return [annotations(source, taxon, rows, release)]
