"""Finds the genes in a table whose header, if it has one, does not say where they are."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from gerograph.identifiers import Resolver
from gerograph.loaders.reading.layout import Layout, split_line
from gerograph.loaders.source import Source

GENE_HEADERS = (
    *("entrez gene id", "entrez id", "entrez", "entrezgene", "ncbi gene id", "gene id", "gene ids"),
    *("ensembl gene id", "ensembl id", "ensembl", "ensg", "hgnc id", "wormbase id", "wbgene"),
    *("gene", "genes", "symbol", "symbols", "gene symbol", "gene symbols", "hgnc symbol"),
    *("hugo symbol", "gene name", "gene names", "external gene name", "gene list", "sequence name"),
    *("uniprot", "uniprot id", "accession"),
)
_NUMERIC = re.compile(r"[-+\d.,eE%]*\d%?")


class Grid:
    """Rows of cells by line number, and the genes that the cells name."""

    def __init__(self, rows: dict[int, list[str]], separator: str, resolver: Resolver) -> None:
        self.rows = rows
        self.separator = separator
        self._found = resolver.candidates(cell for cells in rows.values() for cell in cells)

    @classmethod
    def of_head(cls, source: Source, taxon: int) -> Self:
        separator = source.head.separators[0]
        rows = {number: split_line(line, separator) for number, line in source.head.lines.items()}
        if not rows:
            raise source.file.error("it has no rows.")
        return cls(rows, separator, source.resolver_for(taxon))

    @cached_property
    def width(self) -> int:
        """The commonest number of cells; of equally common ones, the largest."""
        widths = Counter(map(len, self.rows.values()))
        return max(widths, key=lambda width: (widths[width], width))

    def is_gene(self, cell: str) -> bool:
        return bool(self._found[cell])

    def column(self, place: int) -> list[str]:
        return [cells[place] for cells in self.rows.values() if any(cells[place : place + 1])]

    def is_numeric(self, places: Iterable[int]) -> bool:
        values = [cell for place in places for cell in self.column(place)]
        return 2 * sum(_NUMERIC.fullmatch(cell) is not None for cell in values) >= len(
            values
        ) and all(_NUMERIC.fullmatch(cell) or not self.is_gene(cell) for cell in values[1:])

    def gene_places(self) -> list[int]:
        """The columns that mostly hold genes. Counts and ranks pass for Entrez ids too."""
        columns = {place: self.column(place) for place in range(self.width)}
        return [
            p
            for p, cells in columns.items()
            if cells and 2 * sum(map(self.is_gene, cells)) >= len(cells)
        ]

    def layout(self) -> Layout:
        """From the first full row that names a gene. A full row just above it is the header."""
        places = self.gene_places()
        header: list[str] = []
        for number, cells in self.rows.items():
            filled = sum(map(bool, cells))
            if len(cells) < self.width or filled < min(2, len(places), self.width):
                continue
            if not places or any(self.is_gene(cells[place]) for place in places):
                return Layout(self.separator, number, max(self.width, len(header)), tuple(header))
            if header or not self._could_be_header(cells):
                return Layout(self.separator, number, max(self.width, len(header)), tuple(header))
            header = cells if filled > 1 else []
        return Layout(self.separator, min(self.rows), self.width)

    def titles(self, places: list[int]) -> list[str]:
        header = self.layout().header
        return [header[place] if header and header[place] else str(place + 1) for place in places]

    def _could_be_header(self, cells: list[str]) -> bool:
        """Not so a row of genes that are merely unknown, which must be counted."""
        return not any(
            _NUMERIC.fullmatch(cell) or re.fullmatch(r"[A-Z]+\d[\w.-]*", cell) for cell in cells
        )
