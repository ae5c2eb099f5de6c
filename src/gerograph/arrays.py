"""Names for the kinds of array, and a division that allows for zero."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]


def ratio(above: Floats, below: Floats) -> Floats:
    """0 where `below` is."""
    return np.asarray(np.divide(above, below, out=np.zeros(np.shape(above)), where=below != 0))
