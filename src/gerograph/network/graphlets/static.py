"""How often each node is in each orbit of the induced graphlets of up to four or five nodes."""

from functools import cache
from itertools import combinations

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.errors import GerographError
from gerograph.memory import require_memory
from gerograph.network.graphlets.catalogue import DEPENDENCIES, ORBITS
from gerograph.network.graphlets.five_nodes import row_words
from gerograph.network.graphlets.four_nodes import over_triangles
from gerograph.network.graphlets.limits import require_64_bits, require_time
from gerograph.network.graphlets.loose_counts import loose_counts
from gerograph.network.graphlets.ordered import OrderedGraph
from gerograph.network.graphs import undirected
from gerograph.parallel import thread_count

_ADVICE = "Count 15 orbits, or use a sparser network."


def orbit_counts(graph: sparse.csr_array, orbits: int = 15) -> Integers:
    """A row per node and a column per orbit. Weights are ignored."""
    if orbits not in (15, 73):
        raise GerographError(f"There are 15 orbits on four nodes and 73 on five, not {orbits}.")
    ordered = OrderedGraph.of(graph)
    counts = _loose(ordered, orbits)
    overlaps = _overlaps(orbits)
    # A loose count takes in only graphlets with fewer nodes, or as many nodes and more edges.
    for orbit in sorted(range(orbits), key=lambda o: (ORBITS[o].size, -len(ORBITS[o].edges))):
        for other in np.flatnonzero(overlaps[orbit]):
            if other != orbit:
                counts[orbit] -= overlaps[orbit, other] * counts[other]
        counts[orbit] //= overlaps[orbit, orbit]
    return counts.T[ordered.rank]


def graphlet_degree_centrality(counts: Integers) -> Floats:
    """With 15 orbits it is the first 15 terms of the sum over 73, with the same weights."""
    weights = 1 - np.log(DEPENDENCIES[: counts.shape[1]]) / np.log(len(DEPENDENCIES))
    # Not a matrix product, whose rounding could part two nodes with equal counts.
    return np.asarray((np.log1p(counts) * weights).sum(axis=1))


def _loose(graph: OrderedGraph, orbits: int) -> Integers:
    work = f"Counting {orbits} orbits"
    hub = graph.most_partners
    require_64_bits(hub ** (ORBITS[orbits - 1].size - 1), work, hub)
    arrays = 3 * orbits * graph.size + (6 if orbits == 15 else 22) * len(graph.ends)
    require_memory(8 * arrays, work, "Use a smaller network.")
    triangles = over_triangles(graph, np.ones_like(graph.ends))
    if orbits == 73:
        words = row_words(graph, triangles)
        rows = thread_count() * graph.size * int(words.max(initial=0))
        require_memory(8 * (arrays + rows), work, _ADVICE)
        require_time(_five_node_steps(graph, triangles, words), work, _ADVICE)
    return loose_counts(graph, triangles, orbits)


def _five_node_steps(graph: OrderedGraph, triangles: Integers, words: Integers) -> float:
    """Bounds for the paths of two steps, the pentagons and the four-cliques."""
    paths = graph.partner_sums(graph.degrees) @ (words + 4.0)
    above = graph.first[1:] - graph.upward
    pentagons = np.minimum(graph.partner_sums(graph.partner_sums(above)), above.sum())
    cliques = words[np.minimum(graph.starts, graph.ends)] @ triangles.astype(float) ** 2 / 6
    return float(paths + pentagons.sum(dtype=float) + cliques)


@cache
def _overlaps(orbits: int) -> Integers:
    """Cell (i, j) is what one occurrence of orbit j adds to the loose count of orbit i.

    It is measured on the graphlets themselves. Inclusion and exclusion over their parts leaves
    the ways that use every node.
    """
    edges: list[tuple[int, int]] = []
    roots, columns, signs = [], [], []
    size = 0
    for number, orbit in enumerate(ORBITS[:orbits]):
        others = [node for node in range(orbit.size) if node != orbit.root]
        for left_out in (part for k in range(len(others)) for part in combinations(others, k)):
            edges += [(size + a, size + b) for a, b in orbit.edges if not {a, b} & {*left_out}]
            roots.append(size + orbit.root)
            columns.append(number)
            signs.append((-1) ** len(left_out))
            size += orbit.size
    parts = OrderedGraph.of(undirected(size, *np.transpose(edges)))
    signed = sparse.csr_array((signs, (parts.rank[roots], columns)), shape=(size, orbits))
    return np.asarray(_loose(parts, orbits) @ signed)
