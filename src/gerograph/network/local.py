"""Measures of a node's surroundings. They ignore weights, and give 0 where they are undefined."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask, ratio
from gerograph.network.batches import Nodes, neighbour_lists
from gerograph.network.kernels import kernel
from gerograph.network.paths import nodes_within


def degrees(graph: sparse.csr_array) -> Floats:
    return np.asarray(np.diff(graph.indptr), np.float64)


def edge_sums(graph: sparse.csr_array, per_edge: Floats | Mask) -> Floats:
    """Each node's sum of values that follow `graph.indices`."""
    return np.bincount(_rows(graph), per_edge, graph.shape[0]).astype(np.float64)


def neighbour_sums(graph: sparse.csr_array, per_node: Floats) -> Floats:
    return edge_sums(graph, per_node[graph.indices])


def triangles_per_edge(graph: sparse.csr_array) -> Floats:
    """In the order of `graph.indices`."""
    return _link_neighbours(*neighbour_lists(graph))[0]


def core_numbers(graph: sparse.csr_array) -> dict[str, Floats]:
    return {"k_core": _peel(*neighbour_lists(graph), degrees(graph))}


def clustering(graph: sparse.csr_array) -> dict[str, Floats]:
    degree = degrees(graph)
    return {"clustering": ratio(edge_sums(graph, triangles_per_edge(graph)), degree * (degree - 1))}


def topological_coefficient(graph: sparse.csr_array) -> Floats:
    """The mean number of neighbours shared with the nodes that share any, over the degree.

    A direct edge to such a node counts as one more.
    """
    degree = degrees(graph)
    partners_sharing = edge_sums(graph, triangles_per_edge(graph) > 0)
    sharing = nodes_within(graph, 2) - degree + partners_sharing
    return ratio(neighbour_sums(graph, degree - 1) + partners_sharing, sharing * degree)


def largest_neighbour_component(graph: sparse.csr_array) -> Floats:
    return _link_neighbours(*neighbour_lists(graph))[1]


def leverage(graph: sparse.csr_array) -> Floats:
    degree = degrees(graph)
    own, other = degree[_rows(graph)], degree[graph.indices]
    return ratio(edge_sums(graph, (own - other) / (own + other)), degree)


def lobby(graph: sparse.csr_array) -> Floats:
    """The h-index of the neighbours' degrees."""
    rows, other = _rows(graph), degrees(graph)[graph.indices]
    descending = other[np.lexsort((-other, rows))]
    return edge_sums(graph, descending > np.arange(graph.nnz) - graph.indptr[rows])


def _rows(graph: sparse.csr_array) -> Integers:
    return np.repeat(np.arange(graph.shape[0]), np.diff(graph.indptr))


@kernel
def _peel(starts: Nodes, neighbours: Nodes, left: Floats) -> Floats:
    """Strips nodes, fewest edges first. `left` starts as the degrees and ends as core numbers."""
    queue = np.empty(len(left), np.uint32)
    queued = stripped = level = 0
    while stripped < len(left):
        for node in range(len(left)):
            if left[node] == level:
                queue[queued] = node
                queued += 1
        while stripped < queued:
            stripping = queue[stripped]
            stripped += 1
            for edge in range(starts[stripping], starts[stripping + 1]):
                other = neighbours[edge]
                if left[other] > level:
                    left[other] -= 1
                    if left[other] == level:
                        queue[queued] = other
                        queued += 1
        level += 1
    return left


@kernel
def _link_neighbours(starts: Nodes, neighbours: Nodes) -> tuple[Floats, Floats]:
    """Searches the graph among each node's neighbours: its degrees and its largest component."""
    size = len(starts) - 1
    triangles, largest = np.zeros(len(neighbours)), np.zeros(size)
    beside, waiting = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
    edge_to, queue = np.empty(size, np.uint32), np.empty(size + 1, np.uint32)
    for node in range(size):
        own_edges = range(starts[node], starts[node + 1])
        for edge in own_edges:
            beside[neighbours[edge]] = waiting[neighbours[edge]] = 1
            edge_to[neighbours[edge]] = edge
        for edge in own_edges:
            queue[0] = neighbours[edge]
            searched, found = 0, np.int64(waiting[queue[0]])
            waiting[queue[0]] = 0
            while searched < found:
                member, shared = queue[searched], 0
                searched += 1
                for onward in range(starts[member], starts[member + 1]):
                    other = neighbours[onward]
                    shared += beside[other]
                    if waiting[other]:
                        waiting[other] = 0
                        queue[found] = other
                        found += 1
                triangles[edge_to[member]] = shared
            if found > largest[node]:
                largest[node] = found
        for edge in own_edges:
            beside[neighbours[edge]] = 0
    return triangles, largest
