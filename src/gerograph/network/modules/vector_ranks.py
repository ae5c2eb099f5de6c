"""Ranks a short row by counting, in vector registers, what lies below each value.

This is where the search spends its time. Counting has no branch, so it beats sorting, and in
LLVM's own vector types it is several times quicker than as a numba loop. It suits any processor.
Numba's cache does not notice a change here: touch growth.py too.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 32
LARGEST_KEY = 32767.0
_COUNTERS = 4  # independent sums, so that each addition need not wait for the last
_SHORT, _WHOLE = ir.IntType(16), ir.IntType(32)
_SHORTS, _WHOLES, _DOUBLES = (ir.VectorType(x, LANES) for x in (_SHORT, _WHOLE, ir.DoubleType()))


def _rough_ranks(
    typing: Any, sums: Any, rows: Any, row: Any, scale: Any, count: Any, keys: Any, ranks: Any
) -> Any:
    """Ranks the first `count` of `(sums + rows[row]) * scale`, cut to whole numbers of 16 bits.

    `ranks` gets them doubled and centred; tied values all get the lowest of their ranks. Returns
    the number of tied pairs: with none, the ranks are exact. The arrays are contiguous and padded
    to a multiple of `LANES`, `sums` with infinity. Other values must stay inside `LARGEST_KEY`.
    """
    whole = types.int64
    return whole(sums, rows, whole, types.float64, whole, keys, ranks), _emit


def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    sums, rows, keys, ranks = (
        context.make_array(signature.args[place])(context, builder, arguments[place])
        for place in (0, 1, 5, 6)
    )
    (row, scale, count), width = arguments[2:5], sums.nitems

    def up_to(end: Any, step: int) -> Any:
        return cgutils.for_range_slice(builder, end.type(0), end, end.type(step))

    def at(array: Any, place: Any, kind: Any) -> Any:
        return builder.bitcast(builder.gep(array.data, [place]), kind.as_pointer())

    def spread(value: Any) -> Any:
        blank = ir.VectorType(value.type, LANES)(ir.Undefined)
        first = builder.insert_element(blank, value, _WHOLE(0))
        return builder.shuffle_vector(first, blank, _WHOLES(0))

    with up_to(width, LANES) as (block, _):
        added = at(rows, builder.add(builder.mul(row, width), block), _DOUBLES)
        parts = (builder.load(part, align=8) for part in (at(sums, block, _DOUBLES), added))
        value, limit = builder.fmul(builder.fadd(*parts), spread(scale)), _DOUBLES(LARGEST_KEY)
        value = builder.select(builder.fcmp_ordered("<", value, limit), value, limit)
        builder.store(builder.fptosi(value, _SHORTS), at(keys, block, _SHORTS), align=2)

    centre = spread(builder.sub(builder.trunc(count, _SHORT), _SHORT(1)))
    pairs = cgutils.alloca_once_value(builder, _WHOLES(0))
    with up_to(width, LANES) as (block, _):
        own = builder.load(at(keys, block, _SHORTS), align=2)
        counters = [cgutils.alloca_once_value(builder, _SHORTS(0)) for _ in range(_COUNTERS)]
        with up_to(count, _COUNTERS) as (first, _):
            for offset, counter in enumerate(counters):
                other = builder.load(at(keys, builder.add(first, first.type(offset)), _SHORT))
                less = builder.zext(builder.icmp_signed("<", spread(other), own), _SHORTS)
                builder.store(builder.add(builder.load(counter), less), counter)
        below = reduce(builder.add, map(builder.load, counters))
        builder.store(builder.add(builder.load(pairs), builder.zext(below, _WHOLES)), pairs)
        centred = builder.sub(builder.add(below, below), centre)
        builder.store(centred, at(ranks, block, _SHORTS), align=2)

    # Each untied pair of samples was counted once, and each sample once for each pad.
    summing = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_WHOLE, [_WHOLES]), f"llvm.vector.reduce.add.v{LANES}i32"
    )
    counted = builder.zext(builder.call(summing, [builder.load(pairs)]), count.type)
    triangle = builder.lshr(builder.mul(count, builder.add(count, count.type(1))), count.type(1))
    return builder.sub(builder.sub(builder.mul(count, width), triangle), counted)


rough_ranks = intrinsic(_rough_ranks)
