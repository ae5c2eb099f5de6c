"""What a model is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.blocks import Block


@dataclass(frozen=True)
class Examples:
    """A fold's training rows. Rows of one group, such as paralogs, are not independent."""

    matrix: sparse.csr_array
    positive: Mask
    groups: Integers
    seed: int = 0


class Fit(Protocol):
    def margins(self, matrix: sparse.csr_array) -> Floats:
        """A log-odds for each row."""


@dataclass(frozen=True)
class Model:
    """`prepare` sees every row but no label. `fit` sees only a fold's training rows."""

    name: str
    prepare: Callable[[list[Block]], list[Block]]
    fit: Callable[[Examples], Fit]
