"""A whole network, non-coding genes included, in the form that the algorithms take."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from gerograph import cypher
from gerograph.network.graphs import undirected
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer


@dataclass(frozen=True)
class GeneNetwork:
    """`genes` are those with a partner, in the order of their ids."""

    genes: pd.Index
    adjacency: sparse.csr_array

    @classmethod
    def of_pairs(cls, first: pa.ChunkedArray, second: pa.ChunkedArray) -> Self:
        both = pa.chunked_array([*first.chunks, *second.chunks], first.type)
        codes, genes = pd.factorize(both.to_pandas(), sort=True)
        return cls(genes, undirected(len(genes), *np.split(codes, 2)))

    def among(self, genes: pd.Index) -> GeneNetwork:
        """The interactions that join two of `genes`."""
        inside = self.genes.isin(genes)
        kept = np.flatnonzero(inside & (self.adjacency @ inside > 0))
        return GeneNetwork(self.genes[kept], self.adjacency[kept][:, kept].sorted_indices())


def species_genes(graph: Graph, taxon: int) -> list[str]:
    return list(graph.engine.read(cypher.GENES, taxon=taxon)["gene"].to_pylist())


def whole_network(graph: Graph, network: Layer) -> GeneNetwork:
    genes = species_genes(graph, network.species_taxon)
    found = graph.engine.read(cypher.PARTNERS, genes=genes, network=network.name)
    starts = found["gene"].take(pc.list_parent_indices(found["feature"]))
    return GeneNetwork.of_pairs(starts, pc.list_flatten(found["feature"]))
