"""Any list of interacting pairs, with or without a header and weights."""

import re

from gerograph.errors import listed
from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_columns import Grid
from gerograph.loaders.networks import network
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout, split_line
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


def read(source: Source) -> list[Contents]:
    taxon = source.taxon()
    layout, ends = _ends(source, taxon)
    columns = {"gene_a": ends[0], "gene_b": ends[1]}
    weight = _weight_place(source, layout, ends)
    if weight is not None:
        columns["weight"] = weight
    rows = source.gathered(source.rows(layout, columns, 1 + max(ends)))
    if weight is not None:
        rows["weight"] = cells.numbers(source.file, rows["weight"], "a weight")
    return [network(source, taxon, rows, "unspecified")]


def _ends(source: Source, taxon: int) -> tuple[Layout, list[int]]:
    named = source.options.column
    if len(named) not in (0, 2):
        raise source.file.error("give --column twice, once for each end of an edge.")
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
    places = grid.gene_places()
    if len(places) > 2 and not (places[:2] == [0, 1] and grid.is_numeric(places[2:])):
        raise source.file.error(
            f"more than two columns hold genes ({listed(grid.titles(places))}). "
            "Name the two ends with --column."
        )
    return layout, places[:2] if len(places) >= 2 else [0, 1]


def _weight_place(source: Source, layout: Layout, ends: list[int]) -> int | None:
    if source.options.weight:
        return source.place(layout, source.options.weight)
    if layout.header:
        return layout.position(_WEIGHT_NAMES)
    first_row = split_line(source.head.lines[layout.first_line], layout.separator)
    is_third_number = len(first_row) > 2 and re.fullmatch(
        cells.NUMBER, first_row[2].replace(",", ".")
    )
    return 2 if ends == [0, 1] and is_third_number and not any(first_row[3:]) else None
