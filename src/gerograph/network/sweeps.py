"""Breadth-first searches and Brandes's sums from a batch of sources at once.

Each source is one bit of a mask. Sources that lie close together take mostly the same steps, so a
step is listed once, with the mask of its takers, and vector sums count paths along it for all.
"""

import numpy as np
from numpy.typing import NDArray

from gerograph.arrays import Floats
from gerograph.network.batches import Nodes
from gerograph.network.kernels import kernel

Masks = NDArray[np.uint64]
LANES = 32  # sources in a batch that counts paths: with more, the counts leave the cache
BITS = 64
# The rows of `totals`. The first is a maximum over the sources, and the others are sums.
FARTHEST, REACH, DISTANCES, OUTWARD, BETWEENNESS, STRESS = range(6)


@kernel
def search(
    starts: Nodes,
    neighbours: Nodes,
    sources: Nodes,
    mass: Floats,
    deepest: int,
    steps: Nodes,
    takers: Masks,
    keep_steps: bool,
    totals: Floats,
) -> int:
    """Adds to the rows about distance. Returns how many steps it listed, or -1 if out of room."""
    size = len(mass)
    unseen, arriving = np.empty(size, np.uint64), np.zeros(size, np.uint64)
    unseen[:] = ~np.uint64(0)
    frontier, masks = np.empty(size + 1, np.uint32), np.empty(size, np.uint64)
    masses, with_leaves = np.zeros(BITS), np.uint64(0)
    for lane in range(len(sources)):
        source, bit = sources[lane], np.uint64(1) << np.uint64(lane)
        frontier[lane], masks[lane], masses[lane] = source, bit, mass[source]
        unseen[source] ^= bit
        if mass[source] > 1:
            with_leaves |= bit

    width, level, listed = len(sources), 0, np.uint64(0)
    while width and level < deepest:
        level += 1
        first = listed = listed if keep_steps else np.uint64(0)
        if len(takers) - first <= len(neighbours):
            return -1
        for place in range(width):
            tail, mask = frontier[place], masks[place]
            for edge in range(starts[tail], starts[tail + 1]):
                # Always written, and kept only if taken: a branch here could not be predicted.
                head = neighbours[edge]
                taken = mask & unseen[head]
                steps[0, listed], steps[1, listed], takers[listed] = tail, head, taken
                listed += np.uint64(taken != 0)
        width = 0
        for step in range(first, listed):
            head = frontier[width] = steps[1, step]
            width += arriving[head] == 0
            arriving[head] |= takers[step]
        for place in range(width):
            node = frontier[place]
            mask = masks[place] = arriving[node]
            unseen[node] ^= mask
            arriving[node] = 0
            arrived = 0
            for lane in range(len(sources)):
                arrived += int(masses[lane]) if mask >> np.uint64(lane) & np.uint64(1) else 0
            totals[REACH, node] += arrived
            totals[DISTANCES, node] += arrived * level
            farthest = level + (mask & with_leaves != 0)
            totals[FARTHEST, node] = max(totals[FARTHEST, node], farthest)
    return np.int64(listed)


@kernel
def _carry(values: Floats, origins: Nodes, ends: Nodes, takers: Masks) -> None:
    """Along each step in turn, adds its origin's row to its end's, in the lanes of its takers."""
    for step in range(len(takers)):
        add_masked(values, ends[step], origins[step], takers[step])


@kernel
def count_paths(
    sources: Nodes, mass: Floats, steps: Nodes, takers: Masks, work: Floats, totals: Floats
) -> None:
    """Adds to the rows about paths, from the steps that `search` listed."""
    paths, onward = work[0], work[1]
    tails, heads = steps[0, : len(takers)], steps[1, : len(takers)]
    masses = np.zeros(LANES)
    paths[:] = 0
    for lane in range(len(sources)):
        paths[sources[lane], lane] = 1
    _carry(paths, tails, heads, takers)
    for lane in range(len(sources)):
        paths[sources[lane], lane] = 0  # a source does not lie between itself and others
        masses[lane] = mass[sources[lane]]
    for row in (BETWEENNESS, STRESS):
        for node in range(len(mass)):
            for lane in range(LANES):
                onward[node, lane] = mass[node] / (
                    max(paths[node, lane], 1.0) if row == BETWEENNESS else 1.0
                )
        _carry(onward, heads[::-1], tails[::-1], takers[::-1])
        for node in range(len(mass)):
            through = outward = 0.0
            for lane in range(LANES):
                own = mass[node] / (max(paths[node, lane], 1.0) if row == BETWEENNESS else 1.0)
                outward += masses[lane] * paths[node, lane]
                through += masses[lane] * paths[node, lane] * (onward[node, lane] - own)
            totals[row, node] += through
            totals[OUTWARD, node] += outward / 2


@kernel
def add_masked(values, end, origin, mask):
    for lane in range(values.shape[1]):
        if mask >> np.uint64(lane) & np.uint64(1):
            values[end, lane] += values[origin, lane]
