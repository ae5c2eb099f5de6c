"""PathDIP's exports: a matrix of genes by pathways, or a table with a row for each member."""

from itertools import islice

import pandas as pd

from gerograph.loaders.contents import Contents
from gerograph.loaders.pathway_members import pathway_members
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout, header_key, split_line
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.source import Source

_CORNER = "Gene \\ Pathway"
_IN, _OUT = ("y", "yes", "1"), ("", "n", "no", "0", "-")
_ENTREZ = ["Entrez Gene", "Entrez Gene ID", "Entrez ID", "Entrez", "Gene ID"]
_SYMBOL = ["Gene Symbol", "Symbol", "Gene"]
_UNIPROT = ["UniProt", "UniProt ID"]
_TABLE = {
    "gene": [*_ENTREZ, *_UNIPROT, *_SYMBOL],
    "database": ["Pathway Source", "Source"],
    "title": ["Pathway Name", "Pathway"],
}


def read(source: Source) -> list[Contents]:
    if source.head.with_header(_TABLE):
        rows = source.gathered(source.named_rows(_TABLE, {"symbol": _SYMBOL}))
        rows = source.tally.drop(rows, cells.present(rows["title"]) == "", "no pathway")
    elif layout := source.head.with_header({"gene": [_CORNER]}):
        rows = _matrix(source, layout)
    else:
        raise source.wrong_format(
            f"a matrix headed '{_CORNER}', or the columns Gene Symbol, Pathway Source and "
            "Pathway Name"
        )
    # Databases share titles, such as Apoptosis, for pathways with different genes.
    names = (rows["database"] + ": " + rows["title"]).str.removeprefix(": ")
    rows = rows.drop(columns=["database", "title"]).assign(id="", name=names)
    return [pathway_members(source.taxon(), source.gathered([rows]), source.tally)]


def _matrix(source: Source, layout: Layout) -> pd.DataFrame:
    """A row per marked cell."""
    if header_key(layout.header[0]) != header_key(_CORNER):
        raise source.file.error(f"'{_CORNER}' must head the first column.", layout.first_line - 1)
    databases = _databases(source, layout)
    members = []
    for line, row in cell_lists(source.file, layout.separator):
        if line < layout.first_line:
            continue
        if len(row) < layout.width or any(row[layout.width :]):
            raise source.file.error(
                f"the row has {len(row)} cells, the header {layout.width}.", line
            )
        for place, cell in islice(enumerate(row), 1, None):
            if cell.lower() in _IN:
                members.append((line, row[0], databases.get(place, ""), layout.header[place]))
            elif cell.lower() not in _OUT:
                raise source.file.error(f"{cell[:60]!r} is not y or empty.", line)
    source.tally.read = len(members)
    rows = pd.DataFrame(members, columns=["line", "gene", "database", "title"])
    return source.gathered([rows.set_index("line")])


def _databases(source: Source, layout: Layout) -> dict[int, str]:
    """By column, from the row `Sources` above the titles."""
    above = (line for number, line in source.head.lines.items() if number < layout.first_line)
    rows = (split_line(line, layout.separator) for line in above)
    return dict(enumerate(next((row for row in rows if header_key(row[0]) == "sources"), [])))
