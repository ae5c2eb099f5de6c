"""Finds the genes in a table whose header, if it has one, does not say where they are."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Self

import pandas as pd

from gerograph.errors import listed
from gerograph.identifiers import Resolver
from gerograph.identifiers.species_codes import stated_taxa
from gerograph.loaders.id_systems import with_id_prefix
from gerograph.loaders.reading.cells import MISSING, present
from gerograph.loaders.reading.layout import Layout, header_key, split_line
from gerograph.loaders.source import Source
from gerograph.species import species_name

GENE_HEADERS = (
    *("entrez gene id", "entrez id", "entrez", "entrezgene", "ncbi gene id", "gene id", "gene ids"),
    *("ensembl gene id", "ensembl id", "ensembl", "ensg", "hgnc id", "wormbase id", "wbgene"),
    *("gene", "genes", "symbol", "symbols", "gene symbol", "gene symbols", "hgnc symbol"),
    *("hugo symbol", "gene name", "gene names", "external gene name", "gene list", "sequence name"),
    *("uniprot", "uniprot id", "accession", "entry"),
)
LEAST_AGREEMENT = 0.8
_NUMERIC = re.compile(r"[-+.]{0,2}\d[-+\d.,eE '\u00a0\u202f]*(?<=\d)%?")
_IDENTIFIER = re.compile(r"(?=.*[A-Za-z])[\w.:()/-]+")
_GENE_HEADER_KEYS = frozenset(map(header_key, GENE_HEADERS))
# Words of titles and headers. Several are also aliases: hits, rank, set, age.
_HEADINGS = frozenset((
    "age", "candidate", "candidates", "control", "count", "down", "fc", "group", "hit", "hits",
    "id", "identifier", "ids", "index", "list", "n", "name", "names", "of", "p", "protein",
    "proteins", "rank", "result", "results", "sample", "score", "screen", "set", "table", "target",
    "targets", "the", "top", "total", "type", "up", "value", "x",
))  # fmt: skip


def is_number(cell: str) -> bool:
    return _NUMERIC.fullmatch(cell) is not None


def is_heading(cell: str) -> bool:
    """In capitals, only the usual names of a column of genes: `SET` is a gene."""
    is_word = cell.lower().rstrip(":") in _HEADINGS and not cell.isupper()
    return is_word or header_key(cell) in _GENE_HEADER_KEYS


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

    def names_gene(self, cell: str) -> bool:
        """For a row that may be a title or a header."""
        return self.is_gene(cell) and not is_heading(cell)

    def column(self, place: int) -> list[str]:
        return [cells[place] for cells in self.rows.values() if any(cells[place : place + 1])]

    def is_numeric(self, places: Iterable[int]) -> bool:
        values = [cell for place in places for cell in self.column(place) if cell not in MISSING]
        others = [cell for cell in values[1:] if not is_number(cell)]
        return 2 * sum(map(is_number, values)) >= len(values) and not any(
            map(self.names_gene, others)
        )

    def is_row_numbers(self, place: int) -> bool:
        numbers = [int(cell) for cell in self.column(place) if re.fullmatch("[0-9]{1,9}", cell)]
        return len(numbers) > 1 and any(
            numbers == list(range(first, first + len(numbers))) for first in (0, 1)
        )

    def identifier_places(self) -> list[int]:
        """The columns of different single words, which may be the genes of another species."""
        columns = {place: self.column(place) for place in range(self.width)}
        return [
            place
            for place, cells in columns.items()
            if len({c for c in cells if _IDENTIFIER.fullmatch(c) and not is_number(c)})
            > max(2, 0.7 * len(cells))
        ]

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
        symbols = [place for place in places if not self.is_numeric([place])]
        header: list[str] = []
        short_rows: list[int] = []  # that name a gene; titles only if a header follows
        for number, cells in self.rows.items():
            filled = sum(map(bool, cells))
            if len(cells) < self.width or filled < min(2, len(places), self.width):
                if any(self.names_gene(cells[p]) for p in symbols[:1] if p < len(cells)):
                    short_rows.append(number)
                continue
            is_data = not places or any(self.names_gene(cells[p]) for p in symbols or places)
            if is_data or header or not self._could_be_header(cells):
                width = max(self.width, len(header))
                return Layout(self.separator, min([number, *short_rows]), width, tuple(header))
            header = cells if filled > 1 else []
            short_rows = [] if header else short_rows
        return Layout(self.separator, min(self.rows), self.width)

    def titles(self, places: list[int]) -> list[str]:
        header = self.layout().header
        return [header[place] if header and header[place] else str(place + 1) for place in places]

    def _could_be_header(self, cells: list[str]) -> bool:
        """Not so a row of genes that are merely unknown, which must be counted."""
        if any(cell and (cell in MISSING or cell.endswith("!")) for cell in cells):
            return False
        return not any(
            _NUMERIC.fullmatch(cell) or re.fullmatch(r"[A-Z]+\d[\w.-]*", cell) for cell in cells
        )


def one_meaning(
    source: Source, layout: Layout, rows: pd.DataFrame, resolver: Resolver, more_advice: str = ""
) -> pd.DataFrame:
    """Several columns may name genes, such as an id and a symbol, if they name the same ones."""
    if layout.header:
        rows = rows.assign(**{c: with_id_prefix(layout.header[int(c)], rows[c]) for c in rows})
    genes = {column: resolver.resolve(rows[column])["gene"] for column in rows}
    filled = {column: (present(rows[column]) != "").sum() for column in rows}
    columns = [c for c in rows if 2 * genes[c].count() >= filled[c] > 0] or [rows.columns[0]]
    for column in rows.columns.difference(columns) if layout.header else ():
        _refuse_foreign_ids(source, layout.header[int(column)], rows[column], resolver)
    for other in columns[1:]:
        both = genes[columns[0]].notna() & genes[other].notna()
        if (genes[columns[0]] == genes[other]).sum() < LEAST_AGREEMENT * both.sum():
            titles = [layout.header[int(c)] if layout.header else str(int(c) + 1) for c in columns]
            raise source.file.error(
                f"more than one column could be meant: {listed(titles)}. "
                f"Choose with --column{more_advice}."
            )
    spare = sorted(columns[1:], key=lambda column: -genes[column].count())[:1]
    chosen = [columns[0], *spare]
    return rows[chosen].set_axis(["gene", "symbol"][: len(chosen)], axis="columns")


def _refuse_foreign_ids(source: Source, title: str, ids: pd.Series, resolver: Resolver) -> None:
    """For a column that mostly fails to map. Species share symbols, so those prove nothing."""
    ids = ids[present(ids) != ""]
    stated = stated_taxa(ids)
    are_entrez = re.search("(?i)entrez|ncbi", title) and ids.str.fullmatch(r"\d+(\.0)?").any()
    if are_entrez or (stated and resolver.taxon not in stated):
        raise source.file.error(
            f"column '{title}' holds ids that are not of {species_name(resolver.taxon)} genes "
            f"({listed(ids.head(3))}). Check --species, or name the column to use with --column.",
            int(ids.index[0]),
        )
