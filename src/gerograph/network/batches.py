"""Runs a kernel from every node of a graph, a share of the nodes in each task."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.errors import GerographError
from gerograph.parallel import in_parallel
from gerograph.progress import progress

Nodes = NDArray[np.uint32]
SOURCES_PER_TASK = 256


def neighbour_lists(graph: sparse.csr_array) -> tuple[Nodes, Nodes]:
    """Unsigned, so that compiled loops need not allow for negative indices."""
    return graph.indptr.astype(np.uint32), graph.indices.astype(np.uint32)


def from_each(sources: Integers, work: Callable[[Nodes], Floats], doing: str) -> Iterator[Floats]:
    def checked(task: Nodes) -> Floats:
        if not np.isfinite(result := work(task)).all():
            raise GerographError("This network has too many shortest paths to count.")
        return result

    cuts = range(SOURCES_PER_TASK, len(sources), SOURCES_PER_TASK)
    tasks = np.split(sources.astype(np.uint32), cuts)
    with progress(doing, len(tasks)) as advance:
        for result in in_parallel(checked, tasks):
            advance(1)
            yield result
