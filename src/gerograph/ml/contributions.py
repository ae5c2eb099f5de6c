"""What drove each instance's out-of-fold margin, from the models that scored it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.ml.blocks import Block
from gerograph.ml.columns import rows_of
from gerograph.ml.cross_validation import FoldResult
from gerograph.ml.fitting import SplittingFit
from gerograph.ml.logistic import LinearFit

KEPT_PER_BLOCK = 8
REST, INTERCEPT, ABSENT = "(the rest)", "(intercept)", "(absent)"

# What cells add to the margin, given their rows among the held-out ones, columns and values.
Shares = Callable[[Integers, Integers, Floats], Floats]


class Contributions:
    """Adds up what each feature gave to each held-out margin, fold by fold."""

    def __init__(self, fixed_blocks: list[Block], repeats: int) -> None:
        self._blocks = fixed_blocks
        self._repeats = repeats
        self._height = fixed_blocks[0].matrix.shape[0]
        self._sums = [np.zeros(block.matrix.nnz) for block in fixed_blocks]
        self._intercepts = np.zeros(self._height)
        self._absent = np.zeros(self._height)
        self._of_folds: dict[str, tuple[dict[tuple[str, str], int], list[sparse.coo_array]]] = {}
        self._is_whole = True

    def add(self, result: FoldResult) -> None:
        shares_of = self._split(result)
        if shares_of is None:
            self._is_whole = False
            return
        held_out, offset = result.fold.held_out, 0
        held_rows = np.flatnonzero(held_out)
        for number, block in enumerate((*self._blocks, *result.own_blocks)):
            matrix, sizes = block.matrix, np.diff(block.matrix.indptr)
            cells = np.flatnonzero(np.repeat(held_out, sizes))
            rows = np.repeat(np.arange(len(held_rows)), sizes[held_out])
            columns = matrix.indices[cells]
            shares = shares_of(rows, offset + columns, matrix.data[cells]) / self._repeats
            if number < len(self._blocks):
                self._sums[number][cells] += shares
            else:
                self._add_of_fold(block, held_rows[rows], columns, shares)
            offset += len(block.features)

    def _split(self, result: FoldResult) -> Shares | None:
        """Also adds what belongs to no cell."""
        fit, held_out = result.fit, result.fold.held_out
        if isinstance(fit, SplittingFit):
            parts = fit.parts(rows_of([*self._blocks, *result.own_blocks], held_out))
            self._intercepts[held_out] += parts.intercept / self._repeats
            self._absent[held_out] += parts.absent / self._repeats
            return lambda rows, columns, _: parts.cells[rows, columns] if len(rows) else np.empty(0)
        if isinstance(fit, LinearFit):
            self._intercepts[held_out] += fit.intercept / self._repeats
            return lambda _, columns, values: values * fit.coefficients[columns]
        return None

    def _add_of_fold(self, block: Block, rows: Integers, columns: Integers, shares: Floats) -> None:
        """Such a block's columns can differ from fold to fold."""
        known, parts = self._of_folds.setdefault(block.name, ({}, []))
        names = zip(block.features, block.titles, strict=True)
        places = np.array([known.setdefault(name, len(known)) for name in names], np.int64)
        shape = (self._height, len(known))
        parts.append(sparse.coo_array((shares, (rows, places[columns])), shape))

    def blocks(self) -> list[Block]:
        """Their cells add up to each mean margin. There are none if the model can't split it."""
        if not self._is_whole:
            return []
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
        if self._absent.any():
            absent, title = sparse.csr_array(self._absent[:, None]), "all that it lacks, together"
            blocks.append(Block("features that it lacks", absent, [ABSENT], [title], False))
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
        is_kept &= matrix.data[order] != 0  # trees use few of a gene's features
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
