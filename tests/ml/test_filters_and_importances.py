from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.feature_selection import f_classif
from sklearn.impute import KNNImputer

from gerograph.ml import importances
from gerograph.ml.feature_filters import most_telling, without_near_copies
from gerograph.ml.imputation import imputed, mean_squared_distances

POSITIVE = np.arange(60) < 15


def test_columns_are_ranked_by_the_f_test():
    values = np.random.default_rng(0).normal(5, 1, (60, 30))
    order = np.argsort(-f_classif(values, POSITIVE)[0])
    matrix = sparse.csr_array(np.column_stack([values, np.full(60, 0.1)]))
    among = np.delete(np.arange(31), order[0])
    assert most_telling(matrix, POSITIVE, 29, among).tolist() == order[1:].tolist()


def test_near_copies_and_constants_go():
    a, b = np.random.default_rng(0).normal(size=(2, 60))
    matrix = sparse.csr_array(np.column_stack([a, 3 - a + 0.05 * b, a + 0.3 * b, 0 * a + 0.1, b]))
    assert without_near_copies(matrix, np.arange(5)).tolist() == [0, 2, 4]
    assert without_near_copies(matrix, np.array([1, 0])).tolist() == [1]


@pytest.mark.parametrize("seed", range(3))
def test_imputation_is_scikit_learns_from_training_rows_alone(seed):
    rng = np.random.default_rng(seed)
    values = np.hstack(
        [rng.random((60, 3)) * 1e4, rng.random((60, 2)), rng.random((60, 30)) < 0.05]
    )
    values[:, 5] = rng.random(60) < 0.5
    spans, binary = (slice(0, 3), slice(3, 5), slice(5, 35)), np.arange(35) >= 5
    rows = [np.arange(60), *(np.flatnonzero(rng.random(60) < 0.7) for _ in range(2))]
    blocks = [(r, sparse.csr_array(values[r, s])) for r, s in zip(rows, spans, strict=True)]
    training, distances = rng.random(60) < 0.8, mean_squared_distances(blocks, 60)
    ours = [imputed(*b, binary[s], distances, training) for b, s in zip(blocks, spans, strict=True)]

    gappy = np.full(values.shape, np.nan)
    for own, span in zip(rows, spans, strict=True):
        gappy[own, span] = values[own, span]
    ranges = np.maximum(np.nanmax(gappy, axis=0) - np.nanmin(gappy, axis=0), 1e-9)
    expected = KNNImputer().fit(gappy[training] / ranges).transform(gappy / ranges) * ranges
    expected[:, binary] = expected[:, binary].round()
    assert sparse.hstack(ours).toarray() == pytest.approx(expected)


def test_permutation_importance_is_the_mean_rise_in_balanced_loss(monkeypatch):
    monkeypatch.setattr(importances, "SHUFFLES", 400)
    monkeypatch.setattr(importances, "_CELLS_AT_ONCE", 400)
    noise = np.random.default_rng(0).normal(size=(60, 3))
    values = np.column_stack([POSITIVE + noise[:, 0] > 0.5, POSITIVE + noise[:, 1], noise[:, 2]])
    slopes = np.array([2, 1, 0])

    def loss(margins):
        each = np.logaddexp(0, np.where(POSITIVE, -margins, margins))
        return (each[..., POSITIVE].mean() + each[..., ~POSITIVE].mean()) / 2

    before = values @ slopes - 1
    every_swap = (before + s * (v[:, None] - v) for s, v in zip(slopes, values.T, strict=True))
    fit = SimpleNamespace(margins=lambda rows: rows @ slopes - 1)
    rng = np.random.default_rng(0)
    found = importances.permutation_importances(fit, sparse.csr_array(values), POSITIVE, rng)
    assert found == pytest.approx([loss(x) - loss(before) for x in every_swap], abs=0.015)
    assert importances.out_of_100(np.array([-1, 1, 4.0])).tolist() == [0, 25, 100]


def test_class_differences_are_the_usual_tests():
    level = np.random.default_rng(0).normal(POSITIVE, 1 + POSITIVE)
    flag, binary = level > 0.7, np.array([True, False, True])
    found = importances.class_differences(
        np.column_stack([flag, level, 0 * level]), POSITIVE, binary
    )
    by_z = stats.chi2_contingency(stats.contingency.crosstab(flag, POSITIVE).count).pvalue
    by_t = stats.ttest_ind(level[POSITIVE], level[~POSITIVE], equal_var=False).pvalue
    assert found == pytest.approx([by_z, by_t, np.nan], nan_ok=True)
