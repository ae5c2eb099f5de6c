"""How far one node of a directed graph controls each node that it reaches."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.network.closure import reachable_pairs


def influences(size: int, starts: Integers, ends: Integers, sources: Integers) -> Floats:
    """A row per source and a column per node, as Vega Magdaleno et al. 2022 define it.

    On another node that it reaches, a source has 1 / (1 + a), where `a` nodes still reach that
    node once the source and everything else that it reaches are gone. Elsewhere it has 0.
    """
    reaches = np.zeros((size, size), bool)
    reaches[reachable_pairs(starts, ends, size)] = True
    found = np.zeros((len(sources), size))
    for row, source in zip(found, sources, strict=True):
        below = reaches[source]
        # No path leaves what is below the source, so a way around it enters by its last step.
        entering = ~below[starts] & below[ends]
        doors, door = np.unique(starts[entering], return_inverse=True)
        steps = sparse.coo_array((np.ones(len(door)), (ends[entering], door)), (size, len(doors)))
        rivals = np.count_nonzero(steps @ reaches[:, doors].T, axis=1)
        row[below] = 1 / (1 + rivals[below])
        row[source] = 0
    return found
