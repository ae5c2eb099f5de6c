"""Any list of interacting pairs, with or without a header and weights."""

import re

import pandas as pd

from gerograph.errors import listed
from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_columns import Grid, is_number
from gerograph.loaders.networks import first_cells, network, with_min_score
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout
from gerograph.loaders.source import Source

_STEMS = (
    "gene",
    "protein",
    "node",
    "interactor",
    "symbol",
    "entrez",
    "id",
    "gene symbol",
    "gene id",
)
_END_NAMES = (
    *((f"{stem}{a}", f"{stem}{b}") for stem in _STEMS for a, b in ("ab", "12")),
    ("source", "target"),
    ("from", "to"),
    ("bait", "prey"),
)
_WEIGHT_NAMES = ("weight", "combined_score", "score", "confidence", "LLS")
# Read as bare pairs, these would lose their species and their negative results.
_OWN_FORMATS = {"biogrid": "BioGRID Interaction ID", "mitab": "\ttaxid:"}


def read(source: Source) -> list[Contents]:
    taxon = source.taxon()
    return [network(source, taxon, edge_rows(source, taxon), "unspecified")]


def edge_rows(source: Source, taxon: int) -> pd.DataFrame:
    """`gene_a`, `gene_b` and, if the file has one, `weight`."""
    layout, ends = _ends(source, taxon)
    columns = {"gene_a": ends[0], "gene_b": ends[1]}
    weight = _weight_place(source, layout, ends)
    if weight is not None:
        columns["weight"] = weight
    rows = source.gathered(source.rows(layout, columns, 1 + max(ends)))
    if weight is not None:
        rows["weight"] = cells.numbers(source.file, rows["weight"], "a weight")
    return with_min_score(source, rows)


def _ends(source: Source, taxon: int) -> tuple[Layout, list[int]]:
    named = source.options.column
    if len(named) not in (0, 2):
        raise source.file.error("give --column twice, once for each end of an edge.")
    start = "\n".join([*source.head.comments.values(), *source.head.lines.values()])
    for name, mark in _OWN_FORMATS.items():
        if mark in start and not named:
            raise source.file.error(f"this is in the format '{name}'. Load it as that.")
    for a, b in [named] if named else _END_NAMES:
        layout = source.head.with_header({"a": [a], "b": [b]})
        if layout and not (a + b).isdecimal():
            return layout, [source.place(layout, a), source.place(layout, b)]

    grid = Grid.of_head(source, taxon)
    layout = grid.layout()
    if named:
        return layout, [source.place(layout, name) for name in named]
    if layout.width < 2:
        raise source.wrong_format("two columns of genes")
    _refuse_lists_of_partners(source, grid, layout)
    return layout, _likely_ends(source, grid, layout)


def _refuse_lists_of_partners(source: Source, grid: Grid, layout: Layout) -> None:
    """SIF and adjacency lists may give a gene several partners, of which one would be read."""
    for line, row in grid.rows.items():
        more = [cell for cell in row[layout.width :] if cell]
        is_weight = len(more) == 1 and is_number(more[0])
        if line >= layout.first_line and more and not is_weight and all(map(grid.is_gene, more)):
            raise source.file.error(
                f"the row has further genes ({listed(more)}). Write one pair a line.", line
            )


def _likely_ends(source: Source, grid: Grid, layout: Layout) -> list[int]:
    """Row numbers and scores pass for Entrez ids, and a column of `pp` for an alias."""
    places = grid.gene_places()
    if len(places) > 2:
        places = [place for place in places if not grid.is_row_numbers(place)]
    named = [place for place in places if not grid.is_numeric([place])]
    if len(places) > 1 and len(named) == 1:
        raise source.file.error(
            f"of the columns {listed(grid.titles(places))}, only one holds names of genes. "
            "If the numbers are Entrez ids, name the two ends with --column."
        )
    varied = [place for place in named if first_cells(source, layout, place).nunique() > 1]
    for likely in (places, named, varied):
        if len(likely) == 2:
            return likely
    if len(places) < 2:
        return [0, 1]
    if places[:2] == [0, 1] and grid.is_numeric(places[2:]):
        return [0, 1]
    raise source.file.error(
        f"more than two columns hold genes ({listed(grid.titles(places))}). "
        "Name the two ends with --column."
    )


def _weight_place(source: Source, layout: Layout, ends: list[int]) -> int | None:
    if source.options.weight:
        return source.place(layout, source.options.weight)
    if layout.header:
        return layout.position(_WEIGHT_NAMES)
    third = [text for text in first_cells(source, layout, 2) if text not in cells.MISSING]
    numbers = sum(bool(re.fullmatch(cells.NUMBER, text.replace(",", "."))) for text in third)
    is_last = not any(first_cells(source, layout, 3))
    return 2 if ends == [0, 1] and is_last and 2 * numbers > len(third) else None
