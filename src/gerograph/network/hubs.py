"""mBPIs: which of the best-connected nodes each node touches."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.memory import require_memory


def hubs(graph: sparse.csr_array, m: int) -> Integers:
    """The `m` nodes of highest degree and any that tie with the last, highest first."""
    degree = np.diff(graph.indptr)
    ranked = np.argsort(-degree, kind="stable")[: np.count_nonzero(degree)]
    return np.asarray(ranked[degree[ranked] >= degree[ranked[:m]].min(initial=graph.nnz)])


def hub_neighbours(graph: sparse.csr_array, m: int) -> dict[str, Floats]:
    """A column of ones and zeros for each of `hubs`, named by the hub's node number."""
    chosen = hubs(graph, m)
    needed = 9 * len(chosen) * graph.shape[0]
    require_memory(needed, f"Columns for {len(chosen):,} hubs", "Ask for fewer hubs.")
    touches = graph[chosen].astype(bool).toarray().astype(np.float64)
    return dict(zip(map(str, chosen), touches, strict=True))
