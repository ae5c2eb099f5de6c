"""DGDV: how often each node is in each orbit of the dynamic graphlets.

A sequence of events on given nodes is followed through all ages at once: a word has a bit for each
snapshot in which it can end, and one more event is a shift and an AND.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from gerograph.arrays import Integers
from gerograph.memory import require_memory
from gerograph.network.graphlets.bits import count_bits
from gerograph.network.graphlets.event_sequences import MOST_EVENTS, MOST_NODES, sequences
from gerograph.network.graphlets.limits import require_time
from gerograph.network.graphlets.snapshots import MOST_SNAPSHOTS, History, four_node_trees
from gerograph.network.kernels import kernel

_STEPS_PER_SET = {True: 20, False: 2000}  # by whether the count is constrained


def dynamic_orbit_counts(snapshots: Sequence[sparse.csr_array], constrained: bool) -> Integers:
    """A row per node and a column for each of `sequences().names`.

    If `constrained`, it may repeat its last edge, but moves only to one that has just appeared.
    """
    work, table = "Counting dynamic graphlets", sequences()
    shape = (snapshots[0].shape[0], len(table.names))
    require_memory(8 * shape[0] * shape[1], work, "Use a smaller network.")
    steps = _STEPS_PER_SET[constrained] * four_node_trees(sum(snapshots[1:], snapshots[0]))
    advice = "Use sparser snapshots." if constrained else "Use --counting constrained."
    require_time(steps, work, advice)
    counts = np.zeros(shape, np.int64)
    starts = MOST_SNAPSHOTS - MOST_EVENTS + 1
    for start in range(0, len(snapshots), starts):
        first, ends, present = History.of(snapshots[start : start + MOST_SNAPSHOTS])
        movable = present & ~(present << 1) if constrained else present
        links = np.column_stack([ends, present, movable])
        _count(first, links, 2**starts - 1, table.longer, table.last_pair, table.orbits, counts)
    return counts


@kernel
def _count(
    first: Integers,
    links: Integers,
    starts: int,
    longer: Integers,
    last_pair: Integers,
    orbits: Integers,
    counts: Integers,
) -> None:
    """`links` has each link's end, the snapshots that have it, and those open to a move to it."""
    link_to = np.full((MOST_NODES - 1, len(first) - 1), -1)  # from each placed node
    nodes = np.zeros(MOST_NODES, np.int64)
    pairs = np.zeros((longer.shape[1], 2), np.int64)  # as `links`, among the placed nodes
    live = np.zeros((len(longer), 2), np.int64)  # sequences on them, and when each ends
    tables = (longer, last_pair, orbits, counts)

    def place(slot: int, node: int, placed: bool) -> None:
        nodes[slot] = node
        for link in range(first[node], first[node + 1]):
            link_to[slot, links[link, 0]] = link if placed else -1

    def joins(slot: int, through: int, link: int, soon: int) -> bool:
        """Whether the link's end can be the next node, if no earlier node's link has tried it."""
        node, open_at = links[link, 0], 0
        for other in range(slot):
            tie = link_to[other, node]
            if node == nodes[other] or (other < through and tie >= 0):
                return False
            pair = slot * (slot - 1) // 2 + other
            pairs[pair, 0], pairs[pair, 1] = (links[tie, 1], links[tie, 2]) if tie >= 0 else (0, 0)
            open_at |= pairs[pair, 1]
        nodes[slot] = node
        return open_at & soon != 0

    for a in range(len(first) - 1):
        place(0, a, True)
        for ab in range(first[a], first[a + 1]):
            if links[ab, 0] < a or not links[ab, 1] & starts:
                continue
            place(1, links[ab, 0], True)
            pairs[0, 0], pairs[0, 1] = links[ab, 1], links[ab, 2]
            live[0, 0], live[0, 1] = 0, links[ab, 1] & starts
            on_two, after_two = _grow(1, 0, 0, 1, nodes, pairs, live, *tables)
            for i in range(2):
                for to_c in range(first[nodes[i]], first[nodes[i] + 1]):
                    if not joins(2, i, to_c, after_two):
                        continue
                    place(2, nodes[2], True)
                    on_three, after = _grow(2, 0, on_two, on_two, nodes, pairs, live, *tables)
                    for j in range(3 if after else 0):
                        for to_d in range(first[nodes[j]], first[nodes[j] + 1]):
                            if joins(3, j, to_d, after):
                                _grow(3, on_two, on_three, on_three, nodes, pairs, live, *tables)
                    place(2, nodes[2], False)
            place(1, nodes[1], False)
        place(0, a, False)


@kernel
def _grow(
    newest: int,
    begin: int,
    own: int,
    end: int,
    nodes: Integers,
    pairs: Integers,
    live: Integers,
    longer: Integers,
    last_pair: Integers,
    orbits: Integers,
    counts: Integers,
) -> tuple[int, int]:
    """Finds and counts the sequences that use the newest node, which go in `live` from `own`.

    They grow from those since `begin`. Returns where they end, and when a further event could be.
    """
    soon, row = 0, begin
    older_pairs = newest * (newest - 1) // 2
    while row < end:
        sequence, times = live[row, 0], live[row, 1]
        if row >= own:
            soon |= times << 1
            for slot in range(newest + 1):
                counts[nodes[slot], orbits[sequence, slot]] += count_bits(times)
        for pair in range(0 if row >= own else older_pairs, older_pairs + newest):
            later = times << 1 & pairs[pair, 0 if pair == last_pair[sequence] else 1]
            if later and longer[sequence, pair] >= 0:
                live[end, 0], live[end, 1] = longer[sequence, pair], later
                end += 1
        row += 1
    return end, soon
