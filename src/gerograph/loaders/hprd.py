"""HPRD's binary protein-protein interactions."""

from gerograph.loaders.contents import Contents
from gerograph.loaders.networks import network
from gerograph.loaders.source import Source
from gerograph.species import HUMAN


def read(source: Source) -> list[Contents]:
    batches = source.placed_rows(
        {"gene_a": 0, "gene_b": 3},
        lambda row: len(row) >= 7 and row[1].isdecimal() and row[4].isdecimal() and "_" in row[2],
        "8 columns: symbol, HPRD id and RefSeq id of each partner, then the evidence",
    )
    return [network(source, source.taxon(HUMAN), source.gathered(batches), "physical")]
