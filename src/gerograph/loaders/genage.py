"""GenAge's human genes, as the zip or the table inside it."""

from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.source import Source
from gerograph.species import HUMAN

_COLUMNS = {"gene": ["entrez gene id", "entrez id"], "symbol": ["symbol"]}


def read(source: Source) -> list[Contents]:
    if source.head.with_header({"organism": ["organism", "species"], **_COLUMNS}):
        raise source.file.error("it lists genes of model organisms, not GenAge's human genes.")
    rows = source.gathered(source.named_rows(_COLUMNS))
    return [gene_set(source.taxon(HUMAN), rows, source.tally)]
