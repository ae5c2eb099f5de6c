import itertools

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from gerograph.ml.evaluation import evaluate
from gerograph.ml.metrics import METRICS, RankingMetrics, depth_strata


def sample(seed, size=400, levels=12):
    rng = np.random.default_rng(seed)
    positive = rng.random(size) < 0.15
    scores = np.round(rng.normal(size=size) + positive, 1) if levels else rng.normal(size=size)
    return rng, scores, positive, rng.poisson(3 + 3 * positive).astype(float)


def measured(scores, positive, depth, weights=None):
    weights = np.ones(len(scores)) if weights is None else weights
    meter = RankingMetrics(scores, positive, depth_strata(depth, positive))
    return dict(zip(METRICS, meter.under(weights[:, None])[:, 0], strict=True))


@pytest.mark.parametrize("seed", range(10))
def test_weighted_metrics_with_ties_equal_scikit_learn(seed):
    rng, scores, positive, depth = sample(seed, levels=seed % 2)
    weights = rng.poisson(1, len(scores)).astype(float)
    found = measured(scores, positive, depth, weights)
    assert found["auroc"] == pytest.approx(roc_auc_score(positive, scores, sample_weight=weights))
    assert found["average_precision"] == pytest.approx(
        average_precision_score(positive, scores, sample_weight=weights)
    )


@pytest.mark.parametrize("seed", range(5))
def test_matched_auroc_is_the_mean_over_strata_weighted_by_positives(seed):
    _, scores, positive, depth = sample(seed, size=2000)
    cuts = [-np.inf, *sorted(set(np.percentile(depth[positive], range(10, 100, 10)))), np.inf]
    strata = [(depth > low) & (depth <= high) for low, high in itertools.pairwise(cuts)]
    strata = [inside for inside in strata if 0 < positive[inside].sum() < inside.sum()]
    expected = np.average(
        [roc_auc_score(positive[inside], scores[inside]) for inside in strata],
        weights=[positive[inside].sum() for inside in strata],
    )
    assert measured(scores, positive, depth)["matched_auroc"] == pytest.approx(expected)


def test_precision_at_100_shares_a_tie_at_the_cut():
    scores = np.repeat([3.0, 2.0, 1.0], [90, 40, 100])
    positive = np.zeros(230, bool)
    positive[:30] = positive[90:110] = positive[200:] = True
    found = measured(scores, positive, np.ones(230))
    assert found["precision_at_100"] == pytest.approx((30 + 10 * 20 / 40) / 100)


def test_a_constant_score_is_chance_whatever_the_order_of_genes():
    positive = np.arange(1000) < 50
    found = measured(np.zeros(1000), positive, np.ones(1000))
    assert list(found.values()) == pytest.approx([0.5, 0.05, 0.05, 0.5])


def test_the_interval_is_as_wide_as_a_plain_bootstrap_gives():
    rng, scores, positive, depth = sample(1)
    estimate = evaluate({"a": scores}, positive, depth, np.arange(len(scores)), rng)["a"]
    draws = (rng.integers(len(scores), size=len(scores)) for _ in range(300))
    plain = [roc_auc_score(positive[rows], scores[rows]) for rows in draws]
    assert estimate.intervals()["auroc"] == pytest.approx(
        np.percentile(plain, [2.5, 97.5]), abs=0.015
    )


def test_neither_repeats_nor_copies_within_a_group_narrow_the_interval():
    _, scores, positive, depth = sample(2)

    def width(scores, positive, depth, groups):
        rng = np.random.default_rng(0)
        return np.ptp(
            evaluate({"a": scores}, positive, depth, groups, rng)["a"].intervals()["auroc"]
        )

    alone = width(scores, positive, depth, np.arange(400))
    assert width(np.tile(scores, (10, 1)), positive, depth, np.arange(400)) == pytest.approx(alone)
    copies = [np.tile(values, 5) for values in (scores, positive, depth, np.arange(400))]
    assert width(*copies) == pytest.approx(alone)


def test_the_bootstrap_is_paired():
    rng, scores, positive, depth = sample(3)
    found = evaluate({"a": scores, "b": 2 * scores}, positive, depth, np.arange(400), rng)
    assert (found["a"] - found["b"]).intervals()["average_precision"] == [0, 0]
