import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from gerograph.ml.cross_validation import Labels, repeated_folds
from gerograph.ml.gram_grid import CLASSIFIERS, Grid, inner_folds
from gerograph.ml.gram_spaces import Columns, whole_space
from gerograph.ml.gram_svm import svm_grid
from gerograph.ml.metrics import average_precisions, ranking_metrics

VALUES = np.array([0.1, 1.0, 30.0])
PEERS = {
    "lr": (LogisticRegression(solver="newton-cholesky", tol=1e-10), {"alpha": 1 / VALUES}),
    "nb": (GaussianNB(), {}),
    "svm": (SVC(class_weight="balanced", tol=1e-6), {"C": VALUES, "gamma": VALUES}),
}


def problem(width, rows=120, seed=0):
    rng = np.random.default_rng(seed)
    positive = np.arange(rows) < rows // 4
    values = rng.normal(size=(rows, width)) + np.outer(positive, rng.normal(size=width))
    # Some columns are rare, since those are multiplied in another way.
    values *= rng.random((rows, width)) < np.where(np.arange(width) % 3 == 2, 0.015, 0.8)
    copies = rng.integers(1, 3, width)
    values /= np.sqrt(values.var(axis=0) @ copies)
    labels = Labels(positive, positive | (rng.random(rows) < 0.8), np.arange(rows))
    return Columns(sparse.csr_array(values), copies * 1.0), values.repeat(copies, axis=1), labels


def decisions(model, rows):
    if isinstance(model, GaussianNB):
        return np.diff(model.predict_joint_log_proba(rows))[:, 0]
    return model.decision_function(rows)


@pytest.mark.parametrize("width", [5, 110])
@pytest.mark.parametrize("pca", [False, True])
@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_the_grid_equals_scikit_learns(classifier, pca, width):
    columns, dense, labels = problem(width)
    folds = list(repeated_folds(labels, 3, 1, seed=1))
    ours = Grid(columns, folds, inner_folds(folds, 3), VALUES).nested(classifier, pca)
    fold = folds[1]
    rows = fold.training.judged
    points = PCA(0.9).fit(dense[rows]).transform(dense) if pca else dense
    splits = [(~inner.held_out[rows], inner.held_out[rows]) for inner in fold.inner(3)]

    def score(model, tested, positive):
        return ranking_metrics(decisions(model, tested), positive)["average_precision"]

    peer = GridSearchCV(*PEERS[classifier], cv=splits, scoring=score)
    peer.fit(points[rows], labels.positive[rows])
    best = {"alpha": np.nan, "gamma": np.nan} | peer.best_params_
    np.testing.assert_allclose(ours.settings[1], [best.get("C", 1 / best["alpha"]), best["gamma"]])
    slack = 5e-3 if classifier == "svm" else 1e-4
    assert ours.inner_scores[1] == pytest.approx(peer.best_score_, abs=slack)
    expected = decisions(peer.best_estimator_, points[fold.held_out])
    np.testing.assert_allclose(ours.margins[fold.held_out], expected, rtol=1e-6, atol=slack)


@pytest.mark.parametrize("gamma", [2**-8, 1, 2**8])
def test_warm_starts_reach_libsvms_solutions(gamma):
    _, points, labels = problem(4, rows=200)
    points[150:] = points[:50]  # equal rows, some with opposite labels
    distances, costs = cdist(points, points, "sqeuclidean"), np.logspace(-8, 8, 7, base=2)
    found = svm_grid(distances, labels.positive, np.ones((1, 200), bool), costs, np.array([gamma]))
    for cost, [margins] in zip(costs, found, strict=True):
        peer = SVC(C=cost, gamma=gamma, class_weight="balanced", tol=1e-6)
        expected = peer.fit(points, labels.positive).decision_function(points)
        np.testing.assert_allclose(margins, expected, atol=0.02)


@pytest.mark.parametrize("width", [5, 110])
def test_the_axes_keep_distances_to_rows_outside_their_span(width):
    columns, dense, _ = problem(width)
    found = whole_space(columns, np.arange(40)).squared_distances(np.arange(120), np.arange(30))
    np.testing.assert_allclose(found, cdist(dense, dense[:30], "sqeuclidean"), atol=1e-9)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize("matrix", [np.zeros((120, 0)), np.ones((120, 2)), np.zeros((120, 200))])
def test_a_feature_that_says_nothing_ranks_nothing(classifier, matrix):
    folds = list(repeated_folds(problem(1)[2], 3, 1, seed=0))
    columns = Columns(sparse.csr_array(matrix), np.ones(matrix.shape[1]))
    grid = Grid(columns, folds, inner_folds(folds, 3), VALUES)
    for pca in (False, True):
        margins = grid.nested(classifier, pca).margins
        assert np.isfinite(margins).all()
        assert all(np.ptp(margins[fold.held_out]) == 0 for fold in folds)


def test_many_average_precisions_equal_one_at_a_time():
    rng = np.random.default_rng(0)
    scores, positive = rng.integers(8, size=(5, 60)) * 1.0, rng.random(60) < 0.3
    expected = [ranking_metrics(row, positive)["average_precision"] for row in scores]
    np.testing.assert_allclose(average_precisions(scores, positive), expected)
