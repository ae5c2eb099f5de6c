import numpy as np
import pytest

from gerograph.ml.cross_validation import Labels, repeated_folds
from gerograph.ml.folds import assign_folds


@pytest.mark.parametrize("seed", range(10))
def test_without_groups_each_stratum_is_split_evenly(seed):
    rng = np.random.default_rng(seed)
    strata = rng.choice(3, 500, p=[0.1, 0.6, 0.3])
    folds = assign_folds(strata, np.arange(500), 5, rng)
    for stratum in range(3):
        assert np.ptp(np.bincount(folds[strata == stratum], minlength=5)) <= 1


@pytest.mark.parametrize("seed", range(10))
def test_groups_stay_together_and_every_fold_gets_positives(seed):
    rng = np.random.default_rng(seed)
    groups = rng.zipf(1.3, 600) % 200
    positive = rng.random(600) < 0.1
    folds = assign_folds((~positive).astype(np.int64), groups, 5, rng)
    assert all(len(set(folds[groups == group])) == 1 for group in set(groups))
    assert set(folds[positive]) == set(range(5))


def test_a_fold_knows_no_held_out_label_and_repeats_differ():
    positive = np.arange(100) < 20
    folds = list(repeated_folds(Labels(positive, np.ones(100, bool), np.arange(100)), 4, 2, seed=1))
    assert (sum(fold.held_out.astype(int) for fold in folds) == 2).all()
    assert not any(
        (fold.training.positive | fold.training.judged)[fold.held_out].any() for fold in folds
    )
    assert (folds[0].held_out != folds[4].held_out).any()
