import numpy as np
import pytest
from scipy import sparse, special
from sklearn.tree import DecisionTreeClassifier

from gerograph.ml import balanced_forest, forest_kernels
from gerograph.ml.fitting import Examples
from gerograph.parallel import in_parallel


def examples(seed=0):
    """Sparse binary columns, and continuous ones with both signs and zeros."""
    rng = np.random.default_rng(0)
    positive = np.arange(200) % 5 == 0
    binary = rng.random((200, 26)) < 0.05 + 0.3 * np.outer(positive, np.arange(26) < 3)
    levels = rng.normal(np.outer(positive, [1, -1, 0, 0])) * (rng.random((200, 4)) < 0.7)
    matrix = sparse.csr_array(np.hstack([binary, levels]).astype(np.float32))
    return Examples(matrix, positive, np.arange(200), seed)


@pytest.mark.parametrize("seed", range(5))
def test_with_every_column_tried_the_first_split_is_scikit_learns(seed):
    given, weight = examples(), np.random.default_rng(seed).exponential(size=200) * (seed or 1)
    weight[seed::3] = 0
    matrix = given.matrix[:, 26 * (seed % 2) :]
    weights = np.column_stack([~given.positive, given.positive]) * weight[:, None]
    columns = balanced_forest._sorted_columns(matrix)
    root = forest_kernels.grow_tree(columns, weights, 30, seed)[0]
    tree = DecisionTreeClassifier(max_depth=1).fit(matrix.toarray(), given.positive, weight).tree_
    assert root[:2] == pytest.approx([tree.feature[0], tree.threshold[0]])
    impurity = tree.impurity * tree.weighted_n_node_samples
    assert root[forest_kernels.GAIN] == pytest.approx(impurity[0] - impurity[1:].sum())


def scikit_learn_trees(training, replacement, bootstrap, max_features="sqrt"):
    rng, rows, positive = np.random.default_rng(0), training.matrix.toarray(), training.positive
    for seed in range(300):
        others = rng.choice(np.flatnonzero(~positive), positive.sum(), replacement)
        sample = np.append(np.flatnonzero(positive), others)
        sample = rng.choice(sample, len(sample)) if bootstrap else sample
        tree = DecisionTreeClassifier(max_features=max_features, random_state=seed)
        yield tree.fit(rows[sample], positive[sample])


@pytest.mark.parametrize(
    "settings",
    [
        {"replacement": True, "bootstrap": False},
        {"replacement": False, "bootstrap": True, "max_features": "log2"},
    ],
)
def test_votes_and_importances_are_those_of_scikit_learns_trees(settings):
    given = examples()
    training = Examples(given.matrix[:140], given.positive[:140], given.groups[:140])
    ours = balanced_forest.fit(training, n_estimators=3000, **settings)
    trees = list(scikit_learn_trees(training, **settings))
    votes = np.mean([tree.predict_proba(given.matrix.toarray())[:, 1] for tree in trees], axis=0)
    gaps = special.expit(ours.margins(given.matrix)) - votes
    # 300 votes have a standard error of up to 0.029.
    assert abs(gaps.mean()) < 0.015
    assert gaps.std() < 0.03
    importances = np.mean([tree.feature_importances_ for tree in trees], axis=0)
    assert ours.gini_importances() == pytest.approx(importances, abs=0.02)


@pytest.mark.parametrize(
    ("class_weight", "share"), [(None, 0.5), ("balanced", 0.8), ("balanced_subsample", 0.5)]
)
def test_class_weights_decide_where_nothing_else_does(class_weight, share):
    given = examples()
    same = Examples(sparse.csr_array(np.ones((200, 1))), given.positive, given.groups)
    fit = balanced_forest.fit(same, n_estimators=3, class_weight=class_weight)
    assert special.expit(fit.margins(same.matrix)) == pytest.approx(share, abs=1e-3)


def test_threads_do_not_change_it():
    def margins(seed):
        given = examples(seed)
        return balanced_forest.fit(given, n_estimators=100).margins(given.matrix).tolist()

    alone = [margins(seed) for seed in range(4)]
    assert list(in_parallel(margins, range(4))) == alone
    assert alone[0] != alone[1]
