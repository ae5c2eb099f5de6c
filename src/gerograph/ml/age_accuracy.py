"""How well many predictors tell the ages of the same samples."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gerograph.arrays import Floats, Integers
from gerograph.ml.evaluation import RESAMPLES

METRICS = ("scc", "mse")
_NO_SPREAD = 1e-12


def resampled_groups(groups: Integers, rng: np.random.Generator) -> Floats:
    """Each sample's weight, with a column per bootstrap resample of the groups."""
    distinct, places = np.unique(groups, return_inverse=True)
    counts = rng.multinomial(len(distinct), np.full(len(distinct), 1 / len(distinct)), RESAMPLES)
    return counts.T[places].astype(np.float64)


def age_metrics(predicted: Floats, ages: Floats, weights: Floats) -> Floats:
    """By metric, row of `predicted` and column of `weights`.

    The squared correlation (SCC) of a predictor that runs backwards is 0, not a success.
    """
    share, spread = weights / weights.sum(axis=0), ages.std()
    x, y = (predicted - ages.mean()) / spread, (ages - ages.mean()) / spread
    x_mean, y_mean = x @ share, y @ share
    covariance = (x * y) @ share - x_mean * y_mean
    variances = (x**2 @ share - x_mean**2) * (y**2 @ share - y_mean**2)
    rising = (covariance > 0) & (variances > _NO_SPREAD)
    scc = np.divide(covariance**2, variances, out=np.zeros_like(variances), where=rising)
    return np.array([np.minimum(scc, 1), (predicted - ages) ** 2 @ share])


def interval(resampled: Floats) -> tuple[float, float]:
    low, high = np.quantile(resampled, [0.025, 0.975])
    return float(low), float(high)


@dataclass(frozen=True)
class Accuracy:
    """Each dictionary is by metric."""

    predicted: Floats  # a row per draw of features
    of_draws: dict[str, Floats]
    resampled: dict[str, Floats]  # the median over the draws, in each resample of the samples

    @classmethod
    def of(cls, predicted: Floats, ages: Floats, resamples: Floats) -> Self:
        plain = age_metrics(predicted, ages, np.ones((len(ages), 1)))[..., 0]
        medians = np.median(age_metrics(predicted, ages, resamples), axis=1)
        return cls(predicted, *(dict(zip(METRICS, x, strict=True)) for x in (plain, medians)))

    def median(self, metric: str) -> float:
        return float(np.median(self.of_draws[metric]))

    def interval_over_draws(self, metric: str, rng: np.random.Generator) -> tuple[float, float]:
        """Narrow, since it takes the draws as independent, though they share their samples."""
        values = self.of_draws[metric]
        return interval(np.median(rng.choice(values, (RESAMPLES, len(values))), axis=1))

    @property
    def typical(self) -> Floats:
        """The predictions of the draw with the middle error."""
        errors = self.of_draws["mse"]
        return np.asarray(self.predicted[np.argsort(errors, kind="stable")[len(errors) // 2]])
