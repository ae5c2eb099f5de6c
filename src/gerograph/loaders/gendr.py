"""GenDR: genes that dietary restriction needs to extend life, or its expression signature."""

from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.model_organisms import COLUMNS, species_sets
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source
from gerograph.species import taxon_of

_SIGNATURE = {
    "gene": COLUMNS["gene"],
    "symbol": COLUMNS["symbol"],
    "up": ["overexp"],
    "down": ["underexp"],
}


def read(source: Source) -> list[Contents]:
    if source.head.with_header(_SIGNATURE):
        return _signature(source)
    rows = source.gathered(source.named_rows({"id": ["GenDR ID"], **COLUMNS}))
    # Build 4 has a line that is the overflow of a cell in the line above.
    overflow = rows["id"].str.contains("[A-Za-z]") & rows["gene"].str.contains(";")
    rows = source.tally.drop(rows, overflow, "junk line")
    return [contents for contents, _ in species_sets(source, rows)]


def _signature(source: Source) -> list[Contents]:
    """A gene goes the way that most studies found."""
    taxon = source.taxon(taxon_of("mouse"))
    rows = source.gathered(source.named_rows(_SIGNATURE))
    up, down = (cells.integers(source.file, rows[way], "a count") for way in ("up", "down"))
    layers = []
    for way, own in (("up", up > down), ("down", down > up)):
        tally = source.tally.copy()
        meaning = f"expression should go {way} under dietary restriction"
        layers.append(
            gene_set(taxon, tally.drop(rows, ~own, f"not {way}"), tally, way, meaning=meaning)
        )
    return layers
