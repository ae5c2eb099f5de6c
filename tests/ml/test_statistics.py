from itertools import permutations

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from gerograph.ml import trends
from gerograph.ml.metrics import ranking_metrics
from gerograph.ml.statistics import false_discovery_rates, overlap_p_values
from gerograph.ml.thresholds import threshold_measures


def test_rates_equal_scipys_and_pass_over_missing_values():
    p_values = np.random.default_rng(0).random(200).round(2) ** 3
    found = false_discovery_rates(np.insert(p_values, 5, np.nan))
    assert np.isnan(found[5])
    assert np.delete(found, 5) == pytest.approx(stats.false_discovery_control(p_values))
    assert len(false_discovery_rates([])) == 0


@pytest.mark.parametrize("universe", [1, 7, 300, 20_000])
def test_overlaps_equal_scipys(universe):
    rng = np.random.default_rng(universe)
    first, second = (rng.random((2, 300)) ** 3 * (universe + 1)).astype(int)
    shared = (first * second / universe * rng.uniform(0, 2, 300) + rng.integers(0, 3, 300)) // 1
    expected = stats.hypergeom.sf(shared - 1, universe, first, second)
    found = overlap_p_values(shared, first, second, universe)
    assert found == pytest.approx(expected, rel=1e-8, abs=1e-300)


def test_trends_are_spearmans_and_rounding_is_no_trend():
    series = np.random.default_rng(0).integers(0, 5, (20, 9)).astype(float)
    expected = [stats.spearmanr(row, np.arange(9)).statistic for row in series]
    assert trends.trends(series) == pytest.approx(expected)
    assert np.isnan(trends.trends(1e-13 * np.arange(9.0)[None])).all()


@pytest.mark.parametrize("count", [3, 4, 7])
def test_trend_p_values_count_every_order(count):
    every = trends.trends(np.array(list(permutations(range(count))), float))
    seen = np.unique(every)
    expected = [np.mean(np.abs(every) >= abs(value) - 1e-9) for value in seen]
    assert trends.trend_p_values(seen, count) == pytest.approx(expected)
    assert np.isnan(trends.trend_p_values([np.nan], count)).all()


def test_the_curve_for_many_ages_is_near_the_count_and_never_flatters(monkeypatch):
    strengths = 1 - np.arange(0, 364, 2) / 364
    exact = trends.trend_p_values(strengths, 13)
    monkeypatch.setattr(trends, "_MOST_EXACT", 0)
    ratios = trends.trend_p_values(strengths, 13) / exact
    assert ratios.min() > 0.97
    assert ratios[exact > 0.005].max() < 1.05


def test_threshold_and_ranking_measures_equal_scikit_learns():
    rng = np.random.default_rng(1)
    positive = rng.random(300) < 0.2
    scores = (rng.random(300) + positive / 3).round(1)
    found = threshold_measures(scores > np.array([[0.5], [0.9], [2]]), positive)
    for row, cut in enumerate((0.5, 0.9, 2)):
        called = scores > cut
        recalls = metrics.recall_score(positive, called, average=None)
        assert {name: values[row] for name, values in found.items()} == pytest.approx(
            {
                "precision": metrics.precision_score(positive, called, zero_division=0),
                "sensitivity": recalls[1],
                "specificity": recalls[0],
                "accuracy": metrics.accuracy_score(positive, called),
                "f1": metrics.f1_score(positive, called),
                "mcc": metrics.matthews_corrcoef(positive, called),
                "gmean": np.sqrt(recalls.prod()),
            }
        )
    assert ranking_metrics(scores, positive)["auroc"] == pytest.approx(
        metrics.roc_auc_score(positive, scores)
    )
