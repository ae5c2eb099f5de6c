"""Eigenvector centrality."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg
from threadpoolctl import threadpool_limits

from gerograph.arrays import Floats, Integers
from gerograph.errors import GerographError

LARGEST_DENSE = 200  # nodes
_NEARLY_ONE = 1 - 1e-9
_MOST_RESTARTS = 3000  # an interactome needs under 10


def eigenvector(graph: sparse.csr_array) -> Floats:
    """The largest is 1. Only components with the largest eigenvalue get more than 0."""
    strength, values = graph.sum(axis=1), np.zeros(graph.shape[0])
    eigenvalue, best = np.zeros(graph.shape[0]), 0.0
    with threadpool_limits(1):
        for nodes in linked_components(graph):
            if strength[nodes].max() < best * _NEARLY_ONE:
                continue  # no eigenvalue exceeds the largest strength
            top, vector = _leading(graph[nodes][:, nodes])
            values[nodes], eigenvalue[nodes], best = vector / vector.max(), top, max(best, top)
    return np.where(eigenvalue >= best * _NEARLY_ONE, values, 0)


def linked_components(graph: sparse.csr_array) -> Iterator[Integers]:
    """The nodes of each component that has an edge, largest first."""
    labels = csgraph.connected_components(graph, directed=False)[1]
    groups = np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
    return (nodes for nodes in sorted(groups, key=len, reverse=True) if len(nodes) > 1)


def _leading(graph: sparse.csr_array) -> tuple[float, Floats]:
    if graph.shape[0] <= LARGEST_DENSE:
        values, vectors = np.linalg.eigh(graph.toarray())
    else:
        start = np.ones(graph.shape[0])
        try:
            values, vectors = linalg.eigsh(
                graph, 1, which="LA", v0=start, maxiter=_MOST_RESTARTS, rng=0
            )
        except linalg.ArpackNoConvergence:
            raise GerographError(
                "Eigenvector centrality does not converge on this network: its two largest "
                "eigenvalues are nearly equal, as in a long chain."
            ) from None
    return values[-1], abs(vectors[:, -1])
