"""Shortest paths where edges have lengths: Brandes's algorithm on Dial's queue.

The queue's buckets are narrower than the shortest edge. So no node can improve another in its own
bucket, the nodes of a bucket may be settled in any order, and no heap is needed.
"""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.errors import GerographError
from gerograph.network.batches import Nodes, from_each, neighbour_lists
from gerograph.network.kernels import kernel
from gerograph.network.leaves import Folded
from gerograph.network.sampling import Sample

TIE = 1 + 1e-10  # lengths this close are equal: 1/3 + 1/6 must tie with 1/2
WIDEST_RANGE = 1e6  # the queue has a bucket for each shortest edge that fits in the longest


def weighted_path_measures(
    lengths: sparse.csr_array, most_sources: int | None = None, seed: int = 0
) -> dict[str, Floats]:
    """Of an undirected graph with positive lengths, as `shortest_path_measures` defines them."""
    shortest, longest = (lengths.data.min(), lengths.data.max()) if lengths.nnz else (1.0, 1.0)
    if longest > WIDEST_RANGE * shortest:
        raise GerographError(
            f"The weights differ by a factor of {longest / shortest:.3g}, and shortest paths "
            f"allow at most {WIDEST_RANGE:,.0f}."
        )
    folded, width = Folded.of(lengths), 0.999 * shortest
    starts, neighbours = neighbour_lists(folded.core)
    in_buckets, mass = folded.core.data / width, folded.mass
    sample = Sample.of(folded, most_sources, seed)
    ring = 1 << int(longest / width + 2).bit_length()

    def work(sources: Nodes) -> Floats:
        return _sweep(starts, neighbours, in_buckets, mass, sample.drawn, sources, ring)

    parts = from_each(np.flatnonzero(sample.drawn), work, "Weighted shortest paths")
    between, distances = sum(parts, np.zeros((2, len(mass)))) * sample.scale
    return {
        "betweenness": folded.through(between) / 2,
        "distance_sum": folded.distance_sums(distances * width),
        "reach": folded.reach,
    }


@kernel
def _sweep(
    starts: Nodes,
    neighbours: Nodes,
    lengths: Floats,
    mass: Floats,
    drawn: Integers,
    sources: Nodes,
    ring: int,
) -> Floats:
    size, one = len(mass), np.uint64(1)
    totals = np.zeros((2, size))
    distance, paths, onward = np.empty(size), np.empty(size), np.empty(size)
    # An offer is an edge that gave its head a distance no worse than it had then. Offer 0 is none.
    room = len(neighbours) + 3
    tails, heads = np.empty(room, np.uint32), np.empty(room, np.uint32)
    offered, earlier = np.empty(room), np.empty(room, np.uint32)
    latest = np.zeros(ring, np.uint32)  # with `earlier`, a linked list of offers for each bucket
    for source in sources:
        for node in range(size):
            distance[node], paths[node], onward[node] = np.inf, 0, 0
        distance[source] = offered[1] = 0
        heads[1], earlier[1], latest[0] = source, 0, 1
        made, bucket, waiting = np.uint64(2), 0, 1
        while waiting:
            offer, first = latest[bucket], made
            latest[bucket] = 0
            while offer:
                tail, here = heads[offer], offered[offer]
                offer = earlier[offer]
                waiting -= 1
                if here != distance[tail]:
                    continue
                for edge in range(starts[tail], starts[tail + 1]):
                    # Always written, and kept only if good: a branch could not be predicted.
                    head, there = neighbours[edge], here + lengths[edge]
                    tails[made], heads[made], offered[made] = tail, head, there
                    made += np.uint64(there <= distance[head] * TIE)
            for new in range(first, made):
                if offered[new] < distance[heads[new]]:
                    distance[heads[new]] = offered[new]
                    place = np.int64(offered[new]) & (ring - 1)
                    earlier[new], latest[place] = latest[place], new
                    waiting += 1
            bucket = (bucket + 1) & (ring - 1)

        # The offers that still stand are the edges of the shortest paths, nearest first.
        kept = np.uint64(0)
        for old in range(np.uint64(2), made):
            tail, head = tails[old], heads[old]
            tails[kept], heads[kept] = tail, head
            kept += np.uint64(offered[old] <= distance[head] * TIE)
        paths[source] = 1
        for step in range(kept):
            paths[heads[step]] += paths[tails[step]]
        for step in range(kept):
            tail, head = tails[kept - one - step], heads[kept - one - step]
            onward[tail] += mass[head] / paths[head] + onward[head]
        paths[source] = 0
        for node in range(size):
            if paths[node]:
                totals[0, node] += drawn[source] * paths[node] * onward[node]
                totals[1, node] += drawn[source] * distance[node]
    return totals
