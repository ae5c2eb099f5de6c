"""The 981 dynamic graphlets of up to four nodes and six events, and their 3,727 orbits.

An event is an edge in one snapshot. Each shares a node with the one before, and comes a snapshot
later. Nodes are numbered as they first appear, which leaves only the first two to be swapped.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gerograph.arrays import Integers

MOST_NODES, MOST_EVENTS = 4, 6
# In this order, the pairs among the first n nodes come first.
PAIRS = tuple(sorted(combinations(range(MOST_NODES), 2), key=lambda pair: pair[::-1]))
Events = tuple[tuple[int, int], ...]


class Sequences(NamedTuple):
    """A row for each sequence on numbered nodes. The first is the single event."""

    longer: Integers  # the sequence that an event on each of `PAIRS` makes, or -1
    last_pair: Integers
    orbits: Integers  # of each of its nodes
    names: list[str]  # of the orbits, such as "b in ab-bc-ab"


@cache
def sequences() -> Sequences:
    found: list[Events] = [((0, 1),)]
    for events in found:
        if len(events) < MOST_EVENTS:
            found += [
                (*events, pair)
                for pair in PAIRS
                if pair[1] <= _size(events) and set(pair) & set(events[-1])
            ]
    row_of = {events: row for row, events in enumerate(found)}
    numbers: dict[str, int] = {}
    orbits = np.full((len(found), MOST_NODES), -1)
    for row, events in enumerate(found):
        for node in range(_size(events)):
            orbits[row, node] = numbers.setdefault(_orbit_name(events, node), len(numbers))
    longer = [[row_of.get((*events, pair), -1) for pair in PAIRS] for events in found]
    last_pair = [PAIRS.index(events[-1]) for events in found]
    return Sequences(np.array(longer), np.array(last_pair), orbits, list(numbers))


def _size(events: Events) -> int:
    return 1 + max(high for _, high in events)


def _orbit_name(events: Events, node: int) -> str:
    graphlet, letter = min(
        ("-".join("".join(sorted(names[a] + names[b])) for a, b in events), names[node])
        for names in ("abcd", "bacd")
    )
    return f"{letter} in {graphlet}"
