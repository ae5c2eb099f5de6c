"""GO terms or pathways, ready to be tested against many lists of genes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from gerograph import cypher
from gerograph.features import go, pathways
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.features.settings import FeatureSettings
from gerograph.ml import enrichment
from gerograph.ml.blocks import Block
from gerograph.ml.statistics import false_discovery_rates
from gerograph.store.engines import Graph

NAMESPACES = ("biological_process", "molecular_function", "cellular_component", "other_terms")
LEAST_GENES = 3
Method = Literal["classic", "elim"]


@dataclass(frozen=True)
class Terms:
    """The universe, `genes`, is the part of the background that has any term of this source.

    Counting the rest would make every term look enriched among well-studied genes.
    """

    source: str
    genes: pd.Index
    names: pd.Series  # by term
    members: sparse.csr_array  # terms by genes
    graph: Graph | None  # to ask for the ancestors, if the terms have any

    @classmethod
    def of_go(
        cls,
        graph: Graph,
        taxon: int,
        background: pd.Index,
        namespaces: tuple[str, ...] = NAMESPACES,
        without_evidence: tuple[str, ...] = (),
        least_genes: int = LEAST_GENES,
    ) -> list[Self]:
        """One for each namespace."""
        settings = FeatureSettings(species=taxon, exclude_evidence=without_evidence)
        scope = Scope(graph, settings, background)
        [block] = go.blocks(scope)
        found = graph.engine.read(cypher.GO_TERMS).to_pandas().set_index("term")["namespace"]
        of_column = found.where(found.isin(NAMESPACES), NAMESPACES[-1])[block.features].to_numpy()
        return [
            cls._of(name, scope, block.with_columns(of_column == name), least_genes, graph)
            for name in namespaces
        ]

    @classmethod
    def of_pathways(
        cls,
        graph: Graph,
        taxon: int,
        background: pd.Index,
        collection: str,
        least_genes: int = LEAST_GENES,
    ) -> Self:
        scope = Scope(graph, FeatureSettings(species=taxon, collection=(collection,)), background)
        return cls._of(collection, scope, pathways.blocks(scope)[0], least_genes, None)

    @classmethod
    def _of(cls, source: str, scope: Scope, block: Block, least: int, graph: Graph | None) -> Self:
        annotated = np.diff(block.matrix.indptr) > 0
        block = block.with_columns(block.matrix.sum(axis=0) >= least)
        names = pd.Series(block.titles, pd.Index(block.features, dtype="str"), dtype="str")
        return cls(source, scope.genes[annotated], names, block.matrix[annotated].T.tocsr(), graph)

    def test(self, genes: pd.Index, method: Method = "classic") -> pd.DataFrame:
        """A row per term, in the order of `names`. Pathways are always tested plainly."""
        chosen = self.genes.isin(genes)
        if method == "elim" and self.graph and len(self.names):
            p_values = enrichment.elim(self.members, self._within, chosen)
        else:
            p_values = enrichment.classic(self.members, chosen)
        hits, sizes = self.members[:, chosen], np.diff(self.members.indptr)
        lists = pa.ListArray.from_arrays(
            hits.indptr, pa.array(self.genes[chosen].tolist(), pa.string()).take(hits.indices)
        )
        return pd.DataFrame(
            {
                "source": self.source,
                "term": self.names.index,
                "name": self.names.array,
                "hits": np.diff(hits.indptr),
                "tested": chosen.sum(),
                "size": sizes,
                "universe": len(chosen),
                "p": p_values,
                "fdr": false_discovery_rates(p_values),
                "genes": pd.arrays.ArrowExtensionArray(lists),
            }
        )

    @cached_property
    def _within(self) -> sparse.csr_array:
        assert self.graph is not None
        terms = self.names.index
        found = self.graph.engine.read(cypher.GO_ANCESTORS, terms=terms.tolist())
        within, ancestors = membership_matrix(terms, found["term"], found["ancestors"])
        return within[:, ancestors.get_indexer(terms)]
