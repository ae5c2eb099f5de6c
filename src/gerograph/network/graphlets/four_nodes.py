"""Counts of triangles, squares and four-cliques, which meet each from one corner only."""

import numpy as np

from gerograph.arrays import Integers
from gerograph.network.graphlets.bits import count_bits
from gerograph.network.graphlets.ordered import TASKS, OrderedGraph
from gerograph.network.kernels import kernel
from gerograph.parallel import in_parallel


def over_triangles(graph: OrderedGraph, per_link: Integers) -> Integers:
    """For each link a>b, the sum of `per_link` over the links b>c that close a triangle."""
    sums = np.zeros_like(per_link)
    _over_triangles(*graph.arrays, graph.reverse, per_link, np.full(graph.size, -1), sums)
    return sums


def squares_and_cliques(graph: OrderedGraph) -> tuple[Integers, Integers]:
    """Per node: its four-cycles, with or without chords, and six times its four-cliques."""
    most_above = int((graph.first[1:] - graph.upward).max(initial=0))

    def count(task: int) -> Integers:
        counts = np.zeros((2, graph.size), np.int64)
        _squares(*graph.arrays, task, TASKS, np.zeros(graph.size, np.int64), counts[0])
        partners = np.zeros((most_above, most_above // 64 + 1), np.int64)
        _cliques(*graph.arrays, task, TASKS, np.full(graph.size, -1), partners, counts[1])
        return counts

    squares, cliques = np.sum(list(in_parallel(count, range(TASKS))), axis=0)
    return squares, cliques


@kernel
def _over_triangles(
    first: Integers,
    upward: Integers,
    ends: Integers,
    reverse: Integers,
    values: Integers,
    link_to: Integers,
    sums: Integers,
) -> None:
    for a in range(len(upward)):
        for ab in range(upward[a], first[a + 1]):
            link_to[ends[ab]] = ab
        for ab in range(upward[a], first[a + 1]):
            b = ends[ab]
            for bc in range(upward[b], first[b + 1]):
                ac = link_to[ends[bc]]
                if ac > ab:  # what earlier nodes left there is smaller
                    ba, ca, cb = reverse[ab], reverse[ac], reverse[bc]
                    sums[ab] += values[bc]
                    sums[ba] += values[ac]
                    sums[ac] += values[cb]
                    sums[ca] += values[ab]
                    sums[bc] += values[ca]
                    sums[cb] += values[ba]


@kernel
def _squares(
    first: Integers,
    upward: Integers,
    ends: Integers,
    task: int,
    tasks: int,
    paths: Integers,
    squares: Integers,
) -> None:
    """A square is two paths from its highest node to the opposite one."""
    for top in range(task, len(upward), tasks):
        for stage in range(3):  # count the paths, credit their pairs, clear
            for link in range(first[top], upward[top]):
                side = ends[link]
                pairs = 0
                for onward in range(first[side], first[side + 1]):
                    far = ends[onward]
                    if far >= top:
                        break
                    if stage == 0:
                        pairs += paths[far]
                        squares[far] += paths[far]
                        paths[far] += 1
                    elif stage == 1:
                        pairs += paths[far] - 1
                    else:
                        paths[far] = 0
                squares[top if stage == 0 else side] += pairs


@kernel
def _cliques(
    first: Integers,
    upward: Integers,
    ends: Integers,
    task: int,
    tasks: int,
    link_to: Integers,
    partners: Integers,
    cliques: Integers,
) -> None:
    """A clique is a triangle among its lowest node's partners, which are held as rows of bits."""
    for low in range(task, len(upward), tasks):
        start, above = upward[low], first[low + 1] - upward[low]
        words = above // 64 + 1
        for i in range(above):
            link_to[ends[start + i]] = start + i
            for word in range(words):
                partners[i, word] = 0
        for stage in range(2):  # fill the rows, intersect them
            for i in range(above):
                a = ends[start + i]
                for link in range(upward[a], first[a + 1]):
                    j = link_to[ends[link]] - start
                    if j < 0:
                        continue
                    if stage == 0:
                        partners[i, j >> 6] |= 1 << (j & 63)
                        partners[j, i >> 6] |= 1 << (i & 63)
                        continue
                    shared = 0
                    for word in range(words):
                        shared += count_bits(partners[i, word] & partners[j, word])
                    cliques[low] += 2 * shared
                    cliques[a] += 3 * shared
                    cliques[ends[link]] += 3 * shared
