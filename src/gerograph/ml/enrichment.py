"""Which terms hold more of some genes than chance would put there."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Mask
from gerograph.ml.statistics import overlap_p_values

ELIM_CUTOFF = 0.01


def classic(members: sparse.csr_array, chosen: Mask) -> Floats:
    """A p-value for each row of `members`, which is terms by genes, in ones and zeros."""
    return overlap_p_values(members @ chosen, np.diff(members.indptr), chosen.sum(), len(chosen))


def elim(members: sparse.csr_array, within: sparse.csr_array, chosen: Mask) -> Floats:
    """As topGO: a significant term's genes leave its ancestors, and the universe of their tests.

    `members` is propagated. `within` has a row per term, marking itself and its ancestors.
    """
    hits, sizes = members @ chosen, np.diff(members.indptr)
    p_values = classic(members, chosen)
    # A term has more ancestors than any of its own, so this order visits children first.
    depth = np.diff(within.indptr)
    descendants = within.T.tocsr()
    significant = np.zeros(len(depth), bool)
    for level in np.unique(depth[hits > 0])[::-1]:
        terms = np.flatnonzero((depth == level) & (hits > 0))
        if significant.any():
            removed = descendants[terms][:, significant] @ members[significant] > 0
            gone, gone_hits = np.diff(removed.indptr), removed @ chosen.astype(np.float64)
            p_values[terms] = overlap_p_values(
                hits[terms] - gone_hits,
                sizes[terms] - gone,
                chosen.sum() - gone_hits,
                len(chosen) - gone,
            )
        significant[terms] = p_values[terms] <= ELIM_CUTOFF
    return p_values
