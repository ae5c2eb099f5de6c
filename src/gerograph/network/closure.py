"""The transitive closure of a directed graph."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse


def reachable_pairs(
    starts: NDArray[np.intp], ends: NDArray[np.intp], size: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each node with itself and with every node that it reaches."""
    step = sparse.csr_array((np.ones(len(starts), bool), (starts, ends)), shape=(size, size))
    reached = frontier = sparse.eye_array(size, dtype=bool, format="csr")
    while frontier.nnz:
        frontier = (frontier @ step) > reached
        reached = reached + frontier
    rows, columns = reached.nonzero()
    return rows, columns
