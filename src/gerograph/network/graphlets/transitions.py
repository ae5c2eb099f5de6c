"""GoT: how often each node moves from one four-node orbit to another between two snapshots."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, permutations, product

import numpy as np
from scipy import sparse

from gerograph.arrays import Integers
from gerograph.network.graphlets.catalogue import ORBITS
from gerograph.network.graphlets.limits import require_time
from gerograph.network.graphlets.snapshots import History, four_node_trees
from gerograph.network.kernels import kernel
from gerograph.parallel import in_parallel

FOUR_NODE_ORBITS = range(4, 15)
TRANSITIONS = tuple(product(FOUR_NODE_ORBITS, repeat=2))
_PAIRS = ((0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 3))


def orbit_transitions(snapshots: Sequence[sparse.csr_array]) -> Integers:
    """A row per node and a column for each of `TRANSITIONS`, summed over consecutive snapshots."""
    steps = 4 * sum(map(four_node_trees, snapshots[:-1]))
    require_time(steps, "Counting orbit transitions", "Use sparser snapshots.")
    columns, shape = _columns(), (snapshots[0].shape[0], len(TRANSITIONS))

    def count(pair: Sequence[sparse.csr_array]) -> Integers:
        counts = np.zeros(shape, np.int64)
        _count(*History.of(pair), columns, counts)
        return counts

    return sum(in_parallel(count, pairwise(snapshots)), np.zeros(shape, np.int64))


@cache
def _columns() -> Integers:
    """For four nodes, each one's column, or -1 if they are ever disconnected.

    The row's number has two bits, before and after, for each of `_PAIRS`.
    """
    orbit_of = np.full((2 ** len(_PAIRS), 4), -1)
    for place, number in enumerate(FOUR_NODE_ORBITS):
        for names in permutations(range(4)):
            edges = [{names[a], names[b]} for a, b in ORBITS[number].edges]
            code = sum(1 << bit for bit, pair in enumerate(_PAIRS) if set(pair) in edges)
            orbit_of[code, names[ORBITS[number].root]] = place
    codes, bits = np.arange(4 ** len(_PAIRS))[:, None], np.arange(len(_PAIRS))
    before, after = (orbit_of[((codes >> 2 * bits + k) & 1) @ (1 << bits)] for k in (0, 1))
    return np.where((before < 0) | (after < 0), -1, before * len(FOUR_NODE_ORBITS) + after)


@kernel
def _count(
    first: Integers, ends: Integers, present: Integers, columns: Integers, counts: Integers
) -> None:
    """Meets each set that is connected in the first snapshot once, from its lowest node (ESU)."""
    size = len(first) - 1
    ties = np.zeros(size, np.int64)  # two bits for each of a, b and c
    waiting = np.zeros(size, np.int64)
    for a in range(size):
        of_a = _enter(first, ends, present, a, a, 0, ties, waiting, 0)
        for i in range(of_a):
            b = waiting[i]
            of_b = _enter(first, ends, present, a, b, 2, ties, waiting, of_a)
            for j in range(i + 1, of_b):
                c = waiting[j]
                of_c = _enter(first, ends, present, a, c, 4, ties, waiting, of_b)
                three = ties[b] & 3 | (ties[c] & 15) << 2
                for k in range(j + 1, of_c):
                    d = waiting[k]
                    code = three | ties[d] << 6
                    if columns[code, 0] >= 0:
                        counts[a, columns[code, 0]] += 1
                        counts[b, columns[code, 1]] += 1
                        counts[c, columns[code, 2]] += 1
                        counts[d, columns[code, 3]] += 1
                _leave(first, ends, c, 4, ties)
            _leave(first, ends, b, 2, ties)
        _leave(first, ends, a, 0, ties)


@kernel
def _enter(
    first: Integers,
    ends: Integers,
    present: Integers,
    lowest: int,
    node: int,
    shift: int,
    ties: Integers,
    waiting: Integers,
    count: int,
) -> int:
    """Marks the node's partners, and queues those that only it brings within reach."""
    for link in range(first[node], first[node + 1]):
        partner = ends[link]
        if partner > lowest and present[link] & 1 and not ties[partner] & 0b010101:
            waiting[count] = partner
            count += 1
        ties[partner] |= present[link] << shift
    return count


@kernel
def _leave(first: Integers, ends: Integers, node: int, shift: int, ties: Integers) -> None:
    for link in range(first[node], first[node + 1]):
        ties[ends[link]] &= ~(3 << shift)
