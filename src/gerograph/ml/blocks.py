"""Features come in blocks, such as one network's adjacency, which a model scales separately."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from gerograph.arrays import Integers, Mask


@dataclass(frozen=True)
class Block:
    """A row per instance. `features` are ids and `titles` are for people, one per column."""

    name: str
    matrix: sparse.csr_array
    features: list[str]
    titles: list[str]
    is_membership: bool  # each cell is 0 or 1, as opposed to a measurement
    weight: float = 0.7
    own_columns: Integers | None = None  # the column that is the row itself
    support: sparse.csr_array | None = None  # how many facts stand behind each cell of `matrix`
    size_matters: bool = True  # a row's number of cells is worth a feature of its own
    is_scaled: bool = False  # measurements in which 0 is usual, and whose rows have length 1

    def with_columns(self, keep: Mask) -> Block:
        places = np.flatnonzero(keep)
        features, titles = ([names[i] for i in places] for names in (self.features, self.titles))
        kept = replace(self, matrix=self.matrix[:, places], features=features, titles=titles)
        return replace(kept, own_columns=None, support=None)


def with_directions(contributions: Block, values: Block) -> Block:
    """A low value can raise a score too, so each feature is split by the sign of its value."""
    matrix, width = contributions.matrix, len(values.features)
    columns = matrix.indices + width * (values.matrix.data < 0)
    return replace(
        contributions,
        matrix=sparse.csr_array(
            (matrix.data, columns, matrix.indptr), (matrix.shape[0], 2 * width)
        ),
        features=2 * values.features,
        titles=[f"{side} {title}" for side in ("many", "few") for title in values.titles],
    )


def side_by_side(blocks: list[Block]) -> sparse.csr_array:
    matrix = sparse.hstack([block.matrix for block in blocks], format="csr")
    # Narrow indices make every product quicker.
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
    return matrix
