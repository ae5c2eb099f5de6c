import numpy as np
import pytest
from scipy import sparse, special
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import f_classif
from sklearn.naive_bayes import BernoulliNB

from gerograph.ml import catboost, naive_bayes, positive_unlabelled, staged_xgboost, svm
from gerograph.ml.adaboost import boosted_stumps
from gerograph.ml.columns import medians
from gerograph.ml.easy_ensemble import StumpsFit
from gerograph.ml.fitting import Examples


def examples_of(cells, positive):
    return Examples(sparse.csr_array(cells.astype(float)), positive, np.arange(len(positive)))


def drawn(seed, rows=2000, columns=30):
    """Yes-or-no features, of which the first three raise the odds."""
    rng = np.random.default_rng(seed)
    cells = rng.random((rows, columns)) < 0.2
    return cells, rng.random(rows) < special.expit(2 * cells[:, :3].sum(axis=1) - 4)


@pytest.mark.parametrize("seed", range(5))
def test_adaboost_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    cells = rng.integers(-3, 5, (150, 8)) * (rng.random((150, 8)) < np.linspace(0.3, 1, 8))
    cells[:, 2], cells[:, 3], cells[:, 4] = cells[:, 2] > 0, 0, -np.abs(cells[:, 4]) - 1
    positive = cells[:, 0] + 3 * cells[:, 2] - cells[:, 7] + rng.normal(0, 2, 150) > 0
    peer = AdaBoostClassifier(n_estimators=25, random_state=0).fit(cells, positive)
    matrix = sparse.csr_array(cells.astype(float))
    ours = StumpsFit(boosted_stumps(matrix, positive, 25), np.zeros(8)).margins(matrix)
    # scikit-learn divides by the stumps' total weight, and counts each vote twice.
    expected = peer.decision_function(cells) * peer.estimator_weights_.sum() / 2
    assert ours == pytest.approx(expected)


def test_medians_count_zeros_and_skip_gaps():
    rng = np.random.default_rng(0)
    cells = rng.normal(1, 1, (20, 200)) * (rng.random((20, 200)) < np.linspace(0, 1, 200))
    cells[rng.random(cells.shape) < 0.1] = np.nan
    assert medians(sparse.csr_array(cells)) == pytest.approx(np.nanmedian(cells, axis=0))


def test_naive_bayes_is_scikit_learns_on_a_line():
    cells, positive = drawn(0)
    examples = examples_of(cells, positive)
    weights = np.where(positive, 1, positive.sum() / (~positive).sum())
    logs = BernoulliNB().fit(cells, positive, weights).predict_log_proba(cells)
    raw = naive_bayes.fit(examples).raw.margins(examples.matrix)
    assert raw == pytest.approx(logs[:, 1] - logs[:, 0], abs=1e-5)


@pytest.mark.parametrize("model", [svm, naive_bayes, positive_unlabelled])
def test_balancing_the_classes_does_not_inflate_the_scores(model):
    fit = model.fit(examples_of(*drawn(0)))
    fresh = examples_of(*drawn(1))
    mean_score = special.expit(fit.margins(fresh.matrix)).mean()
    assert mean_score == pytest.approx(fresh.positive.mean(), abs=0.02)


def test_the_stages_keep_the_causes_and_drop_most_of_the_rest():
    cells, positive = drawn(0, columns=400)
    fit = staged_xgboost.fit(examples_of(cells, positive))
    used, _ = fit.importances()
    assert {0, 1, 2} <= set(used)
    assert len(used) <= len(fit.columns) < 150


def test_catboost_screens_by_the_f_statistic():
    cells, positive = drawn(0)
    fit = catboost.fit(examples_of(cells, positive), most_features=7, iterations=2)
    assert set(fit.columns) == set(np.argsort(-f_classif(cells, positive)[0])[:7])
