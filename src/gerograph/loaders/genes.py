"""Any list or table of genes, as pasted or saved."""

import re

import pandas as pd

from gerograph.errors import listed
from gerograph.identifiers import Resolver
from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_columns import GENE_HEADERS, Grid
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.reading.layout import Layout, header_key
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.source import Source

MOST_ENTRIES = 2_000_000
LEAST_AGREEMENT = 0.8
_BETWEEN_GENES = re.compile(r"[,;|\s]+")


def read(source: Source) -> list[Contents]:
    taxon = source.taxon()
    return [gene_set(taxon, listed_genes(source, taxon), source.tally)]


def listed_genes(source: Source, taxon: int) -> pd.DataFrame:
    """`gene`, and `symbol` where a second column names the same genes; indexed by line."""
    resolver = source.resolver_for(taxon)
    named = source.options.column
    if len(named) > 1:
        raise source.file.error("give --column once.")
    if named == ("all",):
        return _every_cell(source)
    by_name = named and not named[0].isdecimal()
    layout = source.head.with_header({"gene": named if by_name else GENE_HEADERS})
    if layout and named:
        places = [source.place(layout, named[0])]
    elif layout:
        keys = [header_key(cell) for cell in layout.header]
        places = [i for name in GENE_HEADERS for i, k in enumerate(keys) if k == header_key(name)]
    else:
        grid = Grid.of_head(source, taxon)
        layout = grid.layout()
        places = [source.place(layout, named[0])] if named else _likely_places(grid)
        if not named and _is_pasted(grid, places):
            return _every_cell(source)
    if layout.width == 1 and not source.options.where:
        return _one_a_line(source, layout, resolver)
    rows = source.gathered(source.rows(layout, {str(place): place for place in places}))
    return _one_meaning(source, layout, rows, resolver)


def _likely_places(grid: Grid) -> list[int]:
    places = grid.gene_places()
    return [place for place in places if not grid.is_numeric([place])] or places or [0]


def _is_pasted(grid: Grid, places: list[int]) -> bool:
    """Genes run along the lines: there is only one line of them, or the lines differ in length."""
    widths = [n for cells in grid.rows.values() if (n := sum(map(grid.is_gene, cells)))]
    if len(widths) == 1:
        return widths[0] > 1
    lengths = {len(cells) for cells in grid.rows.values() if any(map(grid.is_gene, cells))}
    return len(places) > 1 and len(lengths) > 1


def _entries(source: Source, entries: list[tuple[int, str]]) -> pd.DataFrame:
    source.tally.read = len(entries)
    rows = pd.DataFrame(entries, columns=["line", "gene"]).set_index("line")
    return source.gathered([rows])


def _lines(source: Source, separator: str, first_line: int = 1) -> list[tuple[int, list[str]]]:
    lines, count = [], 0
    for number, cells in cell_lists(source.file, separator):
        count += len(cells)
        if count > MOST_ENTRIES:
            raise source.file.error(f"a gene list may have at most {MOST_ENTRIES:,} entries.")
        if number >= first_line:
            lines.append((number, [cell for cell in cells if cell]))
    return lines


def _every_cell(source: Source) -> pd.DataFrame:
    lines = _lines(source, source.head.separators[0])
    return _entries(source, [(number, cell) for number, cells in lines for cell in cells])


def _one_a_line(source: Source, layout: Layout, resolver: Resolver) -> pd.DataFrame:
    """A line that is nothing but several genes is split; any other stays whole."""
    first_line = layout.first_line if layout.header else 1
    lines = {number: " ".join(cells) for number, cells in _lines(source, "\t", first_line)}
    words = {number: [*filter(None, _BETWEEN_GENES.split(text))] for number, text in lines.items()}
    found = resolver.candidates([*lines.values(), *(w for line in words.values() for w in line)])
    entries = []
    for number, text in lines.items():
        split = not found[text] and all(found[word] for word in words[number])
        entries += [(number, gene) for gene in (words[number] if split else [text])]
    return _entries(source, entries)


def _one_meaning(
    source: Source, layout: Layout, rows: pd.DataFrame, resolver: Resolver
) -> pd.DataFrame:
    """Several columns may name genes, such as an id and a symbol, if they name the same ones."""
    genes = {column: resolver.resolve(rows[column])["gene"] for column in rows}
    columns = [column for column in rows if 2 * genes[column].count() >= len(rows)] or [
        rows.columns[0]
    ]
    for other in columns[1:]:
        both = genes[columns[0]].notna() & genes[other].notna()
        if (genes[columns[0]] == genes[other]).sum() < LEAST_AGREEMENT * both.sum():
            titles = [layout.header[int(c)] if layout.header else str(int(c) + 1) for c in columns]
            raise source.file.error(
                f"more than one column could be meant: {listed(titles)}. "
                "Choose with --column, or give --column all to take every cell."
            )
    chosen = columns[:2]
    return rows[chosen].set_axis(["gene", "symbol"][: len(chosen)], axis="columns")
