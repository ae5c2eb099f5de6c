"""WormNet: pairs of worm genes, with or without a log-likelihood score."""

from gerograph.loaders.contents import Contents
from gerograph.loaders.edges import edge_rows
from gerograph.loaders.networks import network
from gerograph.loaders.source import Source
from gerograph.species import WORM


def read(source: Source) -> list[Contents]:
    taxon = source.taxon(WORM)
    return [network(source, taxon, edge_rows(source, taxon), "functional")]
