"""From the rows that a query returns to a sparse matrix."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse


def membership_matrix(
    rows: pd.Index, keys: pa.ChunkedArray, lists: pa.ChunkedArray
) -> tuple[sparse.csr_array, pd.Index]:
    """From a list of features per key: ones and zeros, and the features in sorted order."""
    places = rows.get_indexer(keys.to_pandas())[pc.list_parent_indices(lists).to_numpy()]
    matrix, columns = cell_matrix(len(rows), places, pc.list_flatten(lists).to_pandas(), 1)
    matrix.data[:] = 1
    return matrix, columns


def cell_matrix(
    height: int, places: np.typing.ArrayLike, features: pd.Series, values: np.typing.ArrayLike
) -> tuple[sparse.csr_array, pd.Index]:
    """Cells whose place is -1 are left out. Repeated cells add up."""
    rows = np.asarray(places, np.int32)
    inside = rows >= 0
    codes, columns = pd.factorize(features[inside], sort=True)
    cells = np.broadcast_to(np.asarray(values, np.float64), rows.shape)[inside]
    shape = (height, len(columns))
    return sparse.csr_array((cells, (rows[inside], codes.astype(np.int32))), shape), columns
