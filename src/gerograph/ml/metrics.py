"""Ranking metrics, for many weightings of the instances at once. Ties get no lucky order."""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask, ratio

METRICS = ("auroc", "average_precision", "precision_at_100", "matched_auroc")
TOP = 100
DEPTH_STRATA = 10


def depth_strata(depth: Floats, positive: Mask) -> Integers:
    """Strata of study depth, cut at the positives' deciles."""
    cuts = np.quantile(depth[positive], np.arange(1, DEPTH_STRATA) / DEPTH_STRATA)
    return np.searchsorted(np.unique(cuts), depth).astype(np.int64)


class _Ladder:
    """A ranking cut into rungs: each score that a positive has, and the gaps between them."""

    def __init__(self, scores: Floats, positive: Mask, among: Mask) -> None:
        members = np.flatnonzero(among)
        levels = np.unique(-scores[positive & among])
        rung = sum(np.searchsorted(levels, -scores[members], side) for side in ("left", "right"))
        self._rungs = 2 * len(levels) + 1
        rows = rung + self._rungs * positive[members]
        shape = (2 * self._rungs, len(scores))
        self._sums = sparse.csr_array((np.ones(len(members)), (rows, members)), shape=shape)

    def counts(self, weights: Floats) -> tuple[Floats, Floats]:
        """The weight of positives and of negatives on each rung, best first."""
        totals = self._sums @ weights
        return totals[self._rungs :], totals[: self._rungs]


def _auroc(positives: Floats, negatives: Floats) -> Floats:
    above = positives.cumsum(axis=0) - positives / 2
    return ratio((negatives * above).sum(axis=0), positives.sum(axis=0) * negatives.sum(axis=0))


class RankingMetrics:
    def __init__(self, scores: Floats, positive: Mask, strata: Integers) -> None:
        self._whole = _Ladder(scores, positive, np.ones(len(scores), bool))
        self._strata = [_Ladder(scores, positive, strata == s) for s in np.unique(strata[positive])]

    def under(self, weights: Floats) -> Floats:
        """A row per metric in `METRICS`, and a column per column of instance weights."""
        positives, negatives = self._whole.counts(weights)
        sizes = positives + negatives
        seen = sizes.cumsum(axis=0)
        precision = ratio(positives.cumsum(axis=0), seen)
        average_precision = ratio((positives * precision).sum(axis=0), positives.sum(axis=0))
        share_in_top = ratio(np.clip(TOP - (seen - sizes), 0, sizes), sizes)
        precision_at_top = (positives * share_in_top).sum(axis=0) / np.minimum(TOP, seen[-1])

        counts = [ladder.counts(weights) for ladder in self._strata]
        # A stratum with no negatives has no AUROC.
        share = np.array([p.sum(axis=0) * (n.sum(axis=0) > 0) for p, n in counts])
        aurocs = np.array([_auroc(p, n) for p, n in counts])
        total = share.sum(axis=0)
        matched = np.where(total > 0, ratio((share * aurocs).sum(axis=0), total), 0.5)
        return np.array(
            [_auroc(positives, negatives), average_precision, precision_at_top, matched]
        )


def ranking_metrics(scores: Floats, positive: Mask) -> dict[str, float]:
    """AUROC, average precision and precision at 100 of one ranking, as it is."""
    meter = RankingMetrics(scores, positive, np.zeros(len(scores), np.int64))
    values = meter.under(np.ones((len(scores), 1)))[:-1, 0].tolist()
    return dict(zip(METRICS[:-1], values, strict=True))


def average_precisions(scores: Floats, positive: Mask) -> Floats:
    """Of each row of `scores`: quicker than `ranking_metrics`, for the many rankings of a grid."""
    precisions = []
    for row in -scores:
        hits = np.sort(row[positive])
        seen = np.searchsorted(np.sort(row), hits, "right")
        precisions.append((np.searchsorted(hits, hits, "right") / seen).mean())
    return np.array(precisions)
