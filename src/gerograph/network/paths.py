"""Measures from shortest paths, in which every edge has length 1.

Only pairs that a path joins count. A node with no edges gets 0 throughout.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gerograph.arrays import Floats, Mask
from gerograph.errors import GerographError
from gerograph.memory import require_memory
from gerograph.network import sweeps
from gerograph.network.batches import SOURCES_PER_TASK, Nodes, from_each, neighbour_lists
from gerograph.network.leaves import Folded
from gerograph.parallel import thread_count


def shortest_path_measures(graph: sparse.csr_array) -> dict[str, Floats]:
    """Of an undirected graph. Betweenness and stress are unnormalised, and count a pair once."""
    folded = Folded.of(_unit_lengths(graph))
    totals = _sweep(folded.core, folded.mass, count_paths=True)
    return {
        "betweenness": folded.through(totals[sweeps.BETWEENNESS]) / 2,
        "stress": folded.through(totals[sweeps.STRESS], totals[sweeps.OUTWARD]) / 2,
        "distance_sum": folded.distance_sums(totals[sweeps.DISTANCES]),
        "eccentricity": _eccentricity(folded, totals),
        "reach": folded.reach,
    }


def eccentricity(graph: sparse.csr_array) -> dict[str, Floats]:
    folded = Folded.of(_unit_lengths(graph))
    return {"eccentricity": _eccentricity(folded, _sweep(folded.core, folded.mass))}


def nodes_within(graph: sparse.csr_array, distance: int) -> Floats:
    """How many other nodes lie within this distance of each."""
    return np.asarray(_sweep(graph, np.ones(graph.shape[0]), deepest=distance)[sweeps.REACH])


def directed_betweenness(graph: sparse.csr_array) -> dict[str, Floats]:
    """Unnormalised. Each stored cell is an edge from its row to its column."""
    totals = _sweep(_unit_lengths(graph), np.ones(graph.shape[0]), count_paths=True)
    return {"betweenness": totals[sweeps.BETWEENNESS]}


def distance_sums(graph: sparse.csr_array, sources: Mask | None = None) -> dict[str, Floats]:
    """The sum of the distances to each node, and from how many others. Edges may be directed.

    With `sources`, the distance from v to u counts only if `sources[v, u]`.
    """
    size = graph.shape[0]
    if sources is None:
        totals = _sweep(graph, np.ones(size))
        return {"distance_sum": totals[sweeps.DISTANCES], "reach": totals[sweeps.REACH]}
    sums, reach = np.zeros((2, size))
    for start in range(0, size, SOURCES_PER_TASK):
        rows = np.arange(size)[start : start + SOURCES_PER_TASK]
        distances = csgraph.dijkstra(graph, indices=rows, unweighted=True)
        counted = sources[rows] & (distances > 0) & np.isfinite(distances)
        sums += distances.sum(axis=0, where=counted)
        reach += counted.sum(axis=0)
    return {"distance_sum": sums, "reach": reach}


def _unit_lengths(graph: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((np.ones(graph.nnz), graph.indices, graph.indptr), graph.shape)


def _eccentricity(folded: Folded, totals: Floats) -> Floats:
    # The farthest node may be one of the anchor's own leaves.
    other_leaves = folded.leaves[folded.anchor] - folded.is_leaf
    farthest = np.maximum(totals[sweeps.FARTHEST][folded.anchor], other_leaves > 0)
    return np.asarray(farthest + folded.is_leaf)


def _sweep(
    graph: sparse.csr_array, mass: Floats, count_paths: bool = False, deepest: int | None = None
) -> Floats:
    size = len(mass)
    starts, neighbours = neighbour_lists(graph)
    lanes = sweeps.LANES if count_paths else sweeps.BITS
    levels = size if deepest is None else deepest

    def work(sources: Nodes) -> Floats:
        totals, counts = np.zeros((6, size)), np.empty((2, size, lanes))
        room = 4 * graph.nnz + 1
        steps, takers = np.empty((2, room), np.uint32), np.empty(room, np.uint64)
        for start in range(0, len(sources), lanes):
            batch = sources[start : start + lanes]
            while True:
                found = np.zeros((6, size))
                listed = sweeps.search(
                    starts, neighbours, batch, mass, levels, steps, takers, count_paths, found
                )
                if listed >= 0:
                    break
                room *= 2
                steps, takers = np.empty((2, room), np.uint32), np.empty(room, np.uint64)
            if count_paths:
                sweeps.count_paths(batch, mass, steps, takers[:listed], counts, found)
            _merge(totals, found)
        return totals

    totals = np.zeros((6, size))
    for part in from_each(_near_together(graph), work, "Shortest paths"):
        _merge(totals, part)
    return totals


def _merge(totals, part):
    totals[0] = np.maximum(totals[0], part[0])
    totals[1:] += part[1:]


def _near_together(graph):
    """The nodes, grouped by their first neighbour, and the groups by that one's."""
    first = np.arange(graph.shape[0])
    linked = np.diff(graph.indptr) > 0
    first[linked] = graph.indices[graph.indptr[:-1][linked]]
    return np.lexsort((first, first[first]))
