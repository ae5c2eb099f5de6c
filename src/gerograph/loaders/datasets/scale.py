"""Whether expression values are logarithms, as far as the values themselves show."""

import numpy as np

from gerograph.arrays import Floats
from gerograph.loaders.source import Source

LARGEST_LOG2 = 64.0
_USUAL_TOP_OF_LOG2 = (12.0, 25.0)  # natural and decimal logarithms end lower
_LEAST_VALUES = 1000


def scale_of(source: Source, matrix: Floats) -> str | None:
    """The scale that was asked for, unless the values contradict it; else the one they show."""
    values = matrix[np.isfinite(matrix) & (matrix != 0)]
    asked = source.options.scale
    if not len(values):
        return asked
    low, top = values.min(), values.max()
    if asked == "log2" and top > LARGEST_LOG2:
        raise source.file.error(f"its values reach {top:g}, so they are not on --scale log2.")
    if asked == "linear" and are_logarithms(values):
        raise source.file.error(
            f"its values run from {low:g} to {top:g}, as logarithms do, so they are not on "
            "--scale linear."
        )
    return asked or _shown(values)


def are_logarithms(values: Floats) -> bool:
    """To any base: they end low, and are negative in part or crowd towards their top."""
    top = values.max()
    crowded = len(values) >= _LEAST_VALUES and top > 3 and np.quantile(values, 0.9) >= top / 4
    return bool(top <= _USUAL_TOP_OF_LOG2[1] and (values.min() < 0 or crowded))


def _shown(values: Floats) -> str | None:
    top = values.max()
    if top > LARGEST_LOG2:  # but a few outliers prove nothing
        return "linear" if np.mean(values > LARGEST_LOG2 / 2) >= 0.01 else None
    # On a linear scale, the top is hundreds of times the median.
    is_even = len(values) >= _LEAST_VALUES and np.median(values) >= top / 8
    return "log2" if is_even and _USUAL_TOP_OF_LOG2[0] < top <= _USUAL_TOP_OF_LOG2[1] else None
