"""What drove each instance's out-of-fold margin, from the linear models that scored it."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.ml.blocks import Block
from gerograph.ml.cross_validation import FoldResult
from gerograph.ml.logistic import LinearFit

KEPT_PER_BLOCK = 8
REST, INTERCEPT = "(the rest)", "(intercept)"


class Contributions:
    """Adds up feature times coefficient, fold by fold."""

    def __init__(self, fixed_blocks: list[Block], repeats: int) -> None:
        self._blocks = fixed_blocks
        self._repeats = repeats
        self._height = fixed_blocks[0].matrix.shape[0]
        self._sums = [np.zeros(block.matrix.nnz) for block in fixed_blocks]
        self._intercepts = np.zeros(self._height)
        self._of_folds: dict[str, tuple[dict[tuple[str, str], int], list[sparse.coo_array]]] = {}

    def add(self, result: FoldResult) -> None:
        if not isinstance(result.fit, LinearFit):
            return
        held_out = result.fold.held_out
        self._intercepts[held_out] += result.fit.intercept / self._repeats
        widths = [len(block.features) for block in (*self._blocks, *result.own_blocks)]
        slopes = np.split(result.fit.coefficients / self._repeats, np.cumsum(widths)[:-1])
        for block, sums, slope in zip(self._blocks, self._sums, slopes, strict=False):
            cells = np.flatnonzero(np.repeat(held_out, np.diff(block.matrix.indptr)))
            sums[cells] += block.matrix.data[cells] * slope[block.matrix.indices[cells]]
        for block, slope in zip(result.own_blocks, slopes[len(self._blocks) :], strict=True):
            # These blocks' columns can differ from fold to fold.
            columns, parts = self._of_folds.setdefault(block.name, ({}, []))
            names = zip(block.features, block.titles, strict=True)
            places = np.array([columns.setdefault(name, len(columns)) for name in names], np.int64)
            found = block.matrix.tocoo()
            own = held_out[found.row]
            cells_at = (found.row[own], places[found.col[own]])
            shape = (self._height, len(columns))
            parts.append(
                sparse.coo_array((found.data[own] * slope[found.col[own]], cells_at), shape)
            )

    def blocks(self) -> list[Block]:
        """Their cells, over all blocks, add up to each instance's mean margin."""
        blocks = [
            replace(
                b,
                matrix=sparse.csr_array((sums, b.matrix.indices, b.matrix.indptr), b.matrix.shape),
            )
            for b, sums in zip(self._blocks, self._sums, strict=True)
        ]
        for name, (columns, parts) in self._of_folds.items():
            total = sparse.csr_array((self._height, len(columns)))
            for part in parts:
                part.resize(total.shape)
                total = total + part
            features, titles = [f for f, _ in columns], [title for _, title in columns]
            blocks.append(Block(name, total, features, titles, is_membership=False))
        intercepts = sparse.csr_array(self._intercepts[:, None])
        return [*blocks, Block("intercept", intercepts, [INTERCEPT], ["intercept"], False)]


def largest(blocks: list[Block]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The features (`block`, `feature`, `title`), and cells (`row`, `feature`, `contribution`).

    A row keeps its largest cells in each block, and one more that sums the others.
    """
    features, cells, offset = [], [], 0
    for block in blocks:
        matrix, width = block.matrix, len(block.features)
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        # Sorts by row, and within a row from the largest, in one pass over floats.
        order = np.argsort(rows + 1 / (2 + np.abs(matrix.data)), kind="stable")
        is_kept = np.arange(matrix.nnz) - matrix.indptr[rows] < KEPT_PER_BLOCK
        kept, others = order[is_kept], order[~is_kept]
        rest = np.bincount(rows[others], matrix.data[others], matrix.shape[0])
        with_rest = np.flatnonzero(rest)
        part = {
            "row": np.append(rows[kept], with_rest),
            "feature": offset + np.append(matrix.indices[kept], np.full(len(with_rest), width)),
            "contribution": np.append(matrix.data[kept], rest[with_rest]),
        }
        cells.append(pd.DataFrame(part))
        names = {
            "feature": [*block.features, REST],
            "title": [*block.titles, "all others together"],
        }
        features.append(pd.DataFrame({"block": block.name, **names}))
        offset += width + 1
    table = pd.concat(cells).astype({"row": "int32", "feature": "int32"})
    return pd.concat(features, ignore_index=True), table.sort_values("row", kind="stable")
