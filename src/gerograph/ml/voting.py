"""A scikit-learn classifier whose probabilities are shares of votes, as a `Fit`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse, special

from gerograph.arrays import Floats
from gerograph.ml.columns import filled, medians
from gerograph.ml.fitting import Examples

DOUBT = 1e-3  # keeps a unanimous vote finite


def finite_log_odds(shares: Floats) -> Floats:
    return np.asarray(special.logit(DOUBT + (1 - 2 * DOUBT) * shares))


@dataclass(frozen=True)
class VotingFit:
    estimator: Any
    typical: Floats  # stands in for a missing value

    def margins(self, matrix: sparse.csr_array) -> Floats:
        return finite_log_odds(self.estimator.predict_proba(filled(matrix, self.typical))[:, 1])


def fit_voters(estimator: Any, examples: Examples) -> VotingFit:
    typical = medians(examples.matrix)
    return VotingFit(estimator.fit(filled(examples.matrix, typical), examples.positive), typical)
