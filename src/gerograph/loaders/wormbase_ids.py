"""WormBase's geneIDs: taxon, WBGene id, public name, sequence name and status."""

import re

from gerograph.identifiers import Tier
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.entries import Anchor, entry_tables
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

_COLUMNS = {"taxon": 0, "gene": 1, "public": 2, "sequence": 3, "status": 4}
_ID = r"(?i)WBGene\d{8}"
_STATUS = r"(?i)live|dead|suppressed"


def _is_data(row: list[str]) -> bool:
    """One cell may be wrong, so that a damaged first row is not skipped as a title."""
    signs = (row[0].isdecimal(), re.fullmatch(_ID, row[1]), re.fullmatch(_STATUS, row[4]))
    return sum(map(bool, signs)) >= 2


def read(source: Source) -> list[Contents]:
    expected = "a taxon, a WBGene id, a public name, a sequence name and a status"
    taxon, rows = source.of_one_species(source.placed_rows(_COLUMNS, _is_data, expected), "taxon")
    cells.require(source.file, rows["gene"], rows["gene"].str.fullmatch(_ID), "a WBGene id")
    cells.require(source.file, rows["status"], rows["status"].str.fullmatch(_STATUS), "a status")
    for status in ("dead", "suppressed"):
        rows = source.tally.drop(rows, rows["status"].str.lower() == status, status)
    rows = source.gathered([source.tally.drop(rows, rows["gene"].duplicated(), "repeated")])
    sequence_names = cells.present(rows["sequence"])
    tables = entry_tables(
        rows[["gene"]],
        [Anchor(rows["gene"]), Anchor(sequence_names)],
        [
            (Tier.STABLE_ID, rows["gene"]),
            (Tier.STABLE_ID, sequence_names),
            (Tier.APPROVED, cells.present(rows["public"])),
        ],
    )
    release = re.search(r"WS\d+", source.file.path.name)
    return [Contents(Kind.IDENTIFIERS, taxon, tables, source.tally, release=release and release[0])]
