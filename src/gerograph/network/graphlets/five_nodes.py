"""The five-node shapes that don't split into smaller ones, from paths of two steps.

For a root, each node within two steps gets a row of bits: the root's partners that it touches.
The partners that three nodes share are then one AND, and no set of five nodes is ever visited.
"""

from typing import NamedTuple

import numpy as np

from gerograph.arrays import Integers
from gerograph.network.graphlets.bits import count_bits, lowest_bit
from gerograph.network.graphlets.ordered import TASKS, OrderedGraph
from gerograph.network.kernels import kernel
from gerograph.parallel import in_parallel


class TwoStepSums(NamedTuple):
    """Per link root>side, sums over the partners `far` of `side`.

    `paths` counts the partners that root and far share, `shared` those of all three nodes, and
    `triangles` those of side and far.
    """

    paths: Integers
    paths_squared: Integers
    paths_by_degree: Integers
    paths_by_triangles: Integers
    paths_by_shared: Integers
    shared_squared: Integers
    shared_by_triangles: Integers
    diamonds: Integers  # with root and far as their tips
    # These three take only a far that is the root's partner too.
    cliques: Integers
    cliques_squared: Integers
    cliques_by_triangles: Integers
    # These take each triangle whose lowest node is the root, if side is a partner of all three.
    apexes: Integers  # the nodes that are so
    linked_apexes: Integers  # those of them that are side's partners


def two_step_sums(graph: OrderedGraph, triangles: Integers) -> tuple[TwoStepSums, Integers]:
    """With each node's closed walks of five steps. `triangles` is per link."""
    sums = np.zeros((len(TwoStepSums._fields), len(graph.ends)), np.int64)
    pentagons = np.zeros(graph.size, np.int64)
    words = row_words(graph, triangles)

    def count(task: int) -> None:
        rows = np.zeros(graph.size * int(words.max(initial=0)), np.int64)
        scratch = np.zeros((6, graph.size + 1), np.int64)
        _sweep(*graph.arrays, triangles, words, task, TASKS, rows, scratch, sums, pentagons)

    list(in_parallel(count, range(TASKS)))
    return TwoStepSums(*sums), pentagons


def row_words(graph: OrderedGraph, triangles: Integers) -> Integers:
    """Per root. Only the partners that are in a triangle with it need a bit."""
    return (graph.node_sums(np.sign(triangles)) + 63) // 64


@kernel
def _sweep(
    first: Integers,
    upward: Integers,
    ends: Integers,
    triangles: Integers,
    words: Integers,
    task: int,
    tasks: int,
    rows: Integers,
    scratch: Integers,
    sums: Integers,
    pentagons: Integers,
) -> None:
    paths, diamonds, reached = scratch[0], scratch[1], scratch[2]
    partner_of, link_of_bit, used = scratch[3], scratch[4], scratch[5]
    for root in range(task, len(upward), tasks):
        width = words[root]
        found = bit = 0
        for link in range(first[root], first[root + 1]):
            side = ends[link]
            partner_of[side] = root + 1
            for onward in range(first[side], first[side + 1]):
                far = ends[onward]
                reached[found] = far
                found += paths[far] == 0
                paths[far] += 1
                if triangles[link]:
                    rows[far * width + (bit >> 6)] |= 1 << (bit & 63)
            link_of_bit[bit] = link
            bit += triangles[link] > 0

        for link in range(first[root], first[root + 1]):
            side = ends[link]
            filled = 0
            for word in range(width):
                used[filled] = word
                filled += rows[side * width + word] != 0
            plain = squared = by_degree = by_triangles = by_shared = wheels = fans = 0
            for onward in range(first[side], first[side + 1]):
                far = ends[onward]
                count = paths[far]
                plain += count
                squared += count * count
                by_degree += count * (first[far + 1] - first[far])
                by_triangles += count * triangles[onward]
                shared = 0
                for i in range(filled):
                    shared += count_bits(rows[side * width + used[i]] & rows[far * width + used[i]])
                by_shared += shared * count
                wheels += shared * shared
                fans += shared * triangles[onward]
                diamonds[far] += shared
                if partner_of[far] != root + 1:
                    continue
                sums[8, link] += shared
                sums[9, link] += shared * shared
                sums[10, link] += shared * triangles[onward]
                if not root < side < far:
                    continue
                for i in range(filled):
                    apexes = rows[side * width + used[i]] & rows[far * width + used[i]]
                    while apexes:
                        to_apex = link_of_bit[used[i] * 64 + lowest_bit(apexes)]
                        apexes &= apexes - 1
                        apex = ends[to_apex]
                        linked = 0
                        for j in range(filled):
                            both = rows[side * width + used[j]] & rows[far * width + used[j]]
                            linked += count_bits(both & rows[apex * width + used[j]])
                        sums[11, to_apex] += shared
                        sums[12, to_apex] += linked
            sums[0, link], sums[1, link], sums[2, link] = plain, squared, by_degree
            sums[3, link], sums[4, link] = by_triangles, by_shared
            sums[5, link], sums[6, link] = wheels, fans

        for link in range(first[root], first[root + 1]):
            total = 0
            for onward in range(first[ends[link]], first[ends[link] + 1]):
                total += diamonds[ends[onward]]
            sums[7, link] = total

        # A closed walk of five steps is an edge, and a path from the root to each of its ends.
        for i in range(found):
            far = reached[i]
            total = 0
            for onward in range(upward[far], first[far + 1]):
                total += paths[ends[onward]]
            pentagons[root] += 2 * paths[far] * total
        for i in range(found):
            far = reached[i]
            paths[far] = diamonds[far] = 0
            for word in range(width):
                rows[far * width + word] = 0
