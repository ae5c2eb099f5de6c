"""Splits HAGR's tables of model organisms into a gene set per species."""

import logging
from collections.abc import Iterator

import pandas as pd

from gerograph.errors import listed
from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source
from gerograph.species import species_name

log = logging.getLogger(__name__)
COLUMNS = {
    "gene": ["entrez gene id", "entrez id"],
    "symbol": ["symbol", "gene symbol"],
    "organism": ["organism", "species"],
}
MINOR_SHARE = 0.1


def species_sets(source: Source, rows: pd.DataFrame) -> Iterator[tuple[Contents, pd.DataFrame]]:
    """Each species' set and its rows: all that the file has, or only the one asked for."""
    taxa = cells.taxa(rows["organism"])
    counts = taxa[taxa != 0].value_counts().sort_index()
    if 2 * counts.sum() < len(rows):
        cells.require(source.file, rows["organism"], taxa != 0, "a known species")
    if len(unknown := rows["organism"][taxa == 0]):
        log.warning("Left out, as no known species: %s", listed(map(repr, unknown.unique())))
    if source.asked_taxon and source.asked_taxon not in counts:
        raise source.file.error(
            f"it has no {species_name(source.asked_taxon)} rows. Choose with --species from: "
            f"{listed(map(species_name, counts.index), most=10)}."
        )
    rows = source.tally.drop(rows, taxa == 0, "unknown species")
    for taxon in [source.asked_taxon] if source.asked_taxon else counts.index.tolist():
        tally = source.tally.copy()
        own = tally.drop(rows, taxa[rows.index] != taxon, "other species")
        is_minor = not source.asked_taxon and len(own) < MINOR_SHARE * len(rows)
        yield gene_set(taxon, own, tally, may_map_badly=is_minor), own
