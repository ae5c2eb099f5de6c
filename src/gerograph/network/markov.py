"""Markov centrality, exactly, from the diagonal of the Laplacian's inverse.

Over half of the nodes of an interactome can be chosen so that no two touch. Those are eliminated
by hand, which leaves a dense Cholesky factor of the rest only, at a tenth of the cost.
"""

import numpy as np
from scipy import linalg, sparse
from scipy.sparse import csgraph
from threadpoolctl import threadpool_limits

from gerograph.arrays import Floats, Mask, ratio
from gerograph.memory import require_memory
from gerograph.network.local import degrees

_ROWS_AT_ONCE = 256


def markov(graph: sparse.csr_array) -> Floats:
    """1 over the mean first-passage time from the other nodes of the component.

    Walks on an island arrive at once, so the value is scaled by the component's share of the edges.
    """
    component = csgraph.connected_components(graph, directed=False)[1]

    def in_component(values: Floats) -> Floats:
        return np.asarray(np.bincount(component, values)[component], np.float64)

    degree, ones = degrees(graph), np.ones(graph.shape[0])
    # Earthing one node of each component makes the Laplacian invertible, and changes no time.
    earthed = degree.copy()
    earthed[np.unique(component, return_index=True)[1]] += 1
    with threadpool_limits(1):
        diagonal, products = _inverse(graph, earthed, np.column_stack([ones, degree]))
    by_ones, by_degree = products.T
    # With Z the inverse, time(i, j) = 2m (Z[j, j] - Z[i, j]) + (Z d)[i] - (Z d)[j].
    size = in_component(ones)
    times = in_component(degree) * (size * diagonal - by_ones)
    times += in_component(by_degree) - size * by_degree
    return ratio(size - 1, times) * in_component(degree) / max(graph.nnz, 1)


def _inverse(graph: sparse.csr_array, diagonal: Floats, right: Floats) -> tuple[Floats, Floats]:
    """The diagonal of (diag(`diagonal`) - graph)^-1, and that inverse's product with `right`."""
    apart = _independent_set(graph)
    rest = np.flatnonzero(~apart)
    require_memory(
        8 * (len(rest) + 4 * _ROWS_AT_ONCE) * len(rest),
        f"Markov centrality of {len(apart):,} genes",
        "Choose a smaller network with --network, or the family `centrality`.",
    )
    own = apart / diagonal
    # The inverse is diag(own) + spread S^-1 spread', where S is the Schur complement.
    spread = (sparse.diags_array(own) @ graph + sparse.eye_array(len(own))).tocsr()[:, rest]
    inverse_diagonal, products = own.copy(), own[:, None] * right
    if not len(rest):
        return inverse_diagonal, products
    rows = (sparse.diags_array(diagonal) - graph).tocsr()[rest]
    schur = np.empty((len(rest), len(rest)))
    for start in range(0, len(rest), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        (rows[part] @ spread).toarray(out=schur[part])
    factor = linalg.cholesky(schur.T, lower=True, overwrite_a=True, check_finite=False)
    root = linalg.lapack.dtrtri(factor, lower=True, overwrite_c=True)[0].T  # S^-1 = root root'
    for start in range(0, len(own), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        image = spread[part] @ root
        inverse_diagonal[part] += np.einsum("ij,ij->i", image, image)
    return inverse_diagonal, products + spread @ (root @ (root.T @ (spread.T @ right)))


def _independent_set(graph: sparse.csr_array) -> Mask:
    chosen = np.ones(graph.shape[0], bool)
    for node in np.argsort(degrees(graph), kind="stable"):
        if chosen[node]:
            chosen[graph.indices[graph.indptr[node] : graph.indptr[node + 1]]] = False
    return chosen
