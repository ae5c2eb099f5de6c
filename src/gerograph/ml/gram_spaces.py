"""Principal components, found through the Gram matrix when columns outnumber rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from gerograph.arrays import Floats, Integers

_CELLS_AT_ONCE = 8_000_000
_DENSE_FROM = 0.02  # the share of rows from which a column is quicker to multiply as dense
_ROUNDING = 1e-12  # of the largest variance


@dataclass(frozen=True)
class Columns:
    """A matrix in which each column stands for so many equal `copies` of itself."""

    matrix: sparse.csr_array
    copies: Floats

    @cached_property
    def first_alike(self) -> Integers:
        """For each row, the first that equals it. Rounding must not rank equal rows."""
        probe = np.random.default_rng(0).normal(size=(self.matrix.shape[1], 2))
        _, first, kind = np.unique(self.matrix @ probe, True, True, axis=0)
        return np.asarray(first[kind], np.int64)


@dataclass(frozen=True)
class Space:
    """Every row on uncorrelated axes. `lengths` are squared, and include what the axes miss."""

    points: Floats
    lengths: Floats

    def squared_distances(self, rows: Integers, spanning: Integers) -> Floats:
        """Exact if `spanning` are among the rows that the axes were found from."""
        products = self.points[rows] @ self.points[spanning].T
        found = np.maximum(self.lengths[rows, None] + self.lengths[spanning] - 2 * products, 0)
        return np.asarray(found)

    def reduced(self, rows: Integers, share: float) -> Space:
        """PCA fitted on `rows`: the fewest components that hold `share` of their variance."""
        points = _dense_components(self.points, rows, share)
        return Space(points, (points**2).sum(axis=1))


def whole_space(columns: Columns, rows: Integers) -> Space:
    """As few axes as span `rows`. A linear or RBF model of those rows loses nothing by it."""
    matrix = columns.matrix * np.sqrt(columns.copies)
    if matrix.shape[1] <= len(rows):
        points = matrix.toarray()
        points -= points[rows].mean(axis=0)
        return Space(_dense_components(points, rows, 1), (points**2).sum(axis=1))
    products = _gram(sparse.csr_array(matrix), rows)
    means = products.mean(axis=1)
    lengths = (matrix * matrix).sum(axis=1) - 2 * means + means[rows].mean()
    products -= means[:, None] + means[rows] - means[rows].mean()
    return Space(_from_gram(products, rows, 1), lengths)


def _gram(matrix: sparse.csr_array, rows: Integers) -> Floats:
    """The dot product of every row with each of `rows`."""
    columns = matrix.tocsc()
    common = np.diff(columns.indptr) > _DENSE_FROM * matrix.shape[0]
    rare = columns[:, ~common].tocsr()
    products: Floats = (rare @ rare[rows].T).toarray()
    places, step = np.flatnonzero(common), max(1, _CELLS_AT_ONCE // matrix.shape[0])
    for start in range(0, len(places), step):
        dense = columns[:, places[start : start + step]].toarray("C")
        products += dense @ dense[rows].T
    return products


def _dense_components(points: Floats, rows: Integers, share: float) -> Floats:
    centred = points - points[rows].mean(axis=0)
    if points.shape[1] > len(rows):
        return _from_gram(centred @ centred[rows].T, rows, share)
    own = centred[rows]
    return np.asarray(centred @ _leading(own.T @ own, share)[1])


def _from_gram(centred_products: Floats, rows: Integers, share: float) -> Floats:
    values, vectors = _leading(centred_products[rows], share)
    return np.asarray(centred_products @ (vectors / np.sqrt(values)))


def _leading(scatter: Floats, share: float) -> tuple[Floats, Floats]:
    """Eigenvalues, largest first, and their vectors."""
    values, vectors = np.linalg.eigh(scatter)
    values, vectors = values[::-1], vectors[:, ::-1]
    count = int((values > _ROUNDING * values.max(initial=_ROUNDING)).sum())
    if share < 1:
        held = values[:count].cumsum()
        count = min(count, int((held < share * values[:count].sum()).sum()) + 1)
    return values[:count], np.ascontiguousarray(vectors[:, :count])
