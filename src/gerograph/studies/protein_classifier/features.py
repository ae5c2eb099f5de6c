"""The paper's features, made from the graph, with a row per protein."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from gerograph.arrays import Integers, Mask
from gerograph.features import centrality, go, neighbour_labels
from gerograph.features.networks import network_of
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.studies.protein_classifier.proteins import Proteins

GO, DIRECT, RESTATING, COUNTS = "go", "direct", "restating", "neighbour-labels"


@dataclass(frozen=True)
class Columns:
    """Where each kind of feature is, when the blocks stand side by side."""

    go: Integers  # with ancestors
    direct: Integers
    restating: Integers  # direct terms that restate the label
    counts: Integers  # of known genes among a protein's partners
    measures: Integers  # all that is not GO: the counts too


@dataclass(frozen=True)
class Features:
    scope: Scope  # its networks are those of interactions
    coexpression: Scope | None
    proteins: Proteins
    with_centralities: bool  # they are slow, and no final model uses them

    @cached_property
    def fixed(self) -> list[Block]:
        scope = self.scope
        direct, terms = go.direct_annotations(scope, scope.without_evidence)
        every = Block(DIRECT, direct, terms.tolist(), terms.tolist(), is_membership=True)
        restates = terms.isin(scope.exclusions.terms)
        blocks = [
            *go.blocks(scope),
            every.with_columns(~restates),
            replace(every.with_columns(restates), name=RESTATING),
            *(centrality.blocks(scope) if self.with_centralities else []),
        ]
        return [self.proteins.block(block) for block in blocks]

    def given(self, positive: Mask) -> list[Block]:
        """The blocks that depend on labels, when these genes are the known ones."""
        known, blocks = self.scope.genes[positive].tolist(), []
        if self.scope.networks:
            [counts] = neighbour_labels.blocks(self.scope, known)
            ratios = sparse.csr_array(counts.matrix.toarray() / np.maximum(self._degrees, 1))
            titles = [f"share of {title}" for title in counts.titles]
            blocks += [counts, replace(counts, name="ratios", matrix=ratios, titles=titles)]
        if self.coexpression:
            [counts] = neighbour_labels.blocks(self.coexpression, known)
            blocks.append(replace(counts, name="coexpression"))
        return [self.proteins.block(block) for block in blocks]

    @cached_property
    def _degrees(self) -> Integers:
        networks = [network_of(self.scope, layer) for layer in self.scope.networks]
        # A gene that a network lacks is at -1, where a 0 is appended.
        degrees = [
            np.append(np.diff(n.adjacency.indptr), 0)[n.genes.get_indexer(self.scope.genes)]
            for n in networks
        ]
        return np.column_stack(degrees)


def columns_of(blocks: list[Block]) -> Columns:
    names = np.repeat([b.name for b in blocks], [len(b.features) for b in blocks])
    places = [np.flatnonzero(names == name) for name in (GO, DIRECT, RESTATING, COUNTS)]
    places.append(np.flatnonzero(~np.isin(names, (GO, DIRECT, RESTATING))))
    return Columns(*places)
