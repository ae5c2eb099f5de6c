"""Gradient-boosted trees."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.ml.columns import cell_counts, is_yes_or_no, parts_of, unscaled, without_zeros
from gerograph.ml.fitting import Examples, Model, Parts
from gerograph.ml.flat import or_flat

if TYPE_CHECKING:
    from xgboost import Booster, DMatrix, XGBClassifier

# Kerepesi's settings. Trees started from even odds in the release of the time.
SETTINGS = {"n_estimators": 20, "max_depth": 6, "learning_rate": 0.3, "base_score": 0.5}
LEAST_SHARE_FILLED = 0.05


def estimator(seed: int = 0, **settings: Any) -> XGBClassifier:
    """It reads the absent cells of a sparse matrix as missing. `fit` sees to that."""
    from xgboost import XGBClassifier

    return XGBClassifier(**(SETTINGS | settings), n_jobs=1, random_state=seed)


def _with_zeros(matrix: sparse.csr_array, written_out: Mask) -> sparse.csr_array:
    """XGBoost can tell 0 from missing, and put it in order, only where it is stored."""
    matrix = without_zeros(matrix)
    if not written_out.any():
        return matrix
    cells = matrix.tocoo()
    rows, columns = np.meshgrid(
        np.arange(matrix.shape[0], dtype=np.int32), np.flatnonzero(written_out).astype(np.int32)
    )
    values = np.append(cells.data, np.zeros(rows.size, np.float32))
    places = (np.append(cells.row, rows), np.append(cells.col, columns))
    return sparse.csr_array((values, places), matrix.shape)


@dataclass(frozen=True)
class BoostedFit:
    booster: Booster
    columns: Integers  # of the matrix, in the order in which the booster numbers them
    written_out: Mask  # which of those have their zeros stored

    def _read(self, matrix: sparse.csr_array) -> DMatrix:
        from xgboost import DMatrix

        return DMatrix(_with_zeros(matrix[:, self.columns], self.written_out), nthread=1)

    def margins(self, matrix: sparse.csr_array) -> Floats:
        return np.asarray(self.booster.predict(self._read(matrix), output_margin=True), np.float64)

    def importances(self, kind: str = "weight") -> tuple[Integers, Floats]:
        """The columns that the trees use, and each one's share of the splits, or of the gain."""
        scores = self.booster.get_score(importance_type=kind)
        places = np.array([int(name[1:]) for name in scores], np.int64)
        values = np.array(list(scores.values()), np.float64)
        return self.columns[places], values / values.sum()

    def parts(self, matrix: sparse.csr_array) -> Parts:
        """TreeSHAP values."""
        used, _ = self.importances()
        places = np.append(np.searchsorted(self.columns, used), -1)
        # XGBoost answers with a value for every column, so it is asked a few rows at a time.
        step = max(1, 2**23 // len(self.columns))
        pages = (self._read(matrix[at : at + step]) for at in range(0, matrix.shape[0], step))
        shares = np.vstack([self.booster.predict(p, pred_contribs=True)[:, places] for p in pages])
        return parts_of(matrix, used, shares[:, :-1], float(shares[0, -1]))


def fit(examples: Examples, among: Integers | None = None, **settings: Any) -> BoostedFit:
    """`among` lists the columns that the trees may use. `settings` go to the estimator."""
    columns = np.arange(examples.matrix.shape[1]) if among is None else np.unique(among)
    matrix = examples.matrix[:, columns]
    # In the other columns, which hold nearly all the zeros, a missing value counts as 0.
    crowded = cell_counts(matrix) >= LEAST_SHARE_FILLED * matrix.shape[0]
    written_out = crowded & ~is_yes_or_no(matrix)
    model = estimator(examples.seed, **settings)
    model.fit(_with_zeros(matrix, written_out), examples.positive)
    return BoostedFit(model.get_booster(), columns, written_out)


MODEL = Model("xgboost", unscaled, or_flat(fit))
