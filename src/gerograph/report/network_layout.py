"""Places a network's nodes so that partners are near and no two labels overlap."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gerograph.arrays import Floats, Integers

_ROUNDS = 150
_AREA_PER_BOX = 4.0
_ROW_GAP = 8.0


def place(pairs: Integers, boxes: Floats, least_size: tuple[float, float]) -> Floats:
    """The centre of each box (a width and a height), given the pairs of boxes that are joined."""
    joined, renumbered = np.unique(pairs, return_inverse=True)
    alone = np.setdiff1d(np.arange(len(boxes)), joined)
    centres = np.zeros((len(boxes), 2))
    if len(joined):
        centres[joined] = _spread(renumbered.reshape(-1, 2), boxes[joined], least_size)
    if len(alone):  # in rows below, where they don't push the others together
        cell = boxes.max(axis=0) + _ROW_GAP
        columns = min(len(alone), max(1, int(least_size[0] // cell[0])))
        row, column = np.divmod(np.arange(len(alone)), columns)
        start = (centres[:, 0].mean(), centres[:, 1].min())
        centres[alone] = start + cell * np.column_stack([column - (columns - 1) / 2, -1 - row])
    return centres


def _spread(pairs: Integers, boxes: Floats, least_size: tuple[float, float]) -> Floats:
    points = _by_distances(_distances(pairs, len(boxes)))
    wanted = np.array(least_size)
    wanted *= max(1, np.sqrt(_AREA_PER_BOX * boxes.prod(axis=1).sum() / wanted.prod()))
    points *= np.min(wanted / np.maximum(np.ptp(points, axis=0), 1e-9))
    points[:, 0] *= np.clip(wanted[0] / max(np.ptp(points[:, 0]), 1e-9), 1, 1.6)
    return _separated(points, boxes)


def _distances(pairs: Integers, count: int) -> Floats:
    """A link between two busy nodes is long, which opens up a network's dense core."""
    degree = np.bincount(pairs.ravel(), minlength=count)
    lengths = np.sqrt(degree[pairs].min(axis=1) + 1)
    links = sparse.csr_array((lengths, (pairs[:, 0], pairs[:, 1])), shape=(count, count))
    distances = csgraph.shortest_path(links, directed=False)
    joined = np.isfinite(distances)
    return np.where(joined, distances, max(1, 0.8 * distances[joined].max()))


def _by_distances(distances: Floats) -> Floats:
    """Stress majorisation, starting from classical scaling."""
    count = len(distances)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-0.5 * centring @ distances**2 @ centring)
    points = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    points += np.random.default_rng(0).normal(0, 0.05, points.shape)  # parts identical nodes
    np.fill_diagonal(distances, np.inf)
    weights = distances**-2.0
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(_ROUNDS):
        x, y = _offsets(points)
        pull = 1 / (distances * np.maximum(np.sqrt(x * x + y * y), 1e-9))
        points = inverse @ (pull.sum(axis=1)[:, None] * points - pull @ points)
    return np.asarray(points)


def _offsets(points: Floats) -> Floats:
    """For x and for y, from each point to each other."""
    columns = np.ascontiguousarray(points.T)
    return columns[:, :, None] - columns[:, None, :]


def _separated(points: Floats, boxes: Floats) -> Floats:
    """Pushes overlapping boxes apart, then widens the whole by whatever is still needed."""
    needed = (boxes.T[:, :, None] + boxes.T[:, None, :]) / 2
    for _ in range(_ROUNDS):
        offsets = _offsets(points)
        room = _room(offsets, needed)
        first, second = np.nonzero(room < 1)
        if not len(first):
            return points
        tight = np.maximum(room[first, second], 1e-9)
        pushes = offsets[:, first, second] * (1.08 / tight - 1) / 2
        np.add.at(points, first, 0.7 * pushes.T)
    return np.asarray(points / min(1, _room(_offsets(points), needed).min()))


def _room(offsets: Floats, needed: Floats) -> Floats:
    """For each two boxes. Under 1, they overlap."""
    room: Floats = np.abs(offsets / needed).max(axis=0)
    np.fill_diagonal(room, np.inf)
    return room
