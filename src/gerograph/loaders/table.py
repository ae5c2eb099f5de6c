"""A user's own table of gene features: numbers and booleans. Columns of text are left out."""

import numpy as np
import pandas as pd

from gerograph.arrays import Floats, Mask
from gerograph.errors import listed
from gerograph.loaders.contents import Contents
from gerograph.loaders.datasets import gene_rows
from gerograph.loaders.datasets.header import headed_layout
from gerograph.loaders.reading.cells import MISSING
from gerograph.loaders.source import Source

_BOOLEANS = {
    **dict.fromkeys(("true", "t", "yes", "y", "wahr", "vrai", "verdadero"), 1.0),
    **dict.fromkeys(("false", "f", "no", "n", "falsch", "faux", "falso"), 0.0),
}
# Wider than what can be read, so that `12%` or `<0.01` is refused and not taken for text.
_LIKE_A_NUMBER = "[-+\u2212(<>$€£' ]*[\\d.,' \u00a0\u202f]*\\d\\.?([eE][-+]?\\d+)? ?[%)€-]?"


def read(source: Source) -> list[Contents]:
    taxon = source.taxon()
    layout = headed_layout(source, "a header, a column of genes and columns of numbers")
    gene_rows.check_header(source, layout)
    names = gene_rows.gene_places(source, layout, taxon)
    if not names:
        raise source.file.error(
            "no column is seen to hold genes. Name it with --column, and check --species and "
            "that a gene table is loaded."
        )
    others = [place for place in range(len(layout.header)) if place not in names]
    places = [place for place in others if not gene_rows.names_rows(layout.header[place])]
    rows = source.gathered(gene_rows.text_batches(source, layout, [*names, *places]))
    genes = gene_rows.named_genes(source, layout, rows.iloc[:, : len(names)], taxon)
    values, usable = _values(source, rows.iloc[:, len(names) :])
    kept = np.array(places)[usable].tolist()
    left_out = [title for p in sorted({*others} - {*kept}) if (title := layout.header[p])]
    note = f"these columns hold no numbers or booleans, and are left out: {listed(left_out, 20)}."
    return [
        gene_rows.dataset(
            source,
            taxon,
            genes,
            values[:, usable],
            kind="table",
            columns=gene_rows.column_names(source, layout, kept),
            notes=[note] if left_out else [],
        )
    ]


def _values(source: Source, rows: pd.DataFrame) -> tuple[Floats, Mask]:
    """A column is of the type that most of its filled cells have. Any other cell is an error."""
    nothing = source.file.error("it has no column of numbers or booleans.")
    if rows.empty:
        raise nothing
    codes, distinct = pd.factorize(gene_rows.end_to_end(rows))
    cells = codes.reshape(rows.shape, order="F")
    filled = ~distinct.isin((*MISSING, "nan"))[cells]
    values = distinct.str.lower().map(_BOOLEANS).to_numpy(dtype=float)[cells]
    answered = ~np.isnan(values)
    numbers = np.asarray(distinct.str.fullmatch(_LIKE_A_NUMBER))[cells].sum(axis=0)
    is_boolean = 2 * answered.sum(axis=0) > filled.sum(axis=0)
    is_numeric = ~is_boolean & (numbers > 0) & (2 * numbers >= filled.sum(axis=0))
    for row, column in np.argwhere(filled & ~answered & is_boolean)[:1]:
        text = rows.iloc[row, column][:60]
        raise source.file.error(
            f"{text!r} is neither yes nor no, as the rest of its column is.", rows.index[row]
        )
    if is_numeric.any():
        values[:, is_numeric] = gene_rows.numbers_of(source, rows.loc[:, is_numeric])
    elif not is_boolean.any():
        raise nothing
    return values, is_boolean | is_numeric
