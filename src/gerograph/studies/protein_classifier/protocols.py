"""Cross-validation as the paper does it, and without its leaks, on the same folds."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse, special

from gerograph.arrays import Floats, Mask
from gerograph.ml import xgboost
from gerograph.ml.blocks import Block
from gerograph.ml.columns import rows_of
from gerograph.ml.contributions import Contributions
from gerograph.ml.cross_validation import Fold, FoldResult, cross_validate
from gerograph.ml.fitting import Examples, Model
from gerograph.progress import progress
from gerograph.studies.protein_classifier.ensemble import METHODS, Ensemble
from gerograph.studies.protein_classifier.measures import best_threshold
from gerograph.studies.protein_classifier.selection import Selection

PAPER, LEAK_FREE = "paper's protocol", "leak-free"


@dataclass(frozen=True)
class _FoldFit:
    ensemble: Ensemble
    stages: dict[str, xgboost.BoostedFit]
    threshold: float  # from the training rows alone

    def margins(self, matrix: sparse.csr_array) -> Floats:
        return self.ensemble.margins(matrix)


@dataclass
class Outcome:
    """Held-out results. Each array has a row per repeat and a column per protein."""

    by_method: Floats  # log-odds, with a first axis for the methods
    called: Mask  # by thresholds that were chosen on the training rows
    contributions: Contributions
    by_stage: dict[str, Floats] = field(default_factory=dict)
    widths: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    chosen: Counter[int] = field(default_factory=Counter)  # folds, by final column
    thresholds: list[float] = field(default_factory=list)

    @property
    def margins(self) -> Floats:
        return np.asarray(self.by_method.mean(axis=0))

    @property
    def scores(self) -> Floats:
        """The final prediction."""
        return np.asarray(special.expit(self.margins.mean(axis=0)))

    @property
    def mean_probabilities(self) -> Floats:
        """The paper's way to join the methods: a row per repeat."""
        return np.asarray(special.expit(self.by_method).mean(axis=0))

    def add(self, result: FoldResult, held_rows: sparse.csr_array) -> None:
        fit, repeat, held_out = result.fit, result.fold.repeat, result.fold.held_out
        assert isinstance(fit, _FoldFit)
        self.by_method[:, repeat, held_out] = fit.ensemble.by_method(held_rows)
        self.called[repeat, held_out] = special.expit(result.margins) >= fit.threshold
        self.thresholds.append(fit.threshold)
        self.chosen.update(fit.ensemble.columns.tolist())
        self.contributions.add(replace(result, fit=fit.ensemble))
        for name, trees in fit.stages.items():
            margins = self.by_stage.setdefault(name, np.empty(self.called.shape))
            margins[repeat, held_out] = trees.margins(held_rows)
            self.widths[name].append(len(trees.columns))


def validate(
    title: str,
    fixed: list[Block],
    blocks_of_fold: Callable[[Fold], list[Block]],
    select: Callable[[Examples], Selection],
    stages: tuple[str, ...],
    folds: list[Fold],
) -> Outcome:
    """The protocols differ in whether `blocks_of_fold` and `select` heed the fold."""

    def fit(examples: Examples) -> _FoldFit:
        found = select(examples)
        ensemble = Ensemble.fitted(examples, found.final)
        trees = {s: found.fits.get(s) or xgboost.fit(examples, found.stages[s]) for s in stages}
        own_scores = special.expit(ensemble.margins(examples.matrix))
        return _FoldFit(ensemble, trees, best_threshold(own_scores, examples.positive))

    shape = (folds[-1].repeat + 1, len(folds[0].held_out))
    outcome = Outcome(
        np.empty((len(METHODS), *shape)), np.empty(shape, bool), Contributions(fixed, shape[0])
    )
    with progress(title, len(folds)) as advance:
        for result in cross_validate(Model(title, list, fit), fixed, blocks_of_fold, iter(folds)):
            outcome.add(result, rows_of([*fixed, *result.own_blocks], result.fold.held_out))
            advance(1)
    return outcome
