"""The rows of a data set: which columns name the gene, and the layer that holds the values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.errors import listed
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.datasets.header import first_rows
from gerograph.loaders.gene_columns import GENE_HEADERS, Grid, is_number, one_meaning
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout, header_key
from gerograph.loaders.source import Source

MOST_COLUMNS = 20_000
MOST_VALUES = 50_000_000
_GENE_KEYS = [header_key(name) for name in GENE_HEADERS]
_ROW_NAME_KEYS = ("", "id", "idref", "name", "probe", "probeid", "unnamed0", "index", "rownames")


def names_rows(title: str) -> bool:
    """Whether a column of this name holds identifiers or row numbers, and so no values."""
    return header_key(title) in (*_GENE_KEYS, *_ROW_NAME_KEYS)


def check_header(source: Source, layout: Layout) -> None:
    line, (first, *others) = layout.first_line - 1, layout.header
    if not names_rows(first) and any(map(is_number, others)):
        below = next(iter(first_rows(source, layout.separator, layout.first_line).values()), [])
        pairs = (p for p in zip(others, below[1:], strict=False) if not {*p} & {*cells.MISSING})
        if all(is_number(above) == is_number(cell) for above, cell in pairs):
            raise source.file.error("a header that names the columns must come first.", line)
    if layout.width > MOST_COLUMNS:
        raise source.file.error(f"a data set may have at most {MOST_COLUMNS:,} columns.", line)


def gene_places(source: Source, layout: Layout, taxon: int) -> list[int]:
    """The columns that name genes, surest first. There may be none."""
    if len(source.options.column) > 1:
        raise source.file.error("give --column once.")
    if source.options.column:
        return [source.place(layout, source.options.column[0])]
    keys = [header_key(title) for title in layout.header]
    if named := [place for name in _GENE_KEYS for place, key in enumerate(keys) if key == name]:
        return named
    rows = first_rows(source, layout.separator, layout.first_line)
    if not rows:
        raise source.file.error("it has no rows.")
    grid = Grid(rows, layout.separator, source.resolver_for(taxon))
    # Counts pass for Entrez ids, and the answers yes and no for symbols.
    places = [p for p in grid.gene_places() if 2 * len(set(grid.column(p))) > len(rows)]
    if symbols := [place for place in places if not grid.is_numeric([place])]:
        return symbols
    is_id = 0 in places and keys[0] in ("", "id", "name") and not grid.is_row_numbers(0)
    return [0] if is_id else []


def column_names(source: Source, layout: Layout, places: Sequence[int]) -> list[str]:
    names = [layout.header[place] for place in places]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise source.file.error(
            f"more than one column is named {listed(map(repr, repeated))}.", layout.first_line - 1
        )
    return names


def text_batches(source: Source, layout: Layout, places: Sequence[int]) -> Iterator[pd.DataFrame]:
    """Rows whose columns are named by their places. A short row is refused: it may have shifted."""
    for rows in source.rows(layout, {str(place): place for place in places}, 1 + max(places)):
        if (source.tally.read - source.tally.dropped.total()) * len(places) > MOST_VALUES:
            raise source.file.error(f"a data set may have at most {MOST_VALUES:,} values.")
        yield rows


def end_to_end(rows: pd.DataFrame) -> pd.Series:
    """One column after another, so that a wide table is handled in one pass."""
    return pd.concat([column for _, column in rows.items()])


def numbers_of(source: Source, rows: pd.DataFrame) -> Floats:
    values = cells.numbers(source.file, end_to_end(rows)).to_numpy()
    return np.asarray(values.reshape(rows.shape, order="F"))


def named_genes(source: Source, layout: Layout, rows: pd.DataFrame, taxon: int) -> pd.DataFrame:
    """`gene`, and `symbol` where a second of the columns of `rows` names the same genes."""
    return one_meaning(source, layout, rows, source.resolver_for(taxon))


def dataset(
    source: Source, taxon: int, genes: pd.DataFrame, values: Floats, **details: Any
) -> Contents:
    """`values` has a row for each of `genes`, which is indexed by line."""
    rows = genes.assign(place=np.arange(len(genes)))
    # Without its suffix, this copy would collide with the gene's row for the X chromosome.
    rows = source.tally.drop(rows, rows["gene"].str.upper().str.endswith("_PAR_Y"), "_PAR_Y copy")
    rows = source.tally.drop(rows, np.isnan(values[rows["place"]]).all(axis=1), "no values")
    rows = source.gathered([rows])
    flat = pd.DataFrame({"value": values[rows.pop("place")].ravel()})
    tables = {"genes": rows.reset_index(), "values": flat}
    return Contents(Kind.DATASET, taxon, tables, source.tally, details=details)
