"""Features that depend on labels, computed for one fold from its training labels alone."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Mask
from gerograph.features.families import Family
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block
from gerograph.ml.cross_validation import Fold
from gerograph.ml.folds import assign_folds

INNER_FOLDS = 5


def fold_blocks(scope: Scope, families: list[Family], fold: Fold) -> list[Block]:
    return [
        block
        for family in families
        if family.blocks_given_positives
        for block in (
            _cross_fitted(scope, family, fold)
            if family.may_see_own_label
            else _given(scope, family, fold.training.positive)
        )
    ]


def _given(scope: Scope, family: Family, positive: Mask) -> list[Block]:
    assert family.blocks_given_positives is not None
    return family.blocks_given_positives(scope, scope.genes[positive].tolist())


def _cross_fitted(scope: Scope, family: Family, fold: Fold) -> list[Block]:
    """Each gene's row comes from one inner fold, whose positives are not given.

    Held-out genes are dealt to the inner folds too, so that their rows are made in the same way.
    """
    labels = fold.training
    inner = assign_folds(
        labels.strata, labels.groups, INNER_FOLDS, np.random.default_rng(fold.seed)
    )
    masks = [inner == number for number in range(INNER_FOLDS)]
    versions = [_given(scope, family, labels.positive & ~mask) for mask in masks]
    return [_stitched(list(blocks), masks) for blocks in zip(*versions, strict=True)]


def _stitched(blocks: list[Block], masks: list[Mask]) -> Block:
    titles = {f: title for b in blocks for f, title in zip(b.features, b.titles, strict=True)}
    features = pd.Index(sorted(titles), dtype="str")
    matrix = sparse.csr_array((len(masks[0]), len(features)))
    for block, mask in zip(blocks, masks, strict=True):
        cells = block.matrix.tocoo()
        own = mask[cells.row]
        places = (cells.row[own], features.get_indexer(block.features)[cells.col[own]])
        matrix = matrix + sparse.csr_array((cells.data[own], places), matrix.shape)
    names = features.tolist()
    return replace(blocks[0], matrix=matrix, features=names, titles=[titles[f] for f in names])
