"""What a model is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.blocks import Block


@dataclass(frozen=True)
class Examples:
    """A fold's training rows. Rows of one group, such as paralogs, are not independent.

    An absent cell is 0, and a stored NaN is missing.
    """

    matrix: sparse.csr_array
    positive: Mask
    groups: Integers
    seed: int = 0

    def only(self, rows: Mask | Integers) -> Examples:
        return Examples(self.matrix[rows], self.positive[rows], self.groups[rows], self.seed)

    def among(self, columns: Integers) -> Examples:
        return replace(self, matrix=self.matrix[:, columns])


class Fit(Protocol):
    def margins(self, matrix: sparse.csr_array) -> Floats:
        """A log-odds for each row."""


@dataclass(frozen=True)
class Parts:
    """Margins, split. A row's `cells`, its `absent` and the `intercept` add up to its margin."""

    cells: sparse.csr_array  # shaped like the rows, and filled only where they are
    intercept: float
    absent: Floats | float = 0.0  # what the features that a row lacks add, together


@runtime_checkable
class SplittingFit(Fit, Protocol):
    def parts(self, matrix: sparse.csr_array) -> Parts:
        """What each feature adds to each row's margin."""


@dataclass(frozen=True)
class Model:
    """`prepare` sees every row but no label. `fit` sees only a fold's training rows."""

    name: str
    prepare: Callable[[list[Block]], list[Block]]
    fit: Callable[[Examples], Fit]
