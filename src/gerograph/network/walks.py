"""Random walks with restart."""

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from gerograph.arrays import Floats


def restart_walk(
    graph: sparse.csr_array,
    restarts: Floats,
    probability: float,
    attraction: Floats | None = None,
    tolerance: float = 1e-10,
) -> Floats:
    """The stationary distribution of a walk for each column of `restarts`, or for one vector.

    A step goes to a neighbour in proportion to the edge's weight times the neighbour's
    `attraction`. What restarts at a node with no edge is lost at the next step.
    """
    shape = restarts.shape
    pull = np.ones((shape[0],) + (1,) * (len(shape) - 1)) if attraction is None else attraction
    around = graph @ pull
    # In these units the system is symmetric, so conjugate gradients need a tenth of the steps.
    unit = np.where(around > 0, np.sqrt(pull * around), 1)
    step = pull / unit

    def apply(flat: Floats) -> Floats:
        state = flat.reshape(shape)
        return np.ravel(state - (1 - probability) * step * (graph @ (step * state)))

    system = linalg.LinearOperator((restarts.size,) * 2, apply, dtype=np.float64)
    solution, _ = linalg.cg(system, np.ravel(probability * restarts / unit), rtol=tolerance)
    return np.asarray(solution.reshape(shape) * unit)
