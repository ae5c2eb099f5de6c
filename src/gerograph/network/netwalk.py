"""NetWalk (Komurov 2010): edge weights from a walk that is drawn to highly expressed genes."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.network.graphs import edge_ends
from gerograph.network.walks import restart_walk
from gerograph.parallel import in_parallel

RESTART = 0.01
_WALKS_AT_ONCE = 8
_TOLERANCE = 1e-13  # fluxes span many orders of magnitude, and the smallest count as much


def netwalk(graph: sparse.csr_array, levels: Floats) -> Floats:
    """From positive levels (nodes by ages), weights (edges by ages, in the order of `edge_ends`).

    A weight is log2 of the edge's flux over its flux when all levels are equal.
    """
    starts, ends = edge_ends(graph)
    levels = np.column_stack([np.ones(len(levels)), levels])

    def log_flux(first: int) -> Floats:
        share = levels[:, first : first + _WALKS_AT_ONCE]
        share = share / share.sum(axis=0)
        around = graph @ share
        visits = restart_walk(graph, share, RESTART, share, _TOLERANCE)
        leaving = visits / np.where(around > 0, around, 1)
        flux: Floats = leaving[starts] * share[ends] + leaving[ends] * share[starts]
        return np.log2(flux)

    fluxes = np.hstack(list(in_parallel(log_flux, range(0, levels.shape[1], _WALKS_AT_ONCE))))
    return fluxes[:, 1:] - fluxes[:, :1]
