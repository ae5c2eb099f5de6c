"""The paper's comparison of algorithms, on features that were not selected."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats, Mask
from gerograph.ml import naive_bayes, svm, xgboost
from gerograph.ml.blocks import Block
from gerograph.ml.columns import cell_counts, filled, medians, unscaled, without_zeros
from gerograph.ml.cross_validation import Fold, cross_validate
from gerograph.ml.fitting import Examples, Fit, Model
from gerograph.ml.voting import fit_voters
from gerograph.progress import progress
from gerograph.studies.protein_classifier.ensemble import fit_logistic, squeezed
from gerograph.studies.protein_classifier.features import DIRECT, GO, RESTATING
from gerograph.studies.protein_classifier.measures import over_repeats

FREQUENT = 100  # proteins
NEIGHBOURS = 5
_ROWS_AT_ONCE = 1000


@dataclass(frozen=True)
class NearestNeighbours:
    """Euclidean. scikit-learn's settles the many ties by row order, which follows the ids."""

    examples: Examples

    def margins(self, matrix: sparse.csr_array) -> Floats:
        pages = range(0, matrix.shape[0], _ROWS_AT_ONCE)
        return np.concatenate([self._shares(matrix[at : at + _ROWS_AT_ONCE]) for at in pages])

    def _shares(self, rows: sparse.csr_array) -> Floats:
        known, rows = without_zeros(self.examples.matrix), without_zeros(rows)
        distances = (known * known).sum(axis=1) - 2 * (known @ rows.T.toarray()).T
        last = min(NEIGHBOURS, known.shape[0]) - 1
        is_near = distances <= np.partition(distances, last, axis=1)[:, [last]]
        return np.asarray(is_near[:, self.examples.positive].sum(axis=1) / is_near.sum(axis=1))


def _fit_tree(examples: Examples) -> Fit:
    from sklearn.tree import DecisionTreeClassifier

    return fit_voters(DecisionTreeClassifier(random_state=examples.seed), examples)


ALGORITHMS: dict[str, Callable[[Examples], Fit]] = {
    "k-nearest neighbours": NearestNeighbours,
    "decision tree": _fit_tree,
    "naive Bayes": naive_bayes.fit,
    "logistic regression": fit_logistic,
    "linear SVM": partial(svm.fit_raw, class_weight=None),
    "XGBoost": xgboost.fit,
}


def _comparable(blocks: list[Block]) -> list[Block]:
    """Stress runs to millions, and would drown every other feature in a distance or a penalty."""
    return [
        b if b.is_membership else replace(b, matrix=squeezed(filled(b.matrix, medians(b.matrix))))
        for b in unscaled(blocks)
    ]


def compare_algorithms(
    fixed: list[Block],
    blocks_of_fold: Callable[[Fold], list[Block]],
    folds: list[Fold],
    positive: Mask,
) -> pd.DataFrame:
    """`folds` are those of one repeat. The deviation is over them."""
    usable = [block for block in fixed if block.name not in (DIRECT, RESTATING)]
    [terms] = [block for block in usable if block.name == GO]
    own = {fold.seed: blocks_of_fold(fold) for fold in folds}
    sets = {"all features": (usable, own)}
    if (is_frequent := cell_counts(terms.matrix) >= FREQUENT).any():
        sets[f"GO terms of {FREQUENT} or more proteins"] = [terms.with_columns(is_frequent)], {}
    rows = []
    with progress("Comparing algorithms", len(sets) * len(ALGORITHMS)) as advance:
        for features, (blocks, of_folds) in sets.items():
            for name, fit in ALGORITHMS.items():
                found = _by_fold(fit, _comparable(blocks), of_folds, folds, positive)
                rows.append({"features": features, "algorithm": name, **found})
                advance(1)
    return pd.DataFrame(rows)


def _by_fold(
    fit: Callable[[Examples], Fit],
    fixed: list[Block],
    of_folds: dict[int, list[Block]],
    folds: list[Fold],
    positive: Mask,
) -> dict[str, float]:
    model = Model("", _comparable, fit)
    results = cross_validate(model, fixed, lambda fold: of_folds.get(fold.seed, []), iter(folds))
    found = pd.DataFrame([over_repeats(r.margins, positive[r.fold.held_out]) for r in results])
    return {**found.mean(), "auroc_sd": found["auroc"].std()}
