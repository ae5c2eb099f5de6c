"""Measures of a directed graph, in which each stored cell is an edge from its row to its column."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csgraph

from gerograph.arrays import Floats, Integers, Mask, ratio
from gerograph.memory import require_memory
from gerograph.network.closure import reachable_pairs


def directed(size: int, starts: ArrayLike, ends: ArrayLike) -> sparse.csr_array:
    """Of ones, with sorted 32-bit indices and neither loops nor parallel edges."""
    starts, ends = np.asarray(starts, np.int32), np.asarray(ends, np.int32)
    kept = starts != ends
    graph = sparse.csr_array((np.ones(kept.sum()), (starts[kept], ends[kept])), (size, size))
    graph.data[:] = 1
    return graph


def reaching(graph: sparse.csr_array, node: int) -> Integers:
    """In order, the nodes from which a path leads to `node`, itself included."""
    found = csgraph.breadth_first_order(graph.T, node, return_predecessors=False)
    return np.sort(np.asarray(found, np.int64))


def reachability(graph: sparse.csr_array, first: int) -> Mask:
    """Among the `first` nodes, whether a path leads from the row to another node, the column."""
    count, component = csgraph.connected_components(graph, connection="strong")
    require_memory(
        2 * first**2 + 10 * count**2,
        f"Reachability among {graph.shape[0]:,} nodes",
        "Use a smaller network.",
    )
    starts, ends = graph.nonzero()
    between = np.zeros((count, count), bool)
    between[reachable_pairs(component[starts], component[ends], count)] = True
    reached: Mask = between.take(component[:first], axis=1)[component[:first]]
    np.fill_diagonal(reached, False)
    return reached


def bridging_coefficient(graph: sparse.csr_array) -> Floats:
    """TENET's: over a node's neighbours, their out-degree per other edge, over its own degree."""
    outward = graph.sum(axis=1)
    degree = outward + graph.sum(axis=0)
    onward = ratio(outward, np.maximum(degree - 1, 0))
    return ratio(graph.maximum(graph.T) @ onward, degree)


def directed_clustering(graph: sparse.csr_array) -> dict[str, Floats]:
    """Fagiolo's four kinds of triangle, each over the number that a node could have."""
    back = graph.T.tocsr()
    outward, inward = graph.sum(axis=1), graph.sum(axis=0)
    require_memory(
        16 * min(graph.shape[0] ** 2, inward @ np.maximum(inward, outward)),
        "Counting directed triangles",
        "Use a smaller network.",
    )
    through = inward * outward - (graph * back).sum(axis=1)
    two_steps = graph @ graph
    short_cuts = two_steps * graph
    return {
        "in_clustering": ratio(short_cuts.sum(axis=0), inward * (inward - 1)),
        "out_clustering": ratio(short_cuts.sum(axis=1), outward * (outward - 1)),
        "cycle_clustering": ratio((two_steps * back).sum(axis=1), through),
        "middleman_clustering": ratio(((graph @ back) * back).sum(axis=1), through),
    }
