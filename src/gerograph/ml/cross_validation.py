"""The one cross-validation loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.blocks import Block, side_by_side
from gerograph.ml.folds import assign_folds
from gerograph.ml.models import Fit, Model

MOST_THREADS = 8  # each holds a copy of the training rows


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
    """`fixed_blocks` are already prepared. Results come in the order of `folds`."""
    fixed = side_by_side(fixed_blocks)

    def run(fold: Fold, blocks: list[Block]) -> FoldResult:
        own = model.prepare(blocks)
        matrix = side_by_side([*fixed_blocks, *own]) if own else fixed
        rows = fold.training.judged
        fit = model.fit(matrix[rows], fold.training.positive[rows])
        return FoldResult(fold, fit, fit.margins(matrix[fold.held_out]), own)

    # One BLAS thread a fit is quicker, and gives the same sums on any number of cores.
    with threadpool_limits(1):
        jobs = (delayed(run)(fold, blocks_of_fold(fold)) for fold in folds)
        threads = min(MOST_THREADS, cpu_count())
        yield from Parallel(threads, prefer="threads", return_as="generator")(jobs)
