"""Stratified folds that keep groups together."""

import numpy as np

from gerograph.arrays import Integers


def assign_folds(
    strata: Integers, groups: Integers, folds: int, rng: np.random.Generator
) -> Integers:
    """Each instance's fold. Lower strata, such as the positives, are balanced first.

    Groups are dealt largest first, each to the fold that has the least of its first stratum.
    """
    _, groups = np.unique(groups, return_inverse=True)
    counts = np.zeros((groups.max() + 1, strata.max() + 1), np.int64)
    np.add.at(counts, (groups, strata), 1)
    first_stratum = (counts > 0).argmax(axis=1)
    size = counts[np.arange(len(counts)), first_stratum]
    order = np.lexsort((rng.random(len(counts)), -size, first_stratum))

    filled = [[0] * folds for _ in range(counts.shape[1])]
    fold_of_group = np.empty(len(counts), np.int64)
    for group, stratum, members in zip(
        order.tolist(), first_stratum[order].tolist(), counts[order].tolist(), strict=True
    ):
        fold_of_group[group] = fold = filled[stratum].index(min(filled[stratum]))
        for totals, count in zip(filled, members, strict=True):
            totals[fold] += count
    return fold_of_group[groups]
