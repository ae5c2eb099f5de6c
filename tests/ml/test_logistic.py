import numpy as np
import pytest
from scipy import optimize, sparse

from gerograph.ml import logistic
from gerograph.ml.blocks import Block
from gerograph.ml.contributions import Contributions, largest
from gerograph.ml.cross_validation import Labels, cross_validate, repeated_folds
from gerograph.ml.fitting import Examples


def block(cells, name="b", is_membership=True, **more):
    names = [f"{name}{i}" for i in range(cells.shape[1])]
    return Block(name, sparse.csr_array(cells.astype(float)), names, names, is_membership, **more)


def test_memberships_are_weighted_by_rarity_and_rows_have_one_length():
    cells = np.random.default_rng(0).random((60, 30)) < np.linspace(0.01, 0.5, 30)
    cells[0] = False
    weighted, sizes = logistic.scaled([block(cells)])
    common = cells[:, cells.sum(axis=0) >= 3]
    expected = common * np.log(60 / common.sum(axis=0))
    expected[1:] *= 0.7 / np.linalg.norm(expected[1:], axis=1, keepdims=True)
    assert weighted.matrix.toarray() == pytest.approx(expected)
    assert sizes.matrix.toarray().ravel() == pytest.approx(0.15 * np.log1p(cells.sum(axis=1)))


def test_cells_with_more_support_count_for_more():
    support = np.random.default_rng(0).integers(0, 4, (30, 6))
    given = block(support > 0, support=sparse.csr_array(support), size_matters=False)
    [weighted] = logistic.scaled([given])
    expected = np.where(support, 1 + np.log(np.maximum(support, 1)), 0)
    expected *= np.log(30 / (support > 0).sum(axis=0))
    expected *= 0.7 / np.linalg.norm(expected, axis=1, keepdims=True)
    assert weighted.matrix.toarray() == pytest.approx(expected)


def test_a_column_of_one_value_is_scaled_like_any_other():
    cells = np.zeros((9, 4))
    cells[:3, 0], cells[:3, 1], cells[:3, 2], cells[:, 3] = 5, -2, [4, 4, 4.000001], 7
    found = logistic.scaled([block(cells, is_membership=False)])[0].matrix.toarray()
    assert found == pytest.approx(
        np.outer(np.arange(9) < 3, [1, -1, 1, 0]) * 0.7 / 3**0.5, abs=1e-5
    )


def test_scaling_leaves_the_original_block_alone():
    original = block(np.random.default_rng(0).random((20, 5)) < 0.5)
    logistic.scaled([original])
    assert set(original.matrix.data) == {1}


def test_measurements_do_not_depend_on_their_units_and_missing_is_typical():
    values = np.random.default_rng(1).lognormal(size=(51, 3))
    values[7, 0] = np.nan
    plain, rescaled = (
        logistic.scaled([block(cells, is_membership=False)])[0].matrix.toarray()
        for cells in (values, values * [1e-9, 1, 1e9] + [0, 2000, 0])
    )
    assert plain == pytest.approx(rescaled, abs=1e-6)
    assert plain[7, 0] == 0


def test_the_fit_reaches_the_optimum_of_the_stated_objective():
    rng = np.random.default_rng(2)
    cells = rng.normal(size=(300, 8))
    positive = cells[:, 0] + rng.normal(size=300) > 1.5

    def objective(point):
        margins = cells @ point[1:] + point[0]
        return (
            3 * np.logaddexp(0, np.where(positive, -margins, margins)).sum()
            + point[1:] @ point[1:] / 2
        )

    best = optimize.minimize(objective, np.zeros(9)).x
    fit = logistic.fit(Examples(sparse.csr_array(cells), positive, np.arange(len(positive))))
    assert [fit.intercept, *fit.coefficients] == pytest.approx(best, abs=0.01)


def test_contributions_add_up_to_the_mean_margin_and_keep_the_largest():
    rng = np.random.default_rng(3)
    fixed = logistic.scaled([block(rng.random((80, 40)) < 0.4)])
    labels = Labels(np.arange(80) < 20, np.ones(80, bool), np.arange(80))

    def of_fold(fold):
        return [block(np.random.default_rng(fold.seed).random((80, 2 + fold.repeat)), "f", False)]

    margins, contributions = np.zeros(80), Contributions(fixed, repeats=2)
    for result in cross_validate(logistic.MODEL, fixed, of_fold, repeated_folds(labels, 4, 2, 0)):
        margins[result.fold.held_out] += result.margins / 2
        contributions.add(result)
    blocks = contributions.blocks()
    features, cells = largest(blocks)
    assert cells.groupby("row")["contribution"].sum().to_numpy() == pytest.approx(margins)
    kept = features.loc[cells[cells["row"] == 5]["feature"]].query("block == 'b'")["feature"]
    strongest = np.argsort(-np.abs(blocks[0].matrix.toarray()[5]))[:8]
    assert set(kept) == {"(the rest)", *(blocks[0].features[i] for i in strongest)}
