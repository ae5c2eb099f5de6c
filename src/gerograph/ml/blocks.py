"""Features come in blocks, such as one network's adjacency, which a model scales separately."""

from dataclasses import dataclass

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

    def with_columns(self, keep: Mask) -> "Block":
        places = np.flatnonzero(keep)
        features, titles = ([names[i] for i in places] for names in (self.features, self.titles))
        matrix = self.matrix[:, places]
        return Block(self.name, matrix, features, titles, self.is_membership, self.weight)


def side_by_side(blocks: list[Block]) -> sparse.csr_array:
    matrix = sparse.hstack([block.matrix for block in blocks], format="csr")
    # Narrow indices make every product quicker.
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
    return matrix
