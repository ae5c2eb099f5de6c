"""Compares rankings of the same instances, by a paired bootstrap over instances or groups."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.metrics import METRICS, RankingMetrics, depth_strata

RESAMPLES = 1000
_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Estimate:
    """Each metric's value, and its value in each bootstrap resample."""

    values: Floats
    resampled: Floats

    def __sub__(self, other: Estimate) -> Estimate:
        return Estimate(self.values - other.values, self.resampled - other.resampled)

    def by_metric(self) -> dict[str, float]:
        return dict(zip(METRICS, self.values.tolist(), strict=True))

    def intervals(self) -> dict[str, list[float]]:
        """95%, by percentiles."""
        bounds = np.quantile(self.resampled, [0.025, 0.975], axis=1).T
        return dict(zip(METRICS, bounds.tolist(), strict=True))


def evaluate(
    rankings: Mapping[str, Floats],
    positive: Mask,
    depth: Floats,
    groups: Integers,
    rng: np.random.Generator,
) -> dict[str, Estimate]:
    """A ranking has a row of scores per repeat. Its metrics are averaged over them.

    Repeats share their instances, so they are averaged inside a resample, never resampled.
    """
    strata = depth_strata(depth, positive)
    meters = {
        name: [RankingMetrics(row, positive, strata) for row in np.atleast_2d(scores)]
        for name, scores in rankings.items()
    }
    columns: dict[str, list[Floats]] = {name: [] for name in rankings}
    for weights in _weightings(positive, groups, rng):
        for name, repeats in meters.items():
            columns[name].append(np.mean([meter.under(weights) for meter in repeats], axis=0))
    return {name: Estimate(c[0][:, 0], np.hstack(c[1:])) for name, c in columns.items()}


def _weightings(positive: Mask, groups: Integers, rng: np.random.Generator) -> Iterator[Floats]:
    """The data as they are, then resamples of groups with, and without, a positive."""
    yield np.ones((len(positive), 1))
    _, groups = np.unique(groups, return_inverse=True)
    has_positive = np.bincount(groups, positive) > 0
    pools = [pool for pool in map(np.flatnonzero, (has_positive, ~has_positive)) if len(pool)]
    step = max(1, _CELLS_AT_ONCE // len(positive))
    for start in range(0, RESAMPLES, step):
        weights = np.zeros((min(step, RESAMPLES - start), len(has_positive)))
        for row in weights:
            for pool in pools:
                row[pool] = np.bincount(
                    rng.integers(len(pool), size=len(pool)), minlength=len(pool)
                )
        yield np.ascontiguousarray(weights.T[groups])
