"""The instances: proteins, each with what the graph knows of the genes that encode it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph import cypher
from gerograph.arrays import Floats, Integers, Mask
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.ml.cross_validation import Labels
from gerograph.training.labels import connected


@dataclass(frozen=True)
class Proteins:
    """`pairs` has a row per `gene` and `protein`. A gene that stands in for one gives it its id."""

    pairs: pd.DataFrame
    note: str

    @classmethod
    def of(cls, scope: Scope) -> Self:
        pairs = scope.read(cypher.PROTEIN_SEQUENCES).select(["gene", "protein"]).to_pandas()
        pairs = pairs.drop_duplicates()
        lacking, count = scope.genes.difference(pairs["gene"]), len(scope.genes)
        if 2 * len(lacking) <= count:
            note = f"{len(lacking):,} of {count:,} genes have no loaded protein, and are left out."
            return cls(pairs, note if len(lacking) else "")
        note = (
            f"{len(lacking):,} of {count:,} genes have no loaded protein, so each counts as one "
            "protein. `gerograph load uniprot FILE` adds the real ones."
        )
        return cls(pd.concat([pairs, pd.DataFrame({"gene": lacking, "protein": lacking})]), note)

    @cached_property
    def ids(self) -> pd.Index:
        return pd.Index(self.pairs["protein"].unique()).sort_values()

    @cached_property
    def genes(self) -> pd.Index:
        return pd.Index(self.pairs["gene"].unique()).sort_values()

    @cached_property
    def _ends(self) -> tuple[Integers, Integers]:
        proteins, genes = self.pairs["protein"], self.pairs["gene"]
        return self.ids.get_indexer(proteins), self.genes.get_indexer(genes)

    def highest(self, of_genes: Floats | Mask) -> Floats:
        """Each protein's value, or row, is the highest of its genes'."""
        proteins, genes = self._ends
        found = np.full((len(self.ids), *of_genes.shape[1:]), np.nan)
        np.fmax.at(found, proteins, of_genes[genes])
        return found

    def block(self, of_genes: Block) -> Block:
        if not of_genes.is_membership:
            matrix = sparse.csr_array(self.highest(of_genes.matrix.toarray()))
        else:
            encodes = sparse.csr_array((np.ones(len(self.pairs)), self._ends))
            matrix = (encodes @ of_genes.matrix).sign().sorted_indices()
        return replace(of_genes, matrix=matrix, support=None)

    def labels(self, of_genes: Labels) -> Labels:
        """Proteins share a fold if they share a gene, or if their genes share a group."""
        ties = pd.DataFrame(
            {"gene": self.pairs["protein"], "group": of_genes.groups[self._ends[1]]}
        )
        positive = self.highest(of_genes.positive) > 0
        return Labels(positive, np.ones(len(positive), bool), connected(self.ids, [ties]))

    def best_of_genes(self, scores: Floats) -> Integers:
        """For each gene, the place of its protein that scores highest."""
        proteins, genes = self._ends
        order = np.lexsort((proteins, -scores[proteins], genes))
        return proteins[order][np.unique(genes[order], return_index=True)[1]]

    def named(self, scope: Scope) -> pd.DataFrame:
        """`protein` and the symbols of its `genes`."""
        symbols = pd.Series(scope.symbols(self.genes), dtype="str").take(self._ends[1])
        symbols = symbols.set_axis(self._ends[0]).sort_values()
        joined = symbols.groupby(level=0).agg(", ".join).to_numpy()
        return pd.DataFrame({"protein": self.ids, "genes": joined})
