"""How inner loops are compiled.

Numba notices only changes to a kernel's own file, so kernels that call each other share one.
"""

from collections.abc import Callable
from typing import Any, cast

import numba


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compiled on first use, cached on disk, and free of the GIL, for `in_parallel`."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
