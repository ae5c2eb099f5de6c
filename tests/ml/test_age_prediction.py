import numpy as np
import pytest
from sklearn.svm import SVR

from gerograph.ml.age_accuracy import Accuracy, age_metrics, resampled_groups
from gerograph.ml.svr import fit_svr


@pytest.mark.parametrize(("features", "samples"), [(1, 6), (5, 18), (50, 14), (25, 104)])
@pytest.mark.parametrize("noise", [0.0, 0.3, 3.0])
def test_svr_equals_libsvm(features, samples, noise):
    rng = np.random.default_rng(samples)
    ages = np.arange(samples) % 6 * 3.0 + 4
    x = rng.normal(size=(features, 1)) * (ages - 11) / 9 + noise * rng.normal(
        size=(features, samples)
    )
    weights, intercept = fit_svr(x, ages)
    libsvm = SVR(kernel="linear", tol=1e-6).fit(x.T, (ages - ages.mean()) / ages.std())
    np.testing.assert_allclose(weights / ages.std(), libsvm.coef_[0], atol=0.01)
    expected = ages.mean() + ages.std() * libsvm.predict(x.T)
    np.testing.assert_allclose(weights @ x + intercept, expected, atol=0.02 * ages.std())


def test_svr_of_equal_ages_predicts_that_age():
    weights, intercept = fit_svr(np.eye(4), np.full(4, 7.0))
    assert (weights.tolist(), intercept) == ([0] * 4, 7)


def test_weighted_metrics_equal_those_of_the_resample():
    rng = np.random.default_rng(0)
    ages = np.arange(12.0)
    predicted = ages + rng.normal(size=(3, 12))
    weights = resampled_groups(np.arange(12) // 2, rng)[:, :5]
    assert (weights[::2] == weights[1::2]).all()
    for column, counts in enumerate(weights.T.astype(int)):
        x, y = np.repeat(predicted, counts, axis=1), np.repeat(ages, counts)
        expected = [np.corrcoef(x, y)[-1, :-1] ** 2, ((x - y) ** 2).mean(axis=1)]
        np.testing.assert_allclose(age_metrics(predicted, ages, weights)[..., column], expected)


def test_a_backward_or_constant_predictor_scores_nothing():
    ages = np.arange(8.0)
    accuracy = Accuracy.of(np.array([-ages, 0 * ages + 0.1, 2 * ages]), ages, np.ones((8, 1)))
    np.testing.assert_allclose(accuracy.of_draws["scc"], [0, 0, 1])
