"""`partner-go`: which broad GO terms are common among a gene and its partners, in all networks."""

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.features import adjacency, go
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block

WEIGHT = 0.55
MOST_TERMS = 64
SHARES = (1 / 40, 1 / 2)  # of the annotated genes, that a broad term has
MOST_OVERLAP = 0.3  # Jaccard
_MOST_CANDIDATES = 800


def blocks(scope: Scope) -> list[Block]:
    [annotations] = go.blocks(scope)
    broad = annotations.with_columns(_broad_terms(annotations.matrix))
    links, outsiders = _links(scope)
    terms = np.vstack([broad.matrix.toarray(), _terms_of(scope, outsiders, broad.features)])
    counts, sizes = links @ terms, links.sum(axis=1)
    excess = counts / sizes[:, None] - counts.sum(axis=0) / sizes.sum()
    excess *= np.log(len(scope.genes) / broad.matrix.sum(axis=0))
    # A hub's partners are nearly average, so only the direction is kept.
    lengths = np.linalg.norm(excess, axis=1, keepdims=True)
    matrix = sparse.csr_array(excess / np.where(lengths > 0, lengths, 1))
    titles = [f"partners with {title}" for title in broad.titles]
    return [Block("partner-go", matrix, broad.features, titles, False, WEIGHT, is_scaled=True)]


def _broad_terms(annotations: sparse.csr_array) -> np.ndarray:
    """From the largest down, each term that is not much like one that was taken."""
    sizes = annotations.sum(axis=0)
    least, most = np.multiply(SHARES, np.count_nonzero(np.diff(annotations.indptr)))
    by_size = np.argsort(-sizes, kind="stable")
    candidates = by_size[(sizes[by_size] >= least) & (sizes[by_size] <= most)][:_MOST_CANDIDATES]
    members = annotations[:, candidates]
    by_term = members.T.tocsr()
    is_open, taken = np.ones(len(candidates), bool), np.zeros(len(sizes), bool)
    while is_open.any() and taken.sum() < MOST_TERMS:
        term = candidates[place := is_open.argmax()]
        taken[term] = True
        shared = by_term @ by_term[[place]].toarray()[0]
        is_open &= shared < MOST_OVERLAP * (sizes[candidates] + sizes[term] - shared)
    return taken


def _links(scope: Scope) -> tuple[sparse.csr_array, pd.Index]:
    """To itself and its partners. The columns are the scope's genes, then the others given."""
    networks = adjacency.blocks(scope)
    partners = pd.Index([gene for block in networks for gene in block.features], dtype="str")
    outsiders = partners.difference(scope.genes)
    everyone = scope.genes.append(outsiders)
    links = sparse.eye_array(len(scope.genes), len(everyone), format="csr")
    for block in networks:
        matrix = block.matrix
        columns = everyone.get_indexer(block.features)[matrix.indices]
        links += sparse.csr_array((matrix.data, columns, matrix.indptr), links.shape)
    return links.sign(), outsiders


def _terms_of(scope: Scope, genes: pd.Index, terms: list[str]) -> Floats:
    found = go.of_other_genes(scope, genes)
    found = found.with_columns(pd.Index(found.features).isin(terms))
    table = pd.DataFrame(found.matrix.toarray(), columns=found.features)
    return np.asarray(table.reindex(columns=terms, fill_value=0), np.float64)
