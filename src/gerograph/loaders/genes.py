"""Any list or table of genes, as pasted or saved."""

import re
from dataclasses import replace

import pandas as pd

from gerograph.identifiers import Resolver
from gerograph.loaders.contents import Contents, Tally
from gerograph.loaders.gene_columns import GENE_HEADERS, Grid, is_number, one_meaning
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.id_systems import id_prefix, with_id_prefix
from gerograph.loaders.pasted_genes import pasted_genes, refuse_grouped_digits, refuse_too_many
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout, header_key, split_line
from gerograph.loaders.source import Source
from gerograph.species import species_name

_ID_TITLE = re.compile(r"(?i)^$|gene|entrez|ncbi|(?<![a-z])ids?$")


def read(source: Source) -> list[Contents]:
    if ".gmt" in source.file.path.suffixes:
        raise source.file.error("this is a file of several sets. Use `load gmt FILE --as sets`.")
    taxon = source.taxon()
    hits = listed_genes(source, taxon)
    if not source.options.background:
        return [gene_set(taxon, hits, source.tally)]
    return [
        gene_set(taxon, hits, source.tally, background=f"{source.stem}-background"),
        _background(source, source.options.background, taxon, hits),
    ]


def _background(source: Source, path: str, taxon: int, hits: pd.DataFrame) -> Contents:
    """The assay found the hits, so they belong to it even where its list leaves them out."""
    other = source.companion(path, "genes")
    column = source.options.column
    is_same_file = other.file.path.resolve() == source.file.path.resolve()
    if is_same_file:
        other.file = source.file
    if column and (is_same_file or other.head.with_header({"gene": column})):
        other.options = other.options.model_copy(update={"column": column})
    rows = listed_genes(other, taxon)
    mapped = source.resolver_for(taxon).resolve(rows["gene"], rows.get("symbol"))["gene"].notna()
    if 2 * mapped.sum() < len(rows):
        what = f"a {species_name(taxon)} gene, like most of this background"
        cells.require(other.file, rows["gene"], mapped, what)
    tally = Tally(other.tally.read + len(hits), other.tally.dropped)
    return gene_set(taxon, pd.concat([rows, hits]).fillna(""), tally, "background")


def listed_genes(source: Source, taxon: int) -> pd.DataFrame:
    """`gene`, and `symbol` where a second column names the same genes; indexed by line."""
    resolver = source.resolver_for(taxon)
    named = source.options.column
    if len(named) > 1:
        raise source.file.error("give --column once.")
    refuse_too_many(source, (chunk.text for chunk in source.file.chunks()), "\n")
    refuse_too_many(source, source.head.lines.values(), "\t,;| ")
    if named == ("all",):
        return _present(source, pasted_genes(source, resolver), resolver)
    if not named:
        refuse_grouped_digits(source)
    layout, places = _headed_columns(source, resolver) or _likely_columns(source, taxon)
    if places and (layout.width > 1 or source.options.where):
        rows = source.gathered(source.rows(layout, {str(place): place for place in places}))
        rows = one_meaning(source, layout, rows, resolver, ", or give --column all for every cell")
    else:
        rows = pasted_genes(source, resolver, layout.first_line if layout.header else 1)
        for title in filter(id_prefix, source.head.lines.values()):
            rows["gene"] = with_id_prefix(title, rows["gene"])
    return _present(source, rows, resolver)


def _headed_columns(source: Source, resolver: Resolver) -> tuple[Layout, list[int]] | None:
    """By a header that names the genes' column. Stable ids come before symbols."""
    named = source.options.column
    by_name = named and not named[0].isdecimal()
    layout = source.head.with_header({"gene": named if by_name else GENE_HEADERS})
    if layout is None:
        return None
    if named:
        return layout, [source.place(layout, named[0])]
    keys = [header_key(cell) for cell in layout.header]
    places = [i for name in GENE_HEADERS for i, k in enumerate(keys) if k == header_key(name)]
    top = {
        number: split_line(line, layout.separator)
        for number, line in source.head.lines.items()
        if number < layout.first_line
    }
    grid = Grid(top, layout.separator, resolver)
    header = top.pop(layout.first_line - 1, [])
    is_last_line = layout.first_line > max(source.head.lines, default=0)
    if is_last_line and any(map(grid.names_gene, header)):
        return None  # a label, then the genes
    full = {n: row for n, row in top.items() if sum(map(bool, row)) >= sum(map(bool, keys))}
    above = {n: row[p] for n, row in full.items() for p in places[:1] if p < len(row)}
    genes = {n: cell for n, cell in above.items() if grid.names_gene(cell)}
    if len(genes) > 1 or not all(map(is_number, genes.values())):
        raise source.file.error(
            f"{genes[min(genes)]!r} is a gene, but stands above the header on line "
            f"{layout.first_line - 1}. Move the header to the top, or start titles with #.",
            min(genes),
        )
    return layout, places


def _likely_columns(source: Source, taxon: int) -> tuple[Layout, list[int]]:
    """By what the columns hold. There are none where the genes run along the lines."""
    grid = Grid.of_head(source, taxon)
    layout = grid.layout()
    if source.options.column:
        return layout, [source.place(layout, source.options.column[0])]
    places = grid.gene_places()
    symbols = [place for place in places if not grid.is_numeric([place])]
    if _is_pasted(grid, layout, places, symbols):
        return replace(layout, header=()), []
    if symbols or not places or layout.width == 1:
        return layout, symbols or grid.identifier_places()[:1] or [0]
    # Counts, ranks and row numbers pass for Entrez ids, so numbers must be the only candidates.
    ids = [place for place in places if not grid.is_row_numbers(place)]
    if others := grid.identifier_places():
        if ids:
            raise source.file.error(
                f"column {grid.titles(others)[0]} does not name {species_name(taxon)} genes, and "
                f"the numbers in column {grid.titles(ids)[0]} may not be Entrez ids. Check "
                "--species, or choose with --column."
            )
        return layout, others[:1]
    is_first = bool(ids) and not any(map(grid.column, range(ids[0])))
    if not is_first or (layout.header and not _ID_TITLE.search(layout.header[ids[0]])):
        raise source.file.error(
            f"only column {grid.titles(ids or places)[0]} could hold genes, but its numbers may "
            "be counts or ranks. If they are Entrez ids, choose it with --column."
        )
    return layout, ids


def _is_pasted(grid: Grid, layout: Layout, places: list[int], symbols: list[int]) -> bool:
    """Genes run along the lines: there is only one line of them, or the lines differ in length."""
    naming = [row for row in grid.rows.values() if any(map(grid.names_gene, row))]
    lines = [row for row in naming if 2 * sum(map(grid.names_gene, row)) > len(row)]
    if len(grid.rows) == 1 or (len(lines) == 1 and len(lines[0]) > 1 and not layout.header):
        return len(naming) <= 2
    is_ragged = len({len(row) for row in naming}) > 1
    has_number_column = 0 < len(symbols) < len(places) and len(lines) > 2
    return len(places) > 1 and is_ragged and not layout.header and not has_number_column


def _present(source: Source, rows: pd.DataFrame, resolver: Resolver) -> pd.DataFrame:
    """`NA` and `nan` mark missing values, though they are aliases, unless they are symbols."""
    marks = [*cells.MISSING, "nan", "inf", "Inf"]
    described = resolver.describe(resolver.candidates(marks))
    marks = [mark for mark in marks if not described[mark].startswith(f"{mark} (")]
    rows = rows.mask(rows.isin(marks), "")
    return source.gathered([source.tally.drop(rows, (rows == "").all(axis="columns"), "empty")])
