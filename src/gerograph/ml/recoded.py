"""A model that is linear once each row's cells are recoded, and so splits its margin exactly."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats
from gerograph.ml.fitting import Parts


@dataclass(frozen=True)
class RecodedFit:
    recode: Callable[[sparse.csr_array], sparse.csr_array]  # leaves absent cells absent
    coefficients: Floats
    intercept: float

    def margins(self, matrix: sparse.csr_array) -> Floats:
        return np.asarray(self.recode(matrix) @ self.coefficients + self.intercept)

    def parts(self, matrix: sparse.csr_array) -> Parts:
        return Parts(self.recode(matrix) @ sparse.diags_array(self.coefficients), self.intercept)
