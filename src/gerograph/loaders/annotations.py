"""What the GO annotation formats share."""

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source


def is_negated(qualifiers: pd.Series) -> pd.Series:
    """`NOT` stands alone, or before a relation: `NOT|enables`, `NOT enables`."""
    return qualifiers.str.contains(r"(?i)(?:^|\|)NOT(?:$|[| _])")


def without_negated(source: Source, rows: pd.DataFrame) -> pd.DataFrame:
    return source.tally.drop(rows, is_negated(rows["qualifier"]), "NOT")


def annotations(source: Source, taxon: int, rows: pd.DataFrame, release: str | None) -> Contents:
    """`rows` has `gene`, `symbol`, `term`, `evidence`, and `pubmed` ids joined by pipes."""
    rows = rows.assign(term=rows["term"].str.upper(), evidence=rows["evidence"].str.upper())
    cells.require(source.file, rows["term"], rows["term"].str.fullmatch(r"GO:\d{7}"), "a GO id")
    table = rows[["gene", "symbol", "term", "evidence", "pubmed"]].reset_index()
    return Contents(Kind.ANNOTATIONS, taxon, {"annotations": table}, source.tally, release=release)
