from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC, SVR

from benchmarks.targets import plain_variants
from gerograph.ml.characterisation import HSU_PENALTIES, Plan, trial, variants_of
from gerograph.ml.cross_validation import Labels, repeated_folds
from gerograph.ml.elimination import rank_elimination
from gerograph.ml.linear_machines import EPSILON, class_weights, classifiers, regression

PENALTIES = np.array(HSU_PENALTIES)


def problem(seed, size=60, width=4):
    """Odd seeds give few distinct values, a repeated column and a constant one."""
    rng = np.random.default_rng(seed)
    positive = np.arange(size) < size // 4
    matrix = rng.random((size, width)) + np.outer(
        positive, rng.random(width) * rng.choice([0.5, 2])
    )
    if seed % 2:
        matrix = np.column_stack([matrix.round(), matrix[:, 0].round(), np.ones(size)])
    return matrix, positive


def first_fold(positive):
    labels = Labels(positive, np.ones(len(positive), bool), np.arange(len(positive)))
    return labels, next(repeated_folds(labels, 4, 1, 0))


@pytest.mark.parametrize("seed", range(12))
def test_the_machines_agree_with_libsvm(seed):
    matrix, positive = problem(seed, size=(8, 60, 200)[seed % 3])
    weights = class_weights(positive, (0.5, 0.2, 0.9, 0.5)[seed % 4], balanced=seed < 8)
    found = classifiers(matrix, positive, weights, PENALTIES)
    for count in (1, 3, 5):
        shared = {"kernel": "linear", "C": PENALTIES[count - 1], "tol": 1e-8}
        model = SVC(**shared).fit(matrix, positive, weights)
        assert found[count - 1] == pytest.approx([*model.coef_[0], *model.intercept_], abs=1e-3)
        model = SVR(epsilon=EPSILON, **shared).fit(matrix, positive, weights)
        slopes = regression(matrix, positive * 1.0, weights, PENALTIES[:count])[:-1]
        assert slopes == pytest.approx(model.coef_[0], abs=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_the_largest_penalties_are_solved_too(seed):
    """libsvm is too slow for these. No solution may do better at another's penalty."""
    matrix, positive = problem(seed, size=(8, 60, 200)[seed % 3])
    weights = class_weights(positive, 0.3, balanced=True)
    found = classifiers(matrix, positive, weights, PENALTIES)
    margins = (found[:, :-1] @ matrix.T + found[:, -1:]) * np.where(positive, 1, -1)
    losses = np.maximum(0, 1 - margins) @ weights
    objectives = (found[:, :-1] ** 2).sum(axis=1) / 2 / PENALTIES[:, None] + losses
    assert (objectives.diagonal() <= objectives.min(axis=1) + 1e-6).all()


@pytest.mark.parametrize(("seed", "balanced"), [(0, True), (2, False), (4, True)])
def test_a_plain_loop_makes_the_same_choices(seed, balanced):
    matrix, positive = problem(seed)
    plan = Plan(cost_step=0.3, penalties=(0.5, 32.0), inner_folds=3, balanced=balanced)
    _, fold = first_fold(positive)
    found = [
        (v.selection, v.cost, v.columns, v.penalty, v.score)
        for v in variants_of(matrix, fold, plan)
    ]
    assert found == plain_variants(matrix, fold, plan, tolerance=1e-7)


def test_a_test_node_has_no_say_in_the_model():
    matrix, positive = np.random.default_rng(0).random((60, 4)), np.arange(60) < 15
    labels, fold = first_fold(positive)
    scrambled = np.where(fold.held_out[:, None], 1 - matrix, matrix)
    one, other = trial(matrix, fold, Plan()), trial(scrambled, fold, Plan())
    assert one.variants == other.variants
    assert one.chosen.slopes.tolist() == other.chosen.slopes.tolist()
    # The paper's choice, by contrast, follows the test labels.
    flipped = replace(labels, positive=~positive)
    assert one.chosen_by_test(labels).variant != one.chosen_by_test(flipped).variant


def test_rank_elimination_keeps_either_direction_and_at_least_one():
    positive, noise = np.arange(40) < 20, np.arange(40) % 20
    assert rank_elimination(np.column_stack([noise, positive, ~positive]), positive) == (1, 2)
    assert rank_elimination(np.column_stack([noise, noise + positive]), positive) == (1,)
