"""CatBoost, which is an optional extra."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.errors import GerographError
from gerograph.ml.blocks import Block
from gerograph.ml.columns import filled, medians, parts_of, unscaled, without_zeros
from gerograph.ml.feature_filters import most_telling
from gerograph.ml.fitting import Examples, Model, Parts
from gerograph.ml.flat import or_flat

SETTINGS = {"iterations": 500, "auto_class_weights": "Balanced"}
# On a whole genome, the rate that CatBoost picks for itself overfits the few positives.
GENTLE: dict[str, Any] = {"iterations": 300, "learning_rate": 0.03}
MOST_FEATURES = 500


def library() -> Any:
    try:
        import catboost
    except ImportError:
        raise GerographError(
            "The model 'catboost' needs an extra: pip install 'gerograph[catboost]'"
        ) from None
    return catboost


def estimator(seed: int = 0, **settings: Any) -> Any:
    quiet = {"allow_writing_files": False, "logging_level": "Silent"}
    return library().CatBoostClassifier(
        **(SETTINGS | settings), **quiet, thread_count=1, random_seed=seed
    )


def _pool(matrix: sparse.csr_array, **labels: Any) -> Any:
    return library().Pool(sparse.csr_matrix(without_zeros(matrix)), thread_count=1, **labels)


@dataclass(frozen=True)
class CatBoostFit:
    estimator: Any
    columns: Integers

    def margins(self, matrix: sparse.csr_array) -> Floats:
        rows = _pool(matrix[:, self.columns])
        return np.asarray(self.estimator.predict(rows, "RawFormulaVal", thread_count=1))

    def parts(self, matrix: sparse.csr_array) -> Parts:
        """TreeSHAP values."""
        rows = _pool(matrix[:, self.columns])
        shares = self.estimator.get_feature_importance(rows, "ShapValues", thread_count=1)
        return parts_of(matrix, self.columns, shares[:, :-1], float(shares[0, -1]))


def fit(
    examples: Examples, most_features: int | None = MOST_FEATURES, **settings: Any
) -> CatBoostFit:
    """CatBoost's time grows with rows times columns, however empty, so the columns are screened."""
    columns = np.arange(examples.matrix.shape[1])
    if most_features is not None and most_features < len(columns):
        whole = filled(examples.matrix, medians(examples.matrix)).astype(np.float64)
        columns = np.sort(most_telling(whole, examples.positive, most_features, columns))
    rows = _pool(examples.matrix[:, columns], label=examples.positive.astype(np.int64))
    return CatBoostFit(estimator(examples.seed, **settings).fit(rows), columns)


def _prepare(blocks: list[Block]) -> list[Block]:
    library()  # so that a missing extra is named before any fold starts
    return unscaled(blocks)


MODEL = Model("catboost", _prepare, or_flat(partial(fit, **GENTLE)))
