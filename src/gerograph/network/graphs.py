"""The form in which every algorithm here takes an undirected graph."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from gerograph.arrays import Integers


def undirected(
    size: int, starts: ArrayLike, ends: ArrayLike, weights: ArrayLike = 1.0
) -> sparse.csr_array:
    """Symmetric, with sorted 32-bit indices and no loops. A repeat keeps its first weight."""
    low, high = (pick(starts, ends).astype(np.int64) for pick in (np.minimum, np.maximum))
    _, first = np.unique(low * size + high, return_index=True)
    kept = first[low[first] != high[first]]
    low, high = low[kept].astype(np.int32), high[kept].astype(np.int32)
    values = np.broadcast_to(np.asarray(weights, np.float64), np.shape(starts))[kept]
    places = (np.append(low, high), np.append(high, low))
    return sparse.csr_array((np.tile(values, 2), places), shape=(size, size))


def edge_ends(graph: sparse.csr_array) -> tuple[Integers, Integers]:
    """Each edge once, from its lower node to its higher, in sorted order."""
    starts = np.repeat(np.arange(graph.shape[0]), np.diff(graph.indptr))
    upward = starts < graph.indices
    return starts[upward], graph.indices[upward].astype(np.int64)
