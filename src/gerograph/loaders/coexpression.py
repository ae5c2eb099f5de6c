"""GeneFriends' correlations: a square matrix, or the partners of one gene."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

from gerograph.arrays import Floats, Integers
from gerograph.loaders.contents import Contents
from gerograph.loaders.datasets.header import first_rows, headed_layout
from gerograph.loaders.gene_columns import GENE_HEADERS, is_number
from gerograph.loaders.networks import network
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.source import Source
from gerograph.network.strongest import StrongestPartners

_SCORE_HEADERS = ("Pearson Correlation", "Spearman Correlation", "correlation")
_CELLS_AT_ONCE = 500_000
_EXPECTED = (
    "a square matrix of correlations, or a header and one gene's partners with their "
    "correlations (pairs load as `edges --edge-kind coexpression`)"
)


def read(source: Source) -> list[Contents]:
    chooser = StrongestPartners(source.options.partners, source.options.min_score)
    layout = headed_layout(source, _EXPECTED)
    rows = first_rows(source, layout.separator, layout.first_line).values()
    titles = set(layout.header[1:])
    if layout.width > 2 and 2 * sum(row[0] in titles for row in rows) > len(rows):
        edges = source.gathered(_matrix_edges(source, layout, chooser))
    else:
        edges = source.gathered([_listed_edges(source, layout, chooser)])
    return [network(source, source.taxon(), edges, "coexpression")]


def _chosen(
    source: Source, chooser: StrongestPartners, scores: Floats, own: int
) -> tuple[Integers, Integers, Floats]:
    """`own` of the scores are NaN because they pair a gene with itself."""
    rows, columns, weights = chooser.choose(scores)
    missing = int(np.isnan(scores).sum())
    weaker = scores.size - missing - len(rows)
    counts = {"self-loop": own, "no correlation": missing - own, "weaker partner": weaker}
    source.tally.dropped.update({reason: count for reason, count in counts.items() if count})
    return rows, columns, weights


def _correlations(source: Source, texts: pa.Array, lines: Integers) -> Floats:
    values = None
    with suppress(pa.ArrowInvalid):  # the quick way, for billions of plain numbers
        values = texts.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    if values is None:
        by_line = texts.to_pandas().set_axis(lines)
        values = cells.numbers(source.file, by_line, "a correlation").to_numpy(copy=True)
    for place in np.flatnonzero(np.abs(values) > 1 + 1e-6)[:1]:
        raise source.file.error(
            f"{values[place]:g} is not a correlation, from -1 to 1.", int(lines[place])
        )
    return np.asarray(values)


def _listed_edges(source: Source, layout: Layout, chooser: StrongestPartners) -> pd.DataFrame:
    score = layout.position(_SCORE_HEADERS)
    first = next(iter(first_rows(source, layout.separator, layout.first_line).values()), [])
    partner = layout.position(GENE_HEADERS)
    if layout.width == 2 and not is_number(layout.header[1]):
        partner, score = 0, 1
    if partner is None or score is None or not first:
        raise source.wrong_format(_EXPECTED)
    in_name = re.match(r"ENS[A-Z]*G\d{11}", source.file.path.name)
    gene = source.options.gene or (in_name and in_name[0])
    if not gene:
        raise source.file.error("it lists one gene's partners. Name that gene with --gene.")
    resolver = source.resolver_for(source.taxon())
    own_id = resolver.one(gene)

    columns = {"gene_b": partner, "weight": score}
    if (symbol := layout.position(["Gene Symbol"])) is not None:
        columns["symbol_b"] = symbol
    rows = source.gathered(source.rows(layout, columns, 1 + max(partner, score)))
    scores = _correlations(source, pa.array(rows["weight"].tolist()), rows.index.to_numpy())
    is_own = resolver.resolve(rows["gene_b"], rows.get("symbol_b"))["gene"] == own_id
    scores[is_own.to_numpy()] = np.nan
    _, places, weights = _chosen(source, chooser, scores[None, :], int(is_own.sum()))
    edges = rows.iloc[places].assign(gene_a=gene, weight=weights)
    return edges.assign(symbol_a="") if "symbol_b" in edges else edges


def _matrix_edges(
    source: Source, layout: Layout, chooser: StrongestPartners
) -> Iterator[pd.DataFrame]:
    """Each cell counts as a row read. With --gene, only that gene's row is."""
    partners = pd.Index(layout.header[1:], dtype="str")
    wanted = None
    if source.options.gene:
        resolver = source.resolver_for(source.taxon())
        is_wanted = resolver.resolve(partners.to_series())["gene"] == resolver.one(
            source.options.gene
        )
        wanted = set(partners[is_wanted.to_numpy()])
        if not wanted:
            raise source.file.error(f"it has no column for {source.options.gene}.")
    for lines, rows in _matrix_rows(source, layout, wanted):
        genes = pd.Index([row[0] for row in rows], dtype="str")
        texts = pa.array([cell for row in rows for cell in row[1:]], pa.string())
        scores = _correlations(source, texts, np.repeat(lines, len(partners)))
        scores = scores.reshape(len(rows), -1)
        own = np.array([partners == gene for gene in genes])
        scores[own] = np.nan
        source.tally.read += scores.size
        a, b, weights = _chosen(source, chooser, scores, int(own.sum()))
        edges = {"gene_a": genes[a], "gene_b": partners[b], "weight": weights}
        yield pd.DataFrame(edges).set_axis(np.array(lines)[a])


def _matrix_rows(
    source: Source, layout: Layout, wanted: set[str] | None
) -> Iterator[tuple[list[int], list[list[str]]]]:
    """By lines: to read tens of thousands of columns as columns takes far longer."""
    batch: dict[int, list[str]] = {}
    count = 0
    for line, row in cell_lists(source.file, layout.separator):
        if line < layout.first_line:
            continue
        if len(row) != layout.width:
            raise source.file.error(
                f"the row has {len(row):,} of the {layout.width:,} columns.", line
            )
        count += 1
        if wanted is None or row[0] in wanted:
            batch[line] = row
        if len(batch) * layout.width >= _CELLS_AT_ONCE:
            yield list(batch), list(batch.values())
            batch = {}
    if count < layout.width - 1:
        raise source.file.error(
            f"it has {count:,} rows for {layout.width - 1:,} columns of genes. Is it cut off?"
        )
    if batch:
        yield list(batch), list(batch.values())
