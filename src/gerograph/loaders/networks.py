"""What the network formats share."""

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.reading.layout import Layout, split_line
from gerograph.loaders.source import Source


def network(
    source: Source, taxon: int, rows: pd.DataFrame, kind: str, release: str | None = None
) -> Contents:
    """`rows` has `gene_a`, `gene_b`, and perhaps `symbol_a`, `symbol_b`, `weight` and `kind`."""
    if source.options.edge_kind or "kind" not in rows:
        rows = rows.assign(kind=source.options.edge_kind or kind)
    kinds = rows["kind"].unique()
    details = {"edge_kind": kinds[0]} if len(kinds) == 1 else {}
    tables = {"edges": rows.reset_index()}
    return Contents(Kind.NETWORK, taxon, tables, source.tally, release=release, details=details)


def first_cells(source: Source, layout: Layout, place: int) -> pd.Series:
    """The start of a column, by line number, from which to judge what it holds."""
    lines = {n: line for n, line in source.head.lines.items() if n >= layout.first_line}
    rows = {n: split_line(line, layout.separator) for n, line in lines.items()}
    return pd.Series({n: row[place] for n, row in rows.items() if len(row) > place}, dtype="str")


def scoring_at_least(source: Source, rows: pd.DataFrame, least: float) -> pd.DataFrame:
    rows = source.tally.drop(rows, rows["weight"].isna(), "no score")
    return source.tally.drop(rows, rows["weight"] < least, f"below --min-score {least:g}")


def with_min_score(source: Source, rows: pd.DataFrame) -> pd.DataFrame:
    """All of a file's `rows`, cut at --min-score if that is given."""
    least = source.options.min_score
    if least is None:
        return rows
    if "weight" not in rows or rows["weight"].isna().all():
        advice = " Name their column with --weight." if source.format_name == "edges" else ""
        raise source.file.error(f"--min-score needs scores, and none were found.{advice}")
    return source.gathered([scoring_at_least(source, rows, least)])
