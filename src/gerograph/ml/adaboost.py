"""AdaBoost with stumps, on a sparse matrix. It chooses the stumps that scikit-learn does.

EasyEnsemble needs tens of thousands of stumps on a few hundred rows. Here the cells are sorted
once for all rounds, where scikit-learn checks and sorts them for each stump.
"""

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers, Mask
from gerograph.network.kernels import kernel


def boosted_stumps(matrix: sparse.csr_array, positive: Mask, rounds: int) -> Floats:
    """A row per stump: its column, its cut, and what a value up to the cut, and above it, adds.

    The sum over the stumps is a log-odds.
    """
    cells = matrix.tocsc()
    columns = np.repeat(np.arange(matrix.shape[1]), np.diff(cells.indptr))
    order = np.lexsort((cells.data, columns))
    used, starts = np.unique(columns, return_index=True)
    stumps = _boost(
        np.append(starts, cells.nnz),
        cells.indices[order].astype(np.int64),
        cells.data[order].astype(np.float64),
        positive,
        np.zeros((rounds, 4)),
    )
    stumps[:, 0] = np.append(used, 0)[stumps[:, 0].astype(np.int64)]
    return stumps


@kernel
def _boost(starts: Integers, rows: Integers, values: Floats, positive: Mask, out: Floats) -> Floats:
    count = len(positive)
    weights, signed = np.full(count, 1 / count), np.zeros(count)
    above = np.zeros(count, np.bool_)
    for number in range(len(out)):
        total = lead = 0.0
        for row in range(count):
            signed[row] = weights[row] if positive[row] else -weights[row]
            total, lead = total + weights[row], lead + signed[row]
        column, cut, low_lead = _best_cut(starts, rows, values, signed, total, lead)
        if column < 0:
            return out[:number]
        above[:] = cut < 0
        for cell in range(starts[column], starts[column + 1]):
            above[rows[cell]] = values[cell] > cut
        low_says, high_says = low_lead > 0, lead - low_lead > 0
        error = (total - abs(low_lead) - abs(lead - low_lead)) / 2 / total
        if error >= 0.5 - 1e-12:
            return out[:number]
        is_perfect = error < 1e-12
        odds = 2.0 * count if is_perfect else (1 - error) / error
        out[number, 0], out[number, 1] = column, cut
        out[number, 2] = np.log(odds) * (1 if low_says else -1)
        out[number, 3] = np.log(odds) * (1 if high_says else -1)
        if is_perfect:
            return out[: number + 1]
        for row in range(count):
            is_wrong = (high_says if above[row] else low_says) != positive[row]
            weights[row] *= (odds if is_wrong else 1.0) / total
    return out


@kernel
def _best_cut(
    starts: Integers, rows: Integers, values: Floats, signed: Floats, total: float, lead: float
) -> tuple[int, float, float]:
    """By Gini impurity. A side's lead is the weight of its positives less that of its negatives."""
    best, found = -1.0, (-1, 0.0, 0.0)
    for column in range(len(starts) - 1):
        start, end = starts[column], starts[column + 1]
        # The zeros are one step in the order of values, with the weight that no cell has.
        zeros_weight, zeros_lead = total, lead
        for cell in range(start, end):
            zeros_weight -= abs(signed[rows[cell]])
            zeros_lead -= signed[rows[cell]]
        zeros_wait = end - start < len(signed)
        weight, low_lead, last, cell = 0.0, 0.0, np.inf, start
        while cell < end or zeros_wait:
            at_zeros = zeros_wait and (cell == end or values[cell] > 0)
            value = 0.0 if at_zeros else values[cell]
            if value > last and 0 < weight < total:
                purity = low_lead**2 / weight + (lead - low_lead) ** 2 / (total - weight)
                if purity > best:
                    best, found = purity, (column, (last + value) / 2, low_lead)
            if at_zeros:
                weight, low_lead, zeros_wait = weight + zeros_weight, low_lead + zeros_lead, False
            elif value == values[end - 1] and not zeros_wait:
                break
            else:
                weight += abs(signed[rows[cell]])
                low_lead += signed[rows[cell]]
                cell += 1
            last = value
    return found
