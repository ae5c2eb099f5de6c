"""The one cross-validation loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.blocks import Block, side_by_side
from gerograph.ml.fitting import Examples, Fit, Model
from gerograph.ml.folds import assign_folds
from gerograph.parallel import anywhere


@dataclass(frozen=True)
class Labels:
    """Instances that are not `judged` are scored, but neither train nor test a model."""

    positive: Mask
    judged: Mask
    groups: Integers

    @property
    def strata(self) -> Integers:
        return np.select([self.positive, self.judged], [0, 1], 2).astype(np.int64)


@dataclass(frozen=True)
class Fold:
    repeat: int
    held_out: Mask
    training: Labels  # knows no label of a held-out instance
    seed: int

    def examples(self, matrix: sparse.csr_array) -> Examples:
        rows = self.training.judged
        positive, groups = self.training.positive[rows], self.training.groups[rows]
        return Examples(matrix[rows], positive, groups, self.seed)

    def inner(self, folds: int) -> Iterator[Fold]:
        """For choosing settings: these hold out, and train on, only this fold's training rows."""
        for fold in repeated_folds(self.training, folds, 1, self.seed):
            yield replace(fold, held_out=fold.held_out & self.training.judged)


@dataclass(frozen=True)
class FoldResult:
    fold: Fold
    fit: Fit
    margins: Floats  # of the held-out instances
    own_blocks: list[Block]  # the prepared blocks that depend on this fold's labels


def repeated_folds(labels: Labels, folds: int, repeats: int, seed: int) -> Iterator[Fold]:
    for repeat in range(repeats):
        rng = np.random.default_rng([seed, repeat])
        assigned = assign_folds(labels.strata, labels.groups, folds, rng)
        for number in range(folds):
            kept = assigned != number
            training = Labels(labels.positive & kept, labels.judged & kept, labels.groups)
            yield Fold(repeat, ~kept, training, int(rng.integers(2**31)))


def cross_validate(
    model: Model,
    fixed_blocks: list[Block],
    blocks_of_fold: Callable[[Fold], list[Block]],
    folds: Iterator[Fold],
) -> Iterator[FoldResult]:
    """`fixed_blocks` are already prepared. Results come in the order of `folds`.

    `model` may be sent to a cluster. `blocks_of_fold` runs here, so it may query the graph.
    """
    fixed = Block("fixed", side_by_side(fixed_blocks), [], [], is_membership=False)

    def run(task: tuple[Fold, list[Block]]) -> FoldResult:
        fold, blocks = task
        own = model.prepare(blocks)
        matrix = side_by_side([fixed, *own]) if own else fixed.matrix
        fit = model.fit(fold.examples(matrix))
        return FoldResult(fold, fit, fit.margins(matrix[fold.held_out]), own)

    return anywhere(run, ((fold, blocks_of_fold(fold)) for fold in folds))
