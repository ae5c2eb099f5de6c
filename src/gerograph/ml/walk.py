"""Ranks by the family `walk` alone. Nothing is fitted, so a training row may see its own label."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.ml.fitting import Examples, Model

LEAST_VISITS = 1e-9  # for the genes that no walk reaches


@dataclass(frozen=True)
class WalkFit:
    base_odds: float

    def margins(self, matrix: sparse.csr_array) -> Floats:
        """The odds of being known, times the gene's visits relative to the average gene's."""
        return np.asarray(np.log(self.base_odds * (matrix.mean(axis=1) + LEAST_VISITS)))


def fit(examples: Examples) -> WalkFit:
    return WalkFit(float(examples.positive.sum() / (~examples.positive).sum()))


MODEL = Model("walk", list, fit)
