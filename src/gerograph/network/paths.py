"""Measures from shortest paths, in which every edge has length 1.

Only pairs that a path joins count. A node with no edges gets 0 throughout.
"""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.memory import require_memory
from gerograph.network import sweeps
from gerograph.network.batches import Nodes, from_each, neighbour_lists
from gerograph.network.leaves import Folded
from gerograph.network.sampling import Sample, first_of_each
from gerograph.parallel import thread_count

_BYTES_PER_STEP = 16
_CACHE_LINE = 8  # floats
_RIM_ROUNDS = 4


def shortest_path_measures(
    graph: sparse.csr_array, most_sources: int | None = None, seed: int = 0
) -> dict[str, Floats]:
    """Of an undirected graph. Betweenness and stress are unnormalised, and count a pair once.

    In a component of over `most_sources` nodes, the sums are unbiased estimates, and the
    eccentricity is a lower bound.
    """
    folded = Folded.of(_unit_lengths(graph))
    sample = Sample.of(folded, most_sources, seed)
    totals = _sweep(folded.core, folded.mass, sample.drawn, count_paths=True)
    farthest = _with_the_rim(folded, sample, totals[sweeps.FARTHEST])
    totals = totals * sample.scale
    return {
        "betweenness": folded.through(totals[sweeps.BETWEENNESS]) / 2,
        "stress": folded.through(totals[sweeps.STRESS], totals[sweeps.OUTWARD]) / 2,
        "distance_sum": folded.distance_sums(totals[sweeps.DISTANCES]),
        "eccentricity": _eccentricity(folded, farthest),
        "reach": folded.reach,
    }


def eccentricity(graph: sparse.csr_array) -> dict[str, Floats]:
    folded = Folded.of(_unit_lengths(graph))
    farthest = _sweep(folded.core, folded.mass)[sweeps.FARTHEST]
    return {"eccentricity": _eccentricity(folded, farthest)}


def nodes_within(graph: sparse.csr_array, distance: int) -> Floats:
    """How many other nodes lie within this distance of each."""
    return np.asarray(_sweep(graph, np.ones(graph.shape[0]), deepest=distance)[sweeps.REACH])


def directed_betweenness(graph: sparse.csr_array) -> dict[str, Floats]:
    """Unnormalised. Each stored cell is an edge from its row to its column."""
    totals = _sweep(graph, np.ones(graph.shape[0]), count_paths=True)
    return {"betweenness": totals[sweeps.BETWEENNESS]}


def distance_sums(graph: sparse.csr_array, sources: Mask | None = None) -> dict[str, Floats]:
    """The sum of the distances to each node, and from how many others. Edges may be directed.

    With `sources`, the distance from v to u counts only if `sources[v, u]`.
    """
    if sources is not None and sources.shape != graph.shape:
        raise ValueError("`sources` needs a row and a column for each node")
    totals = _sweep(graph, np.ones(graph.shape[0]), pairs=sources)
    return {"distance_sum": totals[sweeps.DISTANCES], "reach": totals[sweeps.REACH]}


def _unit_lengths(graph: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((np.ones(graph.nnz), graph.indices, graph.indptr), graph.shape)


def _with_the_rim(folded: Folded, sample: Sample, farthest: Floats) -> Floats:
    """A node's farthest is one of a few on the rim, which a random sample misses."""
    waiting = sample.drawn == 0
    for _ in range(_RIM_ROUNDS):
        if not len(left := np.flatnonzero(waiting)):
            break
        remoteness = farthest[left] + (folded.leaves[left] > 0)
        rim = left[first_of_each(sample.component[left], -remoteness, sweeps.BITS)]
        found = _sweep(folded.core, folded.mass, np.bincount(rim, minlength=len(waiting)))
        farthest = np.maximum(farthest, found[sweeps.FARTHEST])
        waiting[rim] = False
    return farthest


def _eccentricity(folded: Folded, in_core: Floats) -> Floats:
    # The farthest node may be one of the anchor's own leaves.
    other_leaves = folded.leaves[folded.anchor] - folded.is_leaf
    farthest = np.maximum(in_core[folded.anchor], other_leaves > 0)
    return np.asarray(farthest + folded.is_leaf)


def _sweep(
    graph: sparse.csr_array,
    mass: Floats,
    drawn: Integers | None = None,
    count_paths: bool = False,
    deepest: int | None = None,
    pairs: Mask | None = None,
) -> Floats:
    size, masses = len(mass), mass.astype(np.int64)
    drawn = masses if drawn is None else drawn
    lists, levels = neighbour_lists(graph), size if deepest is None else deepest
    lanes = sweeps.LANES if count_paths else sweeps.BITS
    usual_room = (4 if count_paths else 1) * graph.nnz + 1
    require_memory(
        thread_count() * (_BYTES_PER_STEP * usual_room + 8 * 2 * sweeps.LANES * size),
        f"Shortest paths among {size:,} nodes",
        "Use a smaller network.",
    )

    def work(sources: Nodes, room: int = usual_room) -> Floats:
        steps, takers = np.empty((2, room), np.uint32), np.empty(room, np.uint64)
        totals, counts = np.zeros((len(sweeps.ROWS), size)), _aligned(2, size, sweeps.LANES)
        counted = np.full(size, ~np.uint64(0))
        for start in range(0, len(sources), lanes):
            batch = sources[start : start + lanes]
            if pairs is not None:
                sweeps.rows_as_bits(pairs, batch, counted)
            taken = sweeps.search(
                *lists, batch, counted, masses, drawn, levels, steps, takers, count_paths, totals
            )
            if taken < 0:
                return work(sources, 4 * room)
            if count_paths:
                sweeps.count_paths(batch, masses, drawn, steps, takers[:taken], counts, totals)
        return totals

    totals = np.zeros((len(sweeps.ROWS), size))
    order = _near_together(graph)
    for part in from_each(order[drawn[order] > 0], work, "Shortest paths"):
        farthest = np.maximum(totals[sweeps.FARTHEST], part[sweeps.FARTHEST])
        totals += part
        totals[sweeps.FARTHEST] = farthest
    return totals


def _aligned(*shape: int) -> Floats:
    """An empty array that starts on a cache line."""
    cells = np.empty(np.prod(shape) + _CACHE_LINE)
    skip = -cells.ctypes.data // cells.itemsize % _CACHE_LINE
    return cells[skip : skip - _CACHE_LINE].reshape(shape)


def _near_together(graph: sparse.csr_array) -> Integers:
    """The nodes, grouped by their first neighbour, and the groups by that one's."""
    first = np.arange(graph.shape[0])
    linked = np.diff(graph.indptr) > 0
    first[linked] = graph.indices[graph.indptr[:-1][linked]]
    return np.lexsort((first, first[first]))
