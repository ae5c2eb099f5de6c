import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from gerograph.ml import logistic_batch, penalty_choice
from gerograph.ml.fitting import Examples
from gerograph.ml.lanes import LANES, product


@pytest.mark.parametrize("index_type", [np.int32, np.int64])
def test_the_product_is_scipys(index_type):
    rng = np.random.default_rng(0)
    matrix = sparse.random_array((50, 30), density=0.05, format="csr", dtype=np.float32, rng=rng)
    matrix.indices, matrix.indptr = (x.astype(index_type) for x in (matrix.indices, matrix.indptr))
    right = rng.normal(size=(30, LANES)).astype(np.float32)
    assert product(matrix, right) == pytest.approx(matrix @ right, abs=1e-5)
    with pytest.raises(ValueError, match="multiply"):
        product(matrix, right[1:])


@pytest.mark.parametrize(("rows", "columns", "scale"), [(200, 8, 1), (60, 300, 0.1), (80, 2, 30)])
def test_each_lane_is_near_scikit_learns_optimum(rows, columns, scale):
    rng = np.random.default_rng(rows)
    cells = rng.normal(1, 1, (rows, columns))
    positive = cells[:, 0] + rng.normal(size=rows) / scale > 2
    weights = (rng.random((rows, LANES)) < 0.8) * np.geomspace(0.3, 7, LANES)
    found = logistic_batch.solve(
        sparse.csr_array(scale * cells), positive, weights.astype(np.float32)
    )
    for lane in (0, 7, 15):
        best = LogisticRegression(solver="newton-cholesky", tol=1e-8)
        best.fit(scale * cells, positive, weights[:, lane])
        error = np.linalg.norm(found.coefficients[:, lane] - best.coef_[0])
        assert error < 0.06 * np.linalg.norm(best.coef_)
    expected = scale * cells @ found.coefficients + found.intercepts
    assert found.margins == pytest.approx(expected, abs=0.02)


def examples(cells, positive, groups=None):
    groups = np.arange(len(positive)) if groups is None else np.array(groups)
    return Examples(sparse.csr_array(cells.astype(float)), np.array(positive, bool), groups)


def test_noise_gets_a_heavy_penalty_and_a_clear_signal_a_light_one():
    rng = np.random.default_rng(1)
    cells = rng.normal(size=(400, 100)) / 4
    clear = penalty_choice.fit(examples(cells, cells[:, :5].sum(axis=1) > 0.3))
    noise = penalty_choice.fit(examples(cells, rng.random(400) < 0.3))
    assert noise.inverse_penalty < 0.4 < 2 < clear.inverse_penalty


def test_a_family_of_positives_counts_as_one_gene():
    positive, groups = [1] * 6 + [0] * 24, [0] * 5 + list(range(1, 26))
    cells = np.zeros((30, 2))
    cells[:5, 0], cells[5, 1] = 1, 1
    given = examples(cells, positive, groups)
    assert penalty_choice.family_weights(given)[:7] == pytest.approx([0.6] * 5 + [3, 1])
    of_family, of_single = penalty_choice.fit(given).coefficients
    assert of_family == pytest.approx(of_single, rel=0.05)


@pytest.mark.parametrize("columns", [0, 3])
def test_one_positive_and_no_information_give_the_base_rate(columns):
    given = examples(np.ones((20, columns)), [1] + [0] * 19)
    assert penalty_choice.fit(given).margins(given.matrix) == pytest.approx(-np.log(19), abs=0.01)
