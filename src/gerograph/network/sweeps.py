"""Breadth-first searches, and Brandes's sums, from a batch of sources at once.

Each source is one bit of a mask. Sources that lie close together take mostly the same steps, so a
step is listed once, with the mask of its takers, and vector sums count paths along it for all.
A node's `mass` is the number of nodes that it stands for: itself and its folded leaves.
`drawn` is how many of those are sources: all of them, unless the sources are a sample.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from gerograph.arrays import Floats, Integers, Mask
from gerograph.network.batches import Nodes
from gerograph.network.kernels import kernel

Masks = NDArray[np.uint64]
BITS = 64
LANES = 32  # sources in a batch that counts paths: with more, the counts leave the cache
# The rows of `totals`. The first is a maximum over the sources, and the others are sums.
ROWS = FARTHEST, REACH, DISTANCES, OUTWARD, BETWEENNESS, STRESS = range(6)


@kernel
def search(
    starts: Nodes,
    neighbours: Nodes,
    sources: Nodes,
    counted: Masks,
    mass: Integers,
    drawn: Integers,
    deepest: int,
    steps: Nodes,
    takers: Masks,
    keep_steps: bool,
    totals: Floats,
) -> np.int64:
    """Adds to the rows about distance, and lists steps. Returns how many, or -1 if out of room.

    `counted` has, for each node, the sources whose distance counts towards its totals.
    """
    size = len(mass)
    unseen, arriving = np.empty(size, np.uint64), np.empty(size, np.uint64)
    frontier, masks = np.empty(size + 1, np.uint32), np.empty(size, np.uint64)
    for node in range(size):
        unseen[node], arriving[node] = ~np.uint64(0), 0
    masses, with_leaves = np.empty(BITS, np.int64), np.uint64(0)
    for lane in range(len(sources)):
        source, bit = sources[lane], np.uint64(1) << np.uint64(lane)
        frontier[lane], masks[lane], masses[lane] = source, bit, drawn[source]
        unseen[source] ^= bit
        if mass[source] > 1:
            with_leaves |= bit

    width, level, listed = len(sources), 0, np.uint64(0)
    while width and level < deepest:
        level += 1
        first = listed = listed if keep_steps else np.uint64(0)
        for place in range(width):
            tail, mask = frontier[place], masks[place]
            if listed + starts[tail + 1] - starts[tail] >= len(takers):
                return np.int64(-1)
            for edge in range(starts[tail], starts[tail + 1]):
                # Always written, and kept only if taken: a branch could not be predicted.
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
            arriving[node] = arrived = 0
            mask &= counted[node]
            for lane in range(len(sources)):
                arrived += masses[lane] * np.int64(mask >> np.uint64(lane) & np.uint64(1))
            totals[REACH, node] += arrived
            totals[DISTANCES, node] += arrived * level
            farthest = level + (mask & with_leaves != 0)
            if farthest > totals[FARTHEST, node]:
                totals[FARTHEST, node] = farthest
    return np.int64(listed)


@kernel
def rows_as_bits(table: Mask, rows: Nodes, masks: Masks) -> None:
    """Sets the mask of each column to its cells in these rows."""
    for column in range(len(masks)):
        masks[column] = 0
    for lane in range(len(rows)):
        cells = table[rows[lane]]
        for column in range(len(masks)):
            masks[column] |= np.uint64(cells[column]) << np.uint64(lane)


@kernel
def count_paths(
    sources: Nodes,
    mass: Integers,
    drawn: Integers,
    steps: Nodes,
    takers: Masks,
    work: Floats,
    totals: Floats,
) -> None:
    """Adds to the rows about paths, from the steps that `search` listed."""
    paths, onward, masses = work[0], work[1], np.empty(LANES)
    for node in range(len(mass)):
        for lane in range(LANES):
            paths[node, lane] = masses[lane] = 0
    for lane in range(len(sources)):
        paths[sources[lane], lane], masses[lane] = 1, drawn[sources[lane]]
    for step in range(len(takers)):
        _add_lanes(paths, steps[1, step], steps[0, step], takers[step])
    for lane in range(len(sources)):
        paths[sources[lane], lane] = 0  # a source does not lie between itself and others

    for row in range(BETWEENNESS, STRESS + 1):
        for node in range(len(mass)):
            for lane in range(LANES):
                onward[node, lane] = _worth(row, mass[node], paths[node, lane])
        for step in range(len(takers) - 1, -1, -1):
            _add_lanes(onward, steps[0, step], steps[1, step], takers[step])
        for node in range(len(mass)):
            through = outward = 0.0
            for lane in range(LANES):
                arriving = masses[lane] * paths[node, lane]
                outward += arriving
                own = _worth(row, mass[node], paths[node, lane])
                through += arriving * (onward[node, lane] - own)
            totals[row, node] += through
            if row == STRESS:
                totals[OUTWARD, node] += outward


@kernel
def _worth(row: int, mass: int, paths: float) -> float:
    """What one path to a node counts for: in betweenness, all of them together count once."""
    return mass / paths if row == BETWEENNESS and paths > 1 else float(mass)


@intrinsic  # type: ignore[untyped-decorator]
def _add_lanes(_: Any, table: Any, to: Any, of: Any, mask: Any) -> Any:
    """`table[to, lane] += table[of, lane]` for each lane in `mask`. `table` is in C order.

    Written in LLVM's portable vector instructions, as the plain loop takes twice as long.
    """

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        row = ir.VectorType(ir.DoubleType(), LANES)
        cells = context.make_array(table)(context, builder, arguments[0]).data
        rows = builder.bitcast(cells, row.as_pointer())
        end, origin = (builder.gep(rows, [builder.zext(i, ir.IntType(64))]) for i in arguments[1:3])
        bits = builder.trunc(arguments[3], ir.IntType(LANES))
        chosen = builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES))
        added = builder.select(chosen, builder.load(origin, align=8), row(None))
        builder.store(builder.fadd(builder.load(end, align=8), added), end, align=8)

    return types.void(table, to, of, mask), emit
