"""Two processor instructions for kernels, which numba doesn't offer."""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, int64
from numba.extending import intrinsic


def _ones(context: Any, word: Any) -> Any:
    return int64(int64), lambda _context, builder, _types, values: builder.ctpop(values[0])


def _lowest(context: Any, word: Any) -> Any:
    def emit(target: Any, builder: Any, _types: Any, values: Any) -> Any:
        return builder.cttz(values[0], target.get_constant(boolean, False))

    return int64(int64), emit


count_bits = cast(Callable[[int], int], intrinsic(_ones))
lowest_bit = cast(Callable[[int], int], intrinsic(_lowest))
