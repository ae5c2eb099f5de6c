"""Measures from the adjacency matrix's eigenvectors."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg
from threadpoolctl import threadpool_limits

from gerograph.arrays import Floats, Integers
from gerograph.parallel import in_parallel
from gerograph.progress import progress

LARGEST_DENSE = 300  # nodes
EIGENPAIRS = 48
TOLERANCE = 1e-9  # relative, for subgraph centrality
NOISE = 1e-16  # in a cell of an eigenvector
_WALKS_AT_ONCE = 32


def eigenvector(graph: sparse.csr_array) -> Floats:
    """The largest is 1. Only components with the largest eigenvalue get more than 0."""
    strength, values = graph.sum(axis=1), np.zeros(graph.shape[0])
    eigenvalue, best = np.zeros(graph.shape[0]), 0.0
    with threadpool_limits(1):
        for nodes in _components(graph):
            if strength[nodes].max() < best * (1 - TOLERANCE):
                continue  # no eigenvalue exceeds the largest strength
            top, vectors = _top_eigenpairs(graph[nodes][:, nodes], 1)
            values[nodes] = abs(vectors[:, -1]) / abs(vectors[:, -1]).max()
            eigenvalue[nodes], best = top[-1], max(best, top[-1])
    return np.where(eigenvalue >= best * (1 - TOLERANCE), values, 0)


def log_subgraph(graph: sparse.csr_array) -> Floats:
    """The log of the diagonal of exp(A), which itself overflows on dense networks."""
    values = np.zeros(graph.shape[0])
    with threadpool_limits(1):
        for nodes in _components(graph):
            values[nodes] = _log_subgraph(graph[nodes][:, nodes])
    return values


def _components(graph: sparse.csr_array) -> Iterator[Integers]:
    """Those with an edge, largest first."""
    labels = csgraph.connected_components(graph, directed=False)[1]
    groups = np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
    return (nodes for nodes in sorted(groups, key=len, reverse=True) if len(nodes) > 1)


def _top_eigenpairs(matrix: sparse.csr_array, count: int) -> tuple[Floats, Floats]:
    """Ascending. A small matrix gives all that it has."""
    if matrix.shape[0] <= LARGEST_DENSE:
        return np.linalg.eigh(matrix.toarray())
    values, vectors = linalg.eigsh(matrix, count, which="LA", rng=np.random.default_rng(0))
    return values, vectors


def _log_subgraph(graph: sparse.csr_array) -> Floats:
    """The top eigenpairs settle most nodes. Where they can't, closed walks are summed."""
    values, vectors = _top_eigenpairs(graph, EIGENPAIRS)
    top = values[-1]
    known = vectors**2 @ np.exp(values - top)
    left_out = np.exp(_next_eigenvalue(graph, values, vectors) - top)
    unsure = left_out + 2 * NOISE * np.sqrt(known) >= TOLERANCE * known
    logs = top + np.log(known, out=np.zeros(len(known)), where=~unsure)
    nodes = np.flatnonzero(unsure)
    batches = [nodes[i : i + _WALKS_AT_ONCE] for i in range(0, len(nodes), _WALKS_AT_ONCE)]
    if batches:
        with progress("Subgraph centrality", len(batches)) as advance:
            sums = in_parallel(lambda batch: _closed_walks(graph, batch, top), batches)
            for batch, found in zip(batches, sums, strict=True):
                logs[batch] = found
                advance(1)
    return np.asarray(logs)


def _next_eigenvalue(graph: sparse.csr_array, values: Floats, vectors: Floats) -> float:
    """Bounds the eigenvalues not found, which may include a repeat of one that was."""
    if len(values) == graph.shape[0]:
        return -np.inf
    rest = linalg.LinearOperator(
        graph.shape, lambda x: graph @ x - vectors @ (values * (x @ vectors)), dtype=float
    )
    found = linalg.eigsh(rest, 1, which="LA", tol=1e-3, rng=np.random.default_rng(1))[0]
    return float(1.01 * found[0])


def _closed_walks(graph: sparse.csr_array, nodes: Integers, top: float) -> Floats:
    """The log of the sum of A^k / k! on the diagonal. No term is negative, so none cancels."""
    walks = np.zeros((graph.shape[0], len(nodes)))
    walks[nodes, np.arange(len(nodes))] = 1
    even, total, length = np.zeros(len(nodes)), np.zeros(len(nodes)), 0
    while True:
        # `walks` holds unit vectors, and `even` the log of the term for `length`.
        longer = graph @ walks
        closing = np.einsum("ij,ij->j", walks, longer) / (length + 1)
        squares = np.einsum("ij,ij->j", longer, longer)
        growth = squares / ((length + 1) * (length + 2))
        total = np.logaddexp(total, even + np.log(closing + growth))
        even, length = even + np.log(growth), length + 2
        walks = np.multiply(longer, 1 / np.sqrt(squares), out=longer)
        shrink = top / (length + 1)  # the rest is less than a geometric series
        if shrink < 1 and (even - total).max() < np.log(TOLERANCE * (1 - shrink)):
            return total
