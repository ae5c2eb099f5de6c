"""A sparse matrix times sixteen columns, at little more than the cost of one.

Such a product spends its time fetching cache lines, and one line holds sixteen floats.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray
from scipy import sparse

from gerograph.network.kernels import kernel

LANES = 16
Lanes = NDArray[np.float32]


def product(matrix: sparse.csr_array, right: Lanes) -> Lanes:
    """`matrix` holds single-precision floats."""
    if right.shape != (matrix.shape[1], LANES):
        raise ValueError(f"can't multiply {matrix.shape} by {right.shape}")
    lines, sums = _on_cache_lines(len(right)), np.empty((matrix.shape[0], LANES), np.float32)
    lines[:] = right
    _rows(matrix.indptr, matrix.indices, matrix.data, lines, sums)
    return sums


def _on_cache_lines(rows: int) -> Lanes:
    """In an ordinary array each row would lie across two lines, and take two fetches."""
    room = np.empty((rows + 1) * LANES, np.float32)
    start = -(room.ctypes.data // room.itemsize) % LANES
    return room[start : start + rows * LANES].reshape(rows, LANES)


@kernel
def _rows(starts: Any, columns: Any, cells: Lanes, right: Lanes, sums: Lanes) -> None:
    for row in range(len(sums)):
        start, end = starts[row], starts[row + 1]
        _weighted_sum(sums[row], columns[start:end], cells[start:end], right)


def _weighted_sum_code(context: Any, code: Any, signature: Any, arguments: Any) -> None:
    """`out[:] = cells @ right[columns]`, in vector registers.

    Numba leaves so short a loop unvectorised, which is four times slower.
    """
    out, columns, cells, right = (
        context.make_array(kind)(context, code, value)
        for kind, value in zip(signature.args, arguments, strict=True)
    )
    vector, integer = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
    lines = code.bitcast(right.data, vector.as_pointer())
    total = cgutils.alloca_once_value(code, vector(None))
    with cgutils.for_range(code, cells.nitems) as loop:
        column, cell = (code.load(code.gep(x.data, [loop.index])) for x in (columns, cells))
        first = code.insert_element(vector(None), cell, integer(0))
        spread = code.shuffle_vector(first, first, ir.VectorType(integer, LANES)(None))
        term = code.fmul(spread, code.load(code.gep(lines, [column]), align=4))
        code.store(code.fadd(code.load(total), term), total)
    code.store(code.load(total), code.bitcast(out.data, vector.as_pointer()), align=4)


def _weighted_sum_types(_: Any, out: Any, columns: Any, cells: Any, right: Any) -> Any:
    return numba.void(out, columns, cells, right), _weighted_sum_code


_weighted_sum: Any = intrinsic(_weighted_sum_types)
