import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from gerograph.report.curves import mean_curves


@pytest.mark.parametrize("decimals", [8, 1, 0, -2])
def test_areas_are_the_means_of_the_repeats_metrics_whatever_the_ties(decimals):
    rng = np.random.default_rng(0)
    positive = rng.random(400) < 0.1
    rankings = (rng.normal(size=(3, 400)) + positive).round(decimals)

    curves = mean_curves(rankings, positive)

    assert np.trapezoid(curves.precision, curves.recall) == pytest.approx(
        np.mean([average_precision_score(positive, row) for row in rankings])
    )
    assert 1 - np.trapezoid(curves.false_positive_rate, curves.recall) == pytest.approx(
        np.mean([roc_auc_score(positive, row) for row in rankings])
    )


def test_a_ranking_worked_out_by_hand():
    curves = mean_curves(np.array([3.0, 2, 1, 1]), np.array([True, False, True, False]))

    assert curves.recall.tolist() == [0, 0.5, 0.5, 1]
    assert curves.precision.tolist() == [1, 1, 0.5, 0.5]
    assert curves.false_positive_rate.tolist() == [0, 0, 0.5, 1]
